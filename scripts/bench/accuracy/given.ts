// How well a few timings of a machine give its other times. Each machine in turn plays the user's, and
// is taken out of the dataset.
import { group, quantile } from "d3-array";
import type {
  BenchRecord,
  Configuration,
  DatasetSeries,
  IntervalWidth,
} from "../../../web/core/base/types.ts";
import { growthOf } from "../../../web/core/catalog/catalog.ts";
import { buildDataset, datasetOf } from "../../../web/core/dataset/dataset.ts";
import { Estimator, inMemory, isRefused } from "../../../web/core/formula/estimator.ts";
import { logError, type Trial } from "./trial.ts";

/** The ids of the intervals' widths, as `growth/given.rs` of the estimator chooses among them. */
type Kind = "two" | "one" | "field" | "other_library" | "sized" | "threaded";

export interface GivenTrial extends Trial {
  kind: Kind;
  /** The machine that plays the user's. */
  machine: string;
  /** How many timings were given. */
  timings: number;
  /** The estimate of plain scaling: the chosen machine's time, times the mean ratio of the timings. */
  plain: number;
}

const TIMED = ["pairing", "mul_G1"];
/** Small enough for every machine to have measured, and large enough for threads to pay. */
const SIZES: Record<string, number> = { msm_G1: 2 ** 14, msm_G2: 2 ** 14, fft: 2 ** 14, msm_Gt: 8 };
const COVERAGE = 0.9;

/** The series that a formula is priced from by default, which is the one with the most threads. */
const seriesOf = ({ series }: Configuration, operation: string) =>
  series
    .filter((one) => one.operation === operation)
    .reduce<DatasetSeries | undefined>(
      (most, one) => (most && (most.threads ?? 0) >= (one.threads ?? 0) ? most : one),
      undefined,
    );

function timeOf(configuration: Configuration, operation: string): number | undefined {
  const series = seriesOf(configuration, operation);
  return series?.times[series.sizes.indexOf(SIZES[operation] ?? 1)];
}

function kindOf(series: DatasetSeries, timings: number, isOtherLibrary: boolean): Kind {
  if (series.operation in SIZES)
    return series.threads === 1 || series.grain === undefined ? "sized" : "threaded";
  if (!/G1|G2|Gt|pairing|miller|final/.test(series.operation)) return "field";
  return isOtherLibrary ? "other_library" : timings > 1 ? "two" : "one";
}

/** The same curve and library, on the user's machine and on the chosen one. */
type Pair = [user: Configuration, chosen: Configuration];

/** The times of `priced` on the user's machine, from their timings of `timed`. */
async function trialsOf(
  estimator: Estimator,
  timed: Pair,
  given: string[],
  priced: Pair,
  cores?: number,
): Promise<GivenTrial[]> {
  const [[user, chosen], isOtherLibrary] = [priced, priced !== timed];
  const isWanted = (operation: string) =>
    cores
      ? operation in SIZES && seriesOf(chosen, operation)?.grain !== undefined
      : isOtherLibrary
        ? operation === "mul_G1"
        : growthOf(operation) === "plain"
          ? !given.includes(operation)
          : given.length > 1 && operation in SIZES;
  const operations = [...new Set(chosen.series.map(({ operation }) => operation))].filter(
    (operation) => isWanted(operation) && priced.every((one) => timeOf(one, operation)),
  );
  if (operations.length === 0) return [];
  const { curve, library, machine } = timed[1];
  const times = given.map((operation) => timed.map((one) => timeOf(one, operation) as number));
  const answer = await estimator.estimate({
    formula: operations
      .map(
        (name) =>
          `on(${name}(${SIZES[name] ?? 1}), curve = "${user.curve}", library = "${user.library}")`,
      )
      .join("\n"),
    ...{ curve, library, machine, cores },
    given: Object.fromEntries(given.map((name, i) => [name, `${times[i]?.[0]} ns`])),
  });
  if (isRefused(answer))
    throw new Error(`${user.machine} from ${machine}: ${answer.error.message}`);
  const ratio = times.reduce((all, [own = 1, other = 1]) => all * (own / other), 1);
  return answer.results.map(({ amount }, i) => {
    const operation = operations[i] as string;
    return {
      label: `${operation} ${user.curve} ${user.library} on ${user.machine}, from ${given.join(" and ")} of ${library} and ${machine}`,
      actual: timeOf(user, operation) as number,
      amount,
      kind: cores
        ? "sized"
        : kindOf(seriesOf(chosen, operation) as DatasetSeries, given.length, isOtherLibrary),
      machine: user.machine,
      timings: given.length,
      plain: (timeOf(chosen, operation) as number) * ratio ** (1 / given.length),
    };
  });
}

/** Every ordered pair of machines that have one curve and library, in any version. */
async function allTrials(
  records: BenchRecord[],
  widthsFor: (machine: string) => IntervalWidth[] | undefined,
): Promise<GivenTrial[]> {
  const { index, configurations } = buildDataset(records);
  const trials: GivenTrial[] = [];
  for (const [hidden, own] of group(configurations, ({ machine }) => machine)) {
    const others = configurations.filter(({ machine }) => machine !== hidden);
    const dataset = datasetOf(others, index.machines);
    dataset.index.intervals = widthsFor(hidden);
    const estimator = new Estimator(inMemory(dataset));
    const pairs = own.flatMap((user) =>
      others
        .filter(({ curve, library }) => curve === user.curve && library === user.library)
        .map((chosen): Pair => [user, chosen]),
    );
    const hasTimings = (pair: Pair) =>
      pair.every((one) => TIMED.every((name) => timeOf(one, name)));
    for (const timed of pairs.filter(hasTimings)) {
      for (const given of [TIMED, ...TIMED.map((name) => [name])])
        trials.push(...(await trialsOf(estimator, timed, given, timed)));
      const cores = seriesOf(timed[0], "msm_G1")?.threads;
      if (cores && seriesOf(timed[1], "msm_G1")?.threads)
        trials.push(...(await trialsOf(estimator, timed, TIMED, timed, cores)));
      // A paper's scheme is mostly on this curve, and its baseline on another.
      if (timed[0].curve !== "bls12_381") continue;
      for (const other of pairs)
        if (other[1].machine === timed[1].machine && other[0].library !== timed[0].library)
          trials.push(...(await trialsOf(estimator, timed, TIMED, other)));
    }
    estimator.close();
  }
  return trials;
}

/** The threaded operations' width is what their error has beyond that of the others with a size. */
function widthsFrom(trials: GivenTrial[]): IntervalWidth[] {
  const byKind = group(trials, ({ kind }) => kind);
  const needed = (kind: Kind) => quantile(byKind.get(kind) ?? [], COVERAGE, logError) ?? 0;
  return [...byKind].map(([kind, { length: points }]) => {
    const explained = kind === "threaded" ? needed("sized") : 0;
    const base = Math.sqrt(Math.max(needed(kind) ** 2 - explained ** 2, 0));
    return { id: `given_${kind}`, base: Number(base.toPrecision(3)), per_doubling: 0, points };
  });
}

export const givenWidths = async (records: BenchRecord[]): Promise<IntervalWidth[]> =>
  widthsFrom(await allTrials(records, () => undefined));

/** Each machine's intervals have the widths that the other machines' errors call for. */
export async function givenTrials(records: BenchRecord[]): Promise<GivenTrial[]> {
  const first = await allTrials(records, () => undefined);
  return allTrials(records, (hidden) =>
    widthsFrom(first.filter(({ machine }) => machine !== hidden)),
  );
}
