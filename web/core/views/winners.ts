// Whether one figure is really lower than another. Every headline and table decides it here.
import { ascending, least } from "d3-array";
import type { Datum } from "../chart/types.ts";

/** Two runs of one benchmark can differ by this much. */
export const CLOSE = 1.1;

export const byValue = (a: Datum, b: Datum): number =>
  ascending(a.value ?? Infinity, b.value ?? Infinity);

/** The least and the most that a figure may be, by its spread or interval and its source's rounding. */
export function rangeOf(figure: Datum): [low: number, high: number] {
  const { value = Infinity, low = value, high = value, resolution = 0, estimate } = figure;
  return [Math.max(low - resolution, 0), estimate === "at_least" ? Infinity : high + resolution];
}

/** Whether it is the same in every run, as the size of a Groth16 proof is. */
export const isExact = ({ low, high, resolution, estimate }: Datum): boolean =>
  low !== undefined && low === high && !resolution && !estimate;

export function beats(a: Datum, b: Datum): boolean {
  const margin = isExact(a) && isExact(b) ? 1 : CLOSE;
  return rangeOf(a)[1] < rangeOf(b)[0] && margin * (a.value ?? Infinity) <= (b.value ?? 0);
}

/** The lowest figure first, and then those that it does not beat. If it is alone, it is the winner. */
export function leadersOf(figures: Datum[]): Datum[] {
  const best = least(figures, byValue);
  if (!best) return [];
  return [best, ...figures.filter((one) => one !== best && !beats(best, one)).sort(byValue)];
}
