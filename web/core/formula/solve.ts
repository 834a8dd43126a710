// Budgets and crossovers. A cost jumps where a domain doubles or a library changes its window, and can
// fall there, so a search looks at both sides of each such step that could change its answer.
import { max, min, pairs, range } from "d3-array";
import { InputError } from "../base/errors.ts";
import type { Amount, Note, Query } from "../base/types.ts";
import { AMOUNT_EXAMPLES, sweep, sweepValues } from "./analysis.ts";
import { type Estimator, isRefused } from "./estimator.ts";

const LARGEST_SEARCHED = 2 ** 40;
const POINTS_PER_DOUBLING = 8;
/** How far a cost is taken to stray, between two neighbouring values, from the range of theirs. */
const STRAY = 2.5;
/** A formula can have a step at every value. Past this many values, only changes in the answer are followed. */
const MOST_VALUES = 20_000;
/** A range with no more values than this has every one of them tried. */
const FEW_VALUES = 4096;
/** Two costs can run side by side for ever. This many more values are tried where they do. */
const MOST_NEAR_VALUES = 6000;
const SWEEP_LENGTH = 200;

/** An empty sum is a bare 0, which fits any unit. */
const fits = (a: Amount, b: Amount) =>
  a.unit === b.unit || [a, b].some(({ unit, high }) => unit === "count" && high === 0);

/** A lower bound has none. */
const upperEnd = ({ basis, high }: Amount) => (basis === "at_least" ? Infinity : high);

interface Sample {
  value: number;
  /** For each query. */
  amounts: (Amount | undefined)[];
  /** The same for two values between which nothing jumps. */
  piece: string;
}

async function samplesAt(
  estimator: Estimator,
  queries: Query[],
  variable: string,
  values: number[],
): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const start of range(0, values.length, SWEEP_LENGTH)) {
    const some = values.slice(start, start + SWEEP_LENGTH);
    const sweeps = await Promise.all(
      queries.map((query) => estimator.sweep(query, variable, some)),
    );
    const answered = sweeps.map((one) => {
      if (isRefused(one)) throw InputError.of(one.error);
      return one;
    });
    samples.push(
      ...some.map((value, i) => ({
        value,
        amounts: answered.map(({ amounts }) => amounts[i] ?? undefined),
        piece: answered.map(({ pieces }) => pieces[i]).join(),
      })),
    );
  }
  return samples;
}

type Gap = [Sample, Sample];

interface Search {
  /** Whether the answer differs between two neighbours. */
  differ(a: Sample, b: Sample): boolean;
  /** Whether it could differ between them, if something jumps there. */
  isClose(a: Sample, b: Sample): boolean;
  /** Whether it could differ between them even if nothing jumps. */
  isNear?(a: Sample, b: Sample): boolean;
  /** The samples that still matter. */
  open?(samples: Sample[]): Sample[];
}

/**
 * Samples at the values, and between them, halving each gap that can hide a change until it is a single
 * step. `unsearched` is the first value of a gap that could still hide one when the search gave up.
 */
async function searched(
  estimator: Estimator,
  given: Query[],
  variable: string,
  values: number[],
  { differ, isClose, isNear = () => false, open = (all) => all }: Search,
): Promise<{ samples: Sample[]; unsearched?: number }> {
  // The first sweep says what is wrong with a formula, and fixes the configuration of the later ones.
  const ends = [
    ...new Set(values.filter((_, i) => i % POINTS_PER_DOUBLING === 0 || i === values.length - 1)),
  ];
  const queries: Query[] = [];
  for (const query of given)
    queries.push({ ...query, ...(await sweep(estimator, query, variable, ends)).configuration });
  let [samples, gaps, nearValues] = [[] as Sample[], [] as Gap[], 0];
  const mayJump = ([a, b]: Gap) => a.piece !== b.piece && isClose(a, b);
  for (let next = values; next.length > 0; ) {
    samples = [...samples, ...(await samplesAt(estimator, queries, variable, next))].sort(
      (a, b) => a.value - b.value,
    );
    gaps = pairs(open(samples)).filter(([a, b]) => b.value - a.value > 1);
    const hasRoom = samples.length - nearValues < MOST_VALUES;
    const mustSplit = (gap: Gap) => differ(...gap) || (hasRoom && mayJump(gap));
    const near = gaps
      .filter((gap) => !mustSplit(gap) && isNear(...gap))
      .slice(0, MOST_NEAR_VALUES - nearValues);
    nearValues += near.length;
    next = [...gaps.filter(mustSplit), ...near].map(
      ([a, b]) => a.value + Math.floor((b.value - a.value) / 2),
    );
  }
  return { samples, unsearched: gaps.find((gap) => mayJump(gap) || isNear(...gap))?.[0].value };
}

const spread = (from: number, to: number) =>
  sweepValues(from, to, Math.ceil(Math.log2(to / from) * POINTS_PER_DOUBLING) + 1);

