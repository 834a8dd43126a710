// The layout of every tab of Compare: headline, a few controls, the table, and the ranked column's chart.
import { type ReactNode, useMemo, useRef, useState } from "react";
import { namesIn } from "../../core/compare/contest.ts";
import { OVERALL } from "../../core/compare/overall.ts";
import { BY_RANK } from "../../core/compare/ranking.ts";
import type { View } from "../../core/compare/view.ts";
import { Figure } from "../Figure.tsx";
import { Problem } from "../Notice.tsx";
import { useAfterPaint } from "../useAfterPaint.ts";
import { useAsync } from "../useAsync.ts";
import { type Link, useLink } from "../useLink.tsx";
import { type Actions, RankingTable } from "./RankingTable.tsx";
import "./compare.css";

interface Props {
  /** It makes its choices from the link, and gives the function that finds its view. */
  tab(link: Link<string>): () => Promise<View>;
  /** The field of the link that has the measure to rank by. */
  rankedBy: string;
  /** The fields of the link, by where their controls stand. */
  fields: { above: string[]; folded: string[]; atChart: string[] };
}

/** The fields that the table itself sets. */
const TABLE_FIELDS = ["without", "pick", "count", "sort"];

const toggled = (names: string[], name: string) =>
  (names.includes(name) ? names.filter((other) => other !== name) : [...names, name]).join("\n");

/** They read the link when they are used, since the table outlives the link that it was drawn for. */
function actionsOn(
  link: () => Link<string>,
  rankedBy: string,
  view: View,
  showChart: () => void,
): Actions {
  const counted = view.ranking.contest.measures.flatMap(({ id, isCounted }) =>
    isCounted ? [id] : [],
  );
  const ranked = (id: string) => ({ [rankedBy]: id, sort: null, pick: null });
  return {
    rankBy: (id) => link().set(ranked(id)),
    sortBy: (order) => link().set({ sort: order === BY_RANK ? null : order }),
    open(id, name) {
      link().set({ ...ranked(id), pick: name });
      showChart();
    },
    toggleRow: (name) =>
      link().set({ without: toggled(namesIn(link().text("without")), name) || null }),
    restoreRows: () => link().set({ without: null }),
    toggleCounted(id) {
      const before = namesIn(link().text("count") ?? counted.join("\n"));
      // No operation at all is a choice too, and an empty field would mean the usual ones.
      link().set({ ...ranked(OVERALL), count: toggled(before, id) || "\n" });
    },
    setNeed: (id, value) => link().set({ [id]: value }),
  };
}

interface AnswerProps {
  link: Link<string>;
  /** It changes whenever the link does. */
  state: string;
  find(): Promise<View>;
  rankedBy: string;
  controls: Record<keyof Props["fields"], ReactNode>;
}

function Answer({ link, state, find, rankedBy, controls }: AnswerProps): ReactNode {
  const { value: shown, error } = useAsync(
    async () => ({ state, view: await find(), order: link.text("sort") ?? BY_RANK }),
    [state],
  );
  const [charts, latest] = [useRef<HTMLDivElement>(null), useRef(link)];
  latest.current = link;
  // The table and the charts are slow to draw, so they are drawn only for a new view.
  const [table, figures] = useMemo(() => {
    if (!shown) return [];
    const { view, order } = shown;
    const actions = actionsOn(
      () => latest.current,
      rankedBy,
      view,
      () => {
        charts.current?.focus({ preventScroll: true });
        charts.current?.scrollIntoView();
      },
    );
    return [
      <RankingTable key="table" {...{ view, order, actions }} />,
      [view, ...(view.others ?? [])].map(({ chart, answer }, i) => (
        <Figure
          key={i}
          id={`${i + 1}`}
          chart={chart}
          answer={answer}
          ifEmpty="There is nothing to draw for this column."
        />
      )),
    ];
  }, [shown, rankedBy]);
  // The charts are usually below the screen, so the table does not wait for them.
  const drawn = useAfterPaint(figures);
  return (
    <div className="compare" aria-busy={shown?.state !== state && error === undefined}>
      <div className="headline" role="status">
        <p className="lead">{shown?.view.headline ?? (error === undefined && "Ranking…")}</p>
        <p className="quiet">{shown?.view.remarks.join(" ")}</p>
      </div>
      <div className="above">{controls.above}</div>
      {error !== undefined && <Problem>{error}</Problem>}
      {table}
      {controls.folded}
      <div ref={charts} className="charts" tabIndex={-1} aria-busy={drawn !== figures}>
        {controls.atChart}
        {drawn}
      </div>
    </div>
  );
}

export function Compare({ tab, rankedBy, fields }: Props): ReactNode {
  const names = [...new Set([rankedBy, ...Object.values(fields).flat(), ...TABLE_FIELDS])];
  const link = useLink(...names);
  const [isUnfolded] = useState(() => fields.folded.some(link.text));
  link.onChange(rankedBy, () => ({ sort: null, pick: null }));
  const find = tab(link);
  const placed = (some: string[]) => some.length > 0 && link.controls(...some);
  const controls = {
    above: placed(fields.above),
    folded: fields.folded.length > 0 && (
      <details open={isUnfolded}>
        <summary>More choices</summary>
        {placed(fields.folded)}
      </details>
    ),
    atChart: placed(fields.atChart),
  };
  return (
    <Answer state={JSON.stringify(names.map(link.text))} {...{ link, find, rankedBy, controls }} />
  );
}
