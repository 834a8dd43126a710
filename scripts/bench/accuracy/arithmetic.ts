// Back-tests of single operations. Each hides measurements, and asks the real estimator for them.

import { extent } from "d3-array";
import { formatCall } from "../../../web/core/base/format.ts";
import type {
  BenchRecord,
  Configuration,
  DatasetSeries,
  Method,
} from "../../../web/core/base/types.ts";
import { argumentsIn, growthOf, isSized, operationIn } from "../../../web/core/catalog/catalog.ts";
import { buildDataset, type Dataset, machineOf } from "../../../web/core/dataset/dataset.ts";
import { Estimator, inMemory, isRefused } from "../../../web/core/formula/estimator.ts";
import type { Trial } from "./trial.ts";

const HIDDEN = 4;
const MIN_POINTS = 2 * HIDDEN;

/** Upstream has none of these, so they have back-tests and intervals of their own. */
export const isBeyondUpstream = (operation: string): boolean =>
  growthOf(operation) !== undefined &&
  (operation.includes("/") || growthOf(operation) === "table" || operation === "fixed_msm_G1");

/** The records with only the series that pass. */
export const withSeries = (
  records: BenchRecord[],
  isKept: (operation: string) => boolean,
): BenchRecord[] =>
  records.map((record) => ({
    ...record,
    series: record.series.filter(({ operation }) => isKept(operation)),
  }));

/** Control points, and the same sizes measured a second time. */
export async function controlTrials(
  records: BenchRecord[],
  method: Method,
): Promise<{ odd: Trial[]; repeated: Trial[] }> {
  const estimator = new Estimator(inMemory(buildDataset(records)));
  const trials = { odd: [] as Trial[], repeated: [] as Trial[] };
  for (const record of records.filter(({ control }) => control)) {
    for (const { curve, library, operation, threads, points } of record.series) {
      const on = {
        curve,
        library,
        machine: machineOf(record).id,
        method,
        threads: isSized(operation) ? threads : undefined,
      };
      for (const { size, time } of points) {
        const formula = formatCall(operation, size);
        const answer = await estimator.estimate({ formula, ...on });
        // Some control files have no series to test.
        if (isRefused(answer)) continue;
        const label = `${formula} ${curve} ${library} ${on.machine}`;
        trials[Number.isInteger(Math.log2(size)) ? "repeated" : "odd"].push({
          label,
          actual: time,
          amount: answer.amount,
          series: operation,
        });
      }
    }
  }
  return trials;
}

export interface Hiding {
  /** The positions to hide, for a series of this length. One back-test runs for each list. */
  positions(length: number): number[][];
  /** Whether the library's other series stay in the dataset. */
  withSiblings: boolean;
}

const firstFrom = (start: number, count: number) =>
  Array.from({ length: count }, (_, i) => start + i);

export const TOP = (length: number): number[][] => [firstFrom(length - HIDDEN, HIDDEN)];
export const BOTTOM = (): number[][] => [firstFrom(0, HIDDEN)];

function without(series: DatasetSeries, hidden: number[]): DatasetSeries {
  const kept = <T>(values: T[]) => values.filter((_, i) => !hidden.includes(i));
  return {
    ...series,
    sizes: kept(series.sizes),
    times: kept(series.times),
    spreads: series.spreads && kept(series.spreads),
  };
}

async function hide(
  dataset: Dataset,
  owner: Configuration,
  series: DatasetSeries,
  hidden: number[],
  hiding: Hiding,
  method: Method,
): Promise<Trial[]> {
  const { curve, library, machine } = owner;
  const shortened = without(series, hidden);
  const growth = (one: DatasetSeries) => growthOf(one.operation);
  const alike = (configuration: Configuration) => ({
    ...configuration,
    series: configuration.series
      .filter((one) => growth(one) === growth(series))
      .map((one) => (one === series ? shortened : one)),
  });
  const configurations = hiding.withSiblings
    ? dataset.configurations.filter((c) => c.library === library).map(alike)
    : [{ ...owner, series: [shortened] }];
  const estimator = new Estimator(inMemory({ ...dataset, configurations }));
  const trials: Trial[] = [];
  for (const i of hidden) {
    const formula = formatCall(series.operation, series.sizes[i] as number);
    const answer = await estimator.estimate({
      formula,
      curve,
      library,
      machine,
      threads: series.threads,
      method,
    });
    if (isRefused(answer))
      throw new Error(`${formula} on ${curve}, ${library}, ${machine}: ${answer.error.message}`);
    const doublings = Math.log2(answer.terms[0]?.beyond ?? 1);
    trials.push({
      label: `${formula} ${curve} ${library} ${machine}`,
      actual: series.times[i] as number,
      amount: answer.amount,
      growth: growth(series),
      doublings,
    });
  }
  estimator.close();
  return trials;
}

export async function hiddenTrials(
  records: BenchRecord[],
  hiding: Hiding,
  method: Method,
): Promise<Trial[]> {
  const dataset = buildDataset(records);
  const trials: Trial[] = [];
  for (const owner of dataset.configurations) {
    for (const series of owner.series.filter(({ sizes }) => sizes.length >= MIN_POINTS)) {
      for (const hidden of hiding.positions(series.sizes.length))
        trials.push(...(await hide(dataset, owner, series, hidden, hiding, method)));
    }
  }
  return trials;
}

/** The control points of the operations beyond upstream's. `doublings` is set where their arguments were not measured. */
export async function argumentTrials(records: BenchRecord[]): Promise<Trial[]> {
  const own = withSeries(records, isBeyondUpstream);
  const { odd, repeated } = await controlTrials(own, "model");
  const measured = own.flatMap(({ control, series }) =>
    control ? [] : series.map(({ operation }) => operation),
  );
  return [...odd, ...repeated].map((trial) => {
    const series = trial.series as string;
    if (measured.includes(series)) return trial;
    const others = measured
      .filter((name) => operationIn(name) === operationIn(series))
      .map(argumentsIn);
    const beyond = Object.entries(argumentsIn(series)).map(([name, value]) => {
      const [least, most] = extent(others, (other) => other[name]) as [number, number];
      return Math.log2(Math.max(least / value, value / most, 1));
    });
    return { ...trial, doublings: Math.max(...beyond) };
  });
}
