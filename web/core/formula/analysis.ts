// Questions that take many estimates: sweeps and comparisons.
import { ascending, range, sort } from "d3-array";
import { causeOf, InputError } from "../base/errors.ts";
import { isPlainNumber } from "../base/format.ts";
import type {
  Amount,
  ConfigurationId,
  Estimate,
  Query,
  Refusal,
  Sweep,
  Unit,
} from "../base/types.ts";
import { atAnyVersion } from "../catalog/catalog.ts";
import { type Estimator, failureOf, isRefused } from "./estimator.ts";

export const DIMENSIONS = ["curve", "library", "machine"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** A formula on a configuration, under the name that its line or column gets. */
export interface Side {
  name: string;
  query: Query;
}

export interface NamedSweep extends Sweep {
  name: string;
  /** Where the benchmarks that price it come from. */
  sources?: string[];
  /** The name of the line that was priced. */
  line?: string;
  /** The formula's plain numbers that do not change with the variable. */
  fixed?: Record<string, number>;
}

/** No exponent of a size is larger. */
const FEW = 64;
export const MOST_SIZES = 100;

/**
 * Whole numbers from `from` to `to`: doublings, or `points` of them evenly spread on a log axis. A range of small
 * numbers with under two doublings, such as that of an exponent, has every number.
 */
export function sweepValues(from: number, to: number, points?: number): number[] {
  if (!(from >= 1 && to >= from && to <= 2 ** 53)) {
    throw new InputError("domain", "A sweep runs upwards, between 1 and 2^53.");
  }
  const doublings = Math.log2(to / from);
  if (points === undefined && to <= FEW && doublings < 2)
    return range(Math.round(from), Math.round(to) + 1);
  const step = points === undefined ? 1 : doublings / Math.max(points - 1, 1);
  const inner =
    step > 0 ? range(0, doublings - 1e-9, step).map((k) => Math.round(from * 2 ** k)) : [];
  return [...new Set([...inner, Math.round(to)])];
}

export const sourcesOf = (estimates: Estimate[]): string[] => [
  ...new Set(estimates.flatMap(({ terms }) => terms.flatMap(({ source }) => source ?? []))),
];

/** The variables that are the same plain number in every estimate. */
export function fixedIn(estimates: Pick<Estimate, "results" | "line">[]): Record<string, number> {
  const [first = {}, ...others] = estimates.map(({ results, line }) =>
    Object.fromEntries(
      results.flatMap(({ name, amount }) =>
        isPlainNumber(amount) && name !== line ? [[name, amount.value]] : [],
      ),
    ),
  );
  return Object.fromEntries(
    Object.entries<number>(first).filter(([name, value]) =>
      others.every((other) => other[name] === value),
    ),
  );
}

export async function sweep(
  estimator: Estimator,
  query: Query,
  variable: string,
  values: number[],
): Promise<Omit<NamedSweep, "name">> {
  const answer = await estimator.sweep(query, variable, values);
  const failure = failureOf(answer);
  if (failure) throw InputError.of(failure);
  const found = answer as Sweep;
  // A sweep has no terms, so its sources are those of an estimate at each end.
  const priced = values.filter((_, i) => found.amounts[i]);
  const ends = await Promise.all(
    [priced[0], priced.at(-1)].map((value) =>
      estimator.estimate({
        ...query,
        ...found.configuration,
        set: { ...query.set, [variable]: `${value}` },
      }),
    ),
  );
  const estimates = ends.filter((end): end is Estimate => !isRefused(end));
  const { [variable]: _, ...fixed } = fixedIn(estimates);
  return { ...found, sources: sourcesOf(estimates), line: estimates[0]?.line, fixed };
}

/** Sides that have no value at all are left out, with the reason, unless that is all of them. */
export async function sweepAll(
  estimator: Estimator,
  sides: Side[],
  variable: string,
  values: number[],
): Promise<{ sweeps: NamedSweep[]; leftOut: string[] }> {
  const [sweeps, leftOut]: [NamedSweep[], string[]] = [[], []];
  for (const { name, query } of sides) {
    try {
      sweeps.push({ name, ...(await sweep(estimator, query, variable, values)) });
    } catch (error) {
      if (!(error instanceof InputError) || leftOut.length === sides.length - 1) throw error;
      leftOut.push(`${name} is left out: ${causeOf(error.refusal)}`);
    }
  }
  return { sweeps, leftOut };
}

/** For a message that asks for a budget or a limit in a unit. */
export const AMOUNT_EXAMPLES: Record<Unit, string> = {
  time: "2 s",
  bytes: "2 MB",
  gas: "300000 gas",
  money: "2 usd",
  count: "1000",
};

/** The value of a short text such as `2^20` or `2 s`. */
export async function amountOf(estimator: Estimator, formula: string, on: Query): Promise<Amount> {
  const answer = await estimator.estimate({
    ...on,
    formula,
    line: undefined,
    set: undefined,
    given: undefined,
  });
  if (isRefused(answer))
    throw new InputError(answer.error.kind, `In "${formula}": ${answer.error.message}`);
  return answer.amount;
}

export async function countOf(estimator: Estimator, formula: string, on: Query): Promise<number> {
  const { unit, value } = await amountOf(estimator, formula, on);
  if (unit !== "count")
    throw new InputError("units", `"${formula}" must be a plain number, such as 2^20.`);
  return value;
}

/** The sizes in a text such as `63, 255, 2^11`, in ascending order. */
export async function sizesOf(estimator: Estimator, text: string, on: Query): Promise<number[]> {
  const items = text.split(/[,;]/).map((item) => item.trim());
  // Nobody writes a size with a leading zero, so it is the tail of a number such as 65,000.
  if (items.some((item) => /^(0\d|$)/.test(item)))
    throw new InputError(
      "arguments",
      `"${text}" is not a list of sizes. Write one such as 63, 255, 2^11, with no commas inside a number.`,
    );
  if (items.length > MOST_SIZES)
    throw new InputError("limit", `A list has at most ${MOST_SIZES} sizes.`);
  const sizes = await Promise.all(items.map((item) => countOf(estimator, item, on)));
  if (!sizes.every((size) => size >= 1 && size <= 2 ** 53))
    throw new InputError("domain", "Every listed size is between 1 and 2^53.");
  return sort(new Set(sizes));
}

/** The configurations that differ from `base` only in the given dimensions. */
export function variations(
  estimator: Estimator,
  base: ConfigurationId,
  across: Dimension[],
): ConfigurationId[] {
  const fixed = DIMENSIONS.filter((dimension) => !across.includes(dimension));
  // Wherever anything is compared, so are a library's versions.
  const isSame = (candidate: ConfigurationId, dimension: Dimension) =>
    candidate[dimension] === base[dimension] ||
    (dimension === "library" &&
      across.length > 0 &&
      atAnyVersion(candidate.library) === base.library);
  return estimator.index.configurations
    .filter((candidate) => fixed.every((dimension) => isSame(candidate, dimension)))
    .map(({ curve, library, machine }) => ({ curve, library, machine }));
}

/** Timings stay those of the curve and the library that they were given for. */
function givenElsewhere({ given, curve, library }: Query, id: ConfigurationId): Query["given"] {
  if (!given || !curve || !library || (curve === id.curve && library === id.library)) return given;
  const tied = (call: string) => `on(${call}, curve = "${curve}", library = "${library}")`;
  return Object.fromEntries(Object.entries(given).map(([call, time]) => [tied(call), time]));
}

/** A price or a timing that was given is of one machine, and says nothing of another. */
export const movedTo = (query: Query, id: ConfigurationId, chosen = query.machine): Query => ({
  ...query,
  ...id,
  usd_per_hour: id.machine === chosen ? query.usd_per_hour : undefined,
  given: id.machine === chosen ? givenElsewhere(query, id) : undefined,
});

export const lacksMemory = ({ notes }: Pick<Estimate, "notes">): boolean =>
  notes.some(({ kind }) => kind === "impossible");

export interface Comparison {
  /** Cheapest first, and those that lack the memory last. */
  ranked: Estimate[];
  refused: { configuration: ConfigurationId; error: Refusal }[];
}

export async function compare(
  estimator: Estimator,
  query: Query,
  among: ConfigurationId[],
): Promise<Comparison> {
  const answers = await Promise.all(
    among.map((configuration) => estimator.estimate(movedTo(query, configuration))),
  );
  const comparison: Comparison = { ranked: [], refused: [] };
  for (const [i, answer] of answers.entries()) {
    if (isRefused(answer))
      comparison.refused.push({ configuration: among[i] as ConfigurationId, ...answer });
    else comparison.ranked.push(answer);
  }
  comparison.ranked.sort(
    (a, b) =>
      Number(lacksMemory(a)) - Number(lacksMemory(b)) || ascending(a.amount.value, b.amount.value),
  );
  return comparison;
}