export interface Largest {
  value: number;
  amount: Amount;
  /** The largest whose whole 90% interval is within the budget. */
  safe?: number;
  /** Why the next value is out, when that is not its cost. */
  limit?: string;
  notes: Note[];
  warnings: string[];
}

export async function largestWithin(
  estimator: Estimator,
  query: Query,
  variable: string,
  budget: Amount,
): Promise<Largest | undefined> {
  const largest = async (end: "value" | "high") => {
    const costOf = ({ amounts: [amount] }: Sample) => {
      if (amount && !fits(amount, budget))
        throw new InputError(
          "units",
          `The formula gives ${amount.unit}, but the budget is ${budget.unit}. Write it as in ${AMOUNT_EXAMPLES[amount.unit]}.`,
        );
      return amount ? (end === "high" ? upperEnd(amount) : amount.value) : Infinity;
    };
    const passes = (sample: Sample) => costOf(sample) <= budget.value;
    const { samples } = await searched(estimator, [query], variable, spread(1, LARGEST_SEARCHED), {
      differ: (a, b) => passes(a) !== passes(b),
      isClose: (a, b) => Math.min(costOf(a), costOf(b)) <= STRAY * budget.value,
      open: (all) => all.slice(Math.max(all.findLastIndex(passes), 0)),
    });
    return samples.findLast(passes)?.value;
  };
  const value = await largest("value");
  if (value === undefined) return undefined;
  const { amounts, error, notes, warnings } = await sweep(estimator, query, variable, [
    value,
    value + 1,
  ]);
  const limit = value === LARGEST_SEARCHED ? "The search stops at 2^40." : error?.message;
  return {
    value,
    amount: amounts[0] as Amount,
    safe: await largest("high"),
    limit,
    notes,
    warnings,
  };
}

export interface Crossover {
  /** The first value at which the other side is cheaper. */
  value: number;
  cheaper: 0 | 1;
  amount: Amount;
}

export interface Crossovers {
  /** The cheaper side at the start, unless they are equal throughout. */
  first?: 0 | 1;
  changes: Crossover[];
  /** The stretch in which the two 90% intervals overlap somewhere, and the order is uncertain. */
  uncertain?: [from: number, to: number];
  /** From this value on, the sides are so close that the search may have missed a change. */
  unsearched?: number;
}

/** Nothing, where a side has no value or the two are equal. */
function cheaperIn({ amounts: [left, right] }: Sample): 0 | 1 | undefined {
  if (!left || !right) return undefined;
  if (!fits(left, right))
    throw new InputError("units", `One side gives ${left.unit}, and the other ${right.unit}.`);
  return left.value === right.value ? undefined : left.value < right.value ? 0 : 1;
}

/** Whether the two sides' ranges over a gap meet, if each can stray from its own by a factor. */
function mayCross(a: Sample, b: Sample, stray: number): boolean {
  const [left = [], right = []] = [0, 1].map((side) =>
    [a, b].flatMap(({ amounts }) => amounts[side]?.value ?? []),
  );
  const reaches = (low: number[], high: number[]) =>
    (min(low) ?? Infinity) <= stray * (max(high) ?? -Infinity);
  return reaches(left, right) && reaches(right, left);
}

export async function crossovers(
  estimator: Estimator,
  sides: [Query, Query],
  variable: string,
  from: number,
  to: number,
): Promise<Crossovers> {
  const some = spread(from, to);
  const values = to - from < FEW_VALUES ? range(Math.round(from), Math.round(to) + 1) : some;
  const { samples: all, unsearched } = await searched(estimator, sides, variable, values, {
    differ: (a, b) => cheaperIn(a) !== cheaperIn(b),
    isClose: (a, b) => mayCross(a, b, STRAY),
    // Where neither cost turns, each stays within its range. Two that are both flat cannot cross.
    isNear: (a, b) =>
      mayCross(a, b, 1) &&
      a.amounts.some((amount, side) => amount?.value !== b.amounts[side]?.value),
  });
  const samples = all.flatMap((sample) => {
    const [left, right] = sample.amounts;
    return left && right ? [{ value: sample.value, cheaper: cheaperIn(sample), left, right }] : [];
  });
  if (samples.length === 0)
    throw new InputError("domain", "The two sides have no value in common in this range.");
  const decided = samples.filter(({ cheaper }) => cheaper !== undefined);
  const changes = pairs(decided)
    .filter(([before, after]) => before.cheaper !== after.cheaper)
    .map(([, { value, cheaper = 0, left, right }]) => ({
      value,
      cheaper,
      amount: cheaper ? right : left,
    }));
  const overlapping = samples
    .filter(({ left, right }) => left.low <= upperEnd(right) && right.low <= upperEnd(left))
    .map(({ value }) => value);
  const uncertain =
    overlapping.length > 0 ? ([overlapping[0], overlapping.at(-1)] as [number, number]) : undefined;
  return { first: decided[0]?.cheaper, changes, uncertain, unsearched };
}
