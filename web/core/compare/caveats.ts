// What must be said beside figures: which failed or are unlike the others, and what was left out.
import { group } from "d3-array";
import { listed } from "../base/prose.ts";
import { type Entrant, inProse, type Measure } from "./contest.ts";
import type { Ranking } from "./ranking.ts";

const MOST_NAMED = 4;

/** Each item once, and only the first few of many. */
export function some(items: string[]): string {
  const all = [...new Set(items)];
  const rest = all.length - MOST_NAMED;
  return listed(rest > 1 ? [...all.slice(0, MOST_NAMED), `${rest} more`] : all);
}

/** Each caveat and failure once, with the entrants that it is about, and the measures if there are several. */
export function cellNotes(entrants: Entrant[], measures: Measure[]): string[] {
  const marked = entrants.flatMap(({ name, cells }) =>
    measures.flatMap((measure) => {
      const { caveat, failure } = cells.get(measure.id) ?? {};
      const note = failure ? `The run failed: ${failure}.` : caveat;
      return note ? [{ note, name, measure }] : [];
    }),
  );
  return [...group(marked, ({ note }) => note)].map(([note, own]) => {
    const where =
      measures.length > 1 ? ` (${some(own.map(({ measure }) => inProse(measure)))})` : "";
    return `${some(own.map(({ name }) => name))}${where}: ${note}`;
  });
}

/** A headline is true only of the rows that are ticked, and an exported file has no trace of the others. */
export function leftOutRemark({ rows }: Ranking): string[] {
  const names = rows.flatMap(({ entrant, isOut }) => (isOut ? entrant.name : []));
  return names.length > 0 ? [`This leaves out ${some(names)}, by choice.`] : [];
}
