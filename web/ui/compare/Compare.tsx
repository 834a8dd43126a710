// The layout of every tab of Compare: headline, a few controls, the table, and the ranked column's chart.
import { type ReactNode, useMemo, useRef, useState } from "react";
import { namesIn } from "../../core/compare/contest.ts";
import { OVERALL } from "../../core/compare/overall.ts";
import { BY_RANK } from "../../core/compare/ranking.ts";
import type { View } from "../../core/compare/view.ts";
import { Figure } from "../Figure.tsx";
import { Problem } from "../Notice.tsx";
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

export function Compare({ tab, rankedBy, fields }: Props): ReactNode {
  const names = [...new Set([rankedBy, ...Object.values(fields).flat(), ...TABLE_FIELDS])];
  const link = useLink(...names);
  link.onChange(rankedBy, () => ({ sort: null, pick: null }));
  const find = tab(link);
  const key = JSON.stringify(names.map(link.text));
  const { value: shown, error } = useAsync(
    async () => ({ key, view: await find(), order: link.text("sort") ?? BY_RANK }),
    [key],
  );
  const [isUnfolded] = useState(() => fields.folded.some(link.text));
  const chart = useRef<HTMLDivElement>(null);

  // The table is slow to draw, so it is drawn only for a new view, and its actions read the latest link.
  const latest = useRef(link);
  latest.current = link;
  const table = useMemo(() => {
    if (!shown) return null;
    const { set } = latest.current;
    const { measures } = shown.view.ranking.contest;
    const counted = measures.flatMap(({ id, isCounted }) => (isCounted ? [id] : []));
    const listIn = (name: string) =>
      latest.current.text(name) && namesIn(latest.current.text(name));
    const actions: Actions = {
      rankBy: (id) => set({ [rankedBy]: id, sort: null, pick: null }),
      sortBy: (order) => set({ sort: order === BY_RANK ? null : order }),
      open(id, name) {
        set({ [rankedBy]: id, sort: null, pick: name });
        chart.current?.focus({ preventScroll: true });
        chart.current?.scrollIntoView();
      },
      toggleRow: (name) => set({ without: toggled(listIn("without") || [], name) || null }),
      // No operation at all is a choice too, and an empty field would mean the usual ones.
      toggleCounted: (id) =>
        set({
          [rankedBy]: OVERALL,
          sort: null,
          count: toggled(listIn("count") || counted, id) || "\n",
        }),
      setNeed: (id, value) => set({ [id]: value }),
    };
    return <RankingTable view={shown.view} order={shown.order} actions={actions} />;
  }, [shown, rankedBy]);

  const view = shown?.view;
  return (
    <div className="compare" aria-busy={shown?.key !== key && error === undefined}>
      <div className="headline" role="status">
        <p className="lead">{view?.headline ?? (error === undefined && "Ranking…")}</p>
        {view && <p className="quiet">{view.remarks.join(" ")}</p>}
      </div>
      <div className="above">{link.controls(...fields.above)}</div>
      {error !== undefined && <Problem>{error}</Problem>}
      {table}
      {fields.folded.length > 0 && (
        <details open={isUnfolded}>
          <summary>More choices</summary>
          {link.controls(...fields.folded)}
        </details>
      )}
      <div ref={chart} className="charts" tabIndex={-1}>
        {fields.atChart.length > 0 && link.controls(...fields.atChart)}
        {view && (
          <Figure
            chart={view.chart}
            answer={view.answer}
            ifEmpty="There is nothing to draw for this column."
          />
        )}
        {view?.others?.map((figure) => (
          <Figure key={figure.chart.title} {...figure} />
        ))}
      </div>
    </div>
  );
}
