import { group } from "d3-array";
import { parseAsArrayOf, parseAsString, useQueryState } from "nuqs";
import { type ComponentProps, type ReactNode, useMemo, useState } from "react";
import type { Table } from "../core/base/table.ts";
import { keyOf, notesOf } from "../core/chart/notes.ts";
import { without } from "../core/chart/series.ts";
import { chartTable } from "../core/chart/text.ts";
import type { Chart as ChartData } from "../core/chart/types.ts";
import { Chart } from "./Chart.tsx";
import { DataTable } from "./DataTable.tsx";
import { Downloads } from "./Downloads.tsx";
import { Notes, Notice } from "./Notice.tsx";
import { screenColour } from "./palette.ts";

interface Props extends Pick<ComponentProps<typeof Downloads>, "address" | "children"> {
  chart: ChartData;
  /** What the chart shows, said before it. */
  answer?: string;
  /** What to change if there is no data. */
  ifEmpty?: ReactNode;
  /** A better table of the whole chart than one with a row for each point. */
  table?: Table;
  /** Tells it from the page's other figures in the link, which lists those that are shown as tables. */
  id?: string;
}

const IDS = parseAsArrayOf(parseAsString).withDefault([]);

/** A chart with its title, caveats, table and exports. Its series can be hidden and picked out. */
export function Figure({
  chart: whole,
  answer,
  ifEmpty = "There are no such measurements.",
  table: given,
  id = "1",
  ...downloads
}: Props): ReactNode {
  const [tables, setTables] = useQueryState("as_table", IDS);
  const isTable = tables.includes(id);
  const [isListed, list] = useState(false);
  const [unticked, setUnticked] = useState<string[]>([]);
  // The reader's choice lasts until the page picks out another series.
  const [choice, choose] = useState<{ over?: string; picked?: string }>();
  const picked = choice && choice.over === whole.picked ? choice.picked : whole.picked;
  const pick = (name: string) =>
    choose({ over: whole.picked, picked: name === picked ? undefined : name });

  const series = group(whole.data, (datum) => datum.series);
  const present = unticked.filter((name) => series.has(name));
  // A new chart may have only series that were hidden in the one before.
  const hidden = present.length < series.size ? present : [];
  const chart = useMemo(
    () => without({ ...whole, picked }, hidden),
    [whole, picked, JSON.stringify(hidden)],
  );
  // The answer is about every series, and might name one that is no longer drawn.
  const headline =
    hidden.length > 0
      ? `This shows ${series.size - hidden.length} of the ${series.size} series. The rest are hidden.`
      : answer;
  const tableOf = () => ({ ...((hidden.length === 0 && given) || chartTable(chart)), headline });
  const table = isTable && tableOf();
  return (
    <figure>
      <figcaption>
        <b>{chart.title}</b>
        {headline && series.size > 0 && <span className="answer">{headline}</span>}
      </figcaption>
      {series.size === 0 ? (
        <Notice>{ifEmpty}</Notice>
      ) : (
        <>
          {table ? (
            <DataTable label={`${chart.title}: figures`} {...table} />
          ) : (
            <Chart chart={chart} onPick={series.size > 1 ? pick : undefined} />
          )}
          {series.size > 1 && (
            <details onToggle={({ currentTarget }) => list(currentTarget.open)}>
              <summary>Hide or pick out a series</summary>
              <ul className="series">
                {(isListed ? [...series] : []).map(([name, [first]]) => (
                  <li key={name}>
                    <input
                      type="checkbox"
                      aria-label={`Show ${name}`}
                      style={{ accentColor: screenColour(first?.colour ?? 0) }}
                      checked={!hidden.includes(name)}
                      disabled={hidden.length === series.size - 1 && !hidden.includes(name)}
                      onChange={({ target }) =>
                        setUnticked(
                          target.checked ? hidden.filter((one) => one !== name) : [...hidden, name],
                        )
                      }
                    />
                    <button
                      type="button"
                      className="small"
                      aria-label={`Pick out ${name}`}
                      aria-pressed={name === chart.picked}
                      disabled={hidden.includes(name)}
                      onClick={() => pick(name)}
                    >
                      {name}
                    </button>
                  </li>
                ))}
              </ul>
            </details>
          )}
          <Notes notes={[(table ? table.legend : keyOf(chart)) || [], notesOf(chart)].flat()} />
          <Downloads
            {...downloads}
            table={tableOf}
            chart={table ? undefined : chart}
            before={
              <button
                type="button"
                className="small"
                aria-pressed={isTable}
                onClick={() =>
                  setTables(isTable ? tables.filter((other) => other !== id) : [...tables, id])
                }
              >
                As a table
              </button>
            }
          />
        </>
      )}
    </figure>
  );
}
