import catalog from "../../../data/catalog/intervals.json" with { type: "json" };
import type { IntervalWidth } from "../base/types.ts";

export const INTERVALS: IntervalWidth[] = catalog.intervals;

/** Half of a calibrated 90% interval, as a logarithm, this far from the data. */
export function intervalWidth(id: string, doublings = 0): number {
  const { base, per_doubling } = INTERVALS.find((one) => one.id === id) as IntervalWidth;
  return base + per_doubling * doublings;
}
