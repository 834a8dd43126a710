// What the changes of benchmarks do to a formula.
//
// Estimating each run apart would mislead beyond the measured sizes. If only a small size gets slower,
// the slope falls, and the estimate for a large size falls with it. So only the old run is
// extrapolated, and each size outside the measured ones changes by as much as the nearest of them.
import { group, range, sort } from "d3-array";
import { causeOf, InputError } from "../base/errors.ts";
import { formatCall } from "../base/format.ts";
import type { Estimate, Query, Series } from "../base/types.ts";
import { isSized } from "../catalog/catalog.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { Estimator, inMemory, isRefused } from "../formula/estimator.ts";
import { FORMAT } from "../records/migration.ts";
import { type Change, changeOf, type Pair } from "./changes.ts";

export interface FormulaChange extends Change {
  formula: string;
  curve: string;
  basis: Estimate["basis"];
  warnings: string[];
}

/** A series of the old run, with the change of each of its points. */
interface Compared extends Omit<Series, "points"> {
  points: { size: number; time: number; row: Change }[];
}

const POWERS_OF_TWO = range(54).map((exponent) => 2 ** exponent);

function comparedSeries(pairs: Pair[]): Compared[] {
  const placed = pairs.flatMap(({ old, now, row }) => {
    // Either side may be the one that knows the curve.
    const { curve = old.position?.curve, library = "unnamed" } = now.position ?? {};
    const position = now.position ?? old.position;
    return position && curve ? [{ ...position, curve, library, row }] : [];
  });
  if (placed.length === 0)
    throw new InputError(
      "needs_details",
      "No benchmark that both have is a known operation on a known curve.",
    );
  const alike = group(placed, (one) => [one.curve, one.library, one.operation, one.threads].join());
  return [...alike.values()].map((all) => {
    const ordered = sort(all, ({ size }) => size);
    const repeat = ordered.findIndex(({ size }, i) => size === ordered[i - 1]?.size);
    if (repeat > 0)
      throw new InputError(
        "needs_details",
        `"${ordered[repeat - 1]?.row.name}" and "${ordered[repeat]?.row.name}" are the same operation. Map one to skip.`,
      );
    const { curve, library, library_version, operation, threads } = all[0] as (typeof all)[0];
    const points = ordered.map(({ size, row }) => ({ size, time: row.old_ns, row }));
    return { curve, library, library_version, operation, threads, points };
  });
}

/** Calls `use` with an estimator of the old times, each multiplied by a factor. */
function scaled<T>(
  all: Compared[],
  factorOf: (row: Change) => number,
  use: (estimator: Estimator) => Promise<T>,
): Promise<T> {
  const dataset = buildDataset([
    {
      format: FORMAT,
      unit: "ns",
      machine: { id: "the compared runs" },
      runtime: { kind: "native" },
      source: { kind: "imported", title: "the compared runs" },
      series: all.map(({ points, ...series }) => ({
        ...series,
        points: points.map(({ size, time, row }) => ({ size, time: time * factorOf(row) })),
      })),
      provers: [],
    },
  ]);
  // No other data would help, so a refusal must not offer the upstream's.
  const index = { ...dataset.index, upstream: true };
  const estimator = new Estimator(inMemory({ ...dataset, index }));
  return use(estimator).finally(() => estimator.close());
}

/** Adds an estimated point at each power of two outside the measured sizes. */
async function extended(series: Compared, estimator: Estimator): Promise<Compared> {
  const { curve, library, operation, threads, points } = series;
  const [first, last] = [points[0], points.at(-1)];
  if (!isSized(operation) || !first || !last) return series;
  const sizes = POWERS_OF_TWO.filter((size) => size < first.size || size > last.size);
  const formula = formatCall(operation, 1).replace("(1", "(n");
  const sweep = await estimator.sweep({ formula, curve, library, threads }, "n", sizes);
  const added = sizes.flatMap((size, i) => {
    const time = isRefused(sweep) ? undefined : sweep.amounts[i]?.value;
    return time ? [{ size, time, row: (size < first.size ? first : last).row }] : [];
  });
  return { ...series, points: sort([...points, ...added], ({ size }) => size) };
}

async function priced(estimator: Estimator, query: Query): Promise<Estimate & { ns: number }> {
  const answer = await estimator.estimate(query);
  if (isRefused(answer))
    throw new InputError(answer.error.kind, `${query.formula}: ${causeOf(answer.error)}`);
  if (!answer.ns || answer.terms.length === 0)
    throw new InputError(
      "units",
      `${query.formula} is no time of operations, so no benchmark moves it.`,
    );
  return { ...answer, ns: answer.ns };
}

/** Returns nothing for a formula that has moved against its benchmarks, because it subtracts one. */
export async function formulaChange(
  pairs: Pair[],
  query: Query,
): Promise<FormulaChange | undefined> {
  const measured = comparedSeries(pairs);
  const [old, series] = await scaled(
    measured,
    () => 1,
    async (estimator) =>
      [
        await priced(estimator, query),
        await Promise.all(measured.map((one) => extended(one, estimator))),
      ] as const,
  );
  const on = { ...query, ...old.configuration };
  const timeWith = async (factorOf: (row: Change) => number) =>
    (await scaled(series, factorOf, (estimator) => priced(estimator, on))).ns;
  const unchanged = await timeWith(() => 1);
  const factor = (await timeWith(({ change }) => 1 + change)) / unchanged;
  const noise = Math.abs((await timeWith((row) => 1 + row.noise)) / unchanged - 1);
  let change = changeOf(old.ns, old.ns * factor, noise);
  if (change.verdict !== "noise" && !pairs.some(({ row }) => row.verdict === change.verdict)) {
    if (old.terms.some(({ count }) => count < 0)) return undefined;
    // Noise alone has moved it this far, as it can through rounding or a branch.
    change = { ...change, noise: Math.abs(change.change), verdict: "noise" };
  }
  const { configuration, basis, warnings } = old;
  return { formula: query.formula, curve: configuration.curve, ...change, basis, warnings };
}
