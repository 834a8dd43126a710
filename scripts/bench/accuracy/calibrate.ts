// Writes what the estimator takes from its back-tests: the recipes' constants, and the intervals' widths.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { greatest, group, quantile, sum } from "d3-array";
import type {
  BenchRecord,
  Fitted,
  IntervalWidth,
  Method,
  Paper,
  Prover,
} from "../../../web/core/base/types.ts";
import { growthOf } from "../../../web/core/catalog/catalog.ts";
import { PROVERS } from "../../../web/core/catalog/provers.ts";
import { PARTS } from "../../../web/core/cost/figures.ts";
import { SCATTER } from "../../../web/core/cost/level.ts";
import { UNTESTED } from "../../../web/core/cost/proving.ts";
import { SCALED } from "../../../web/core/cost/scaled.ts";
import { buildDataset } from "../../../web/core/dataset/dataset.ts";
import { type Run, runsIn } from "../../../web/core/dataset/runs.ts";
import { Estimator, inMemory } from "../../../web/core/formula/estimator.ts";
import { loadRecipes } from "../../../web/core/formula/recipes.ts";
import { inRoot } from "../../tools/paths.ts";
import { SetupError } from "../../tools/process.ts";
import { argumentTrials, BOTTOM, controlTrials, hiddenTrials, TOP } from "./arithmetic.ts";
import {
  casesOf,
  isCommitted,
  isFromHarness,
  isScaledTest,
  RECIPE_TESTS,
  type RecipeTest,
  trainingCases,
} from "./cases.ts";
import { coresTrials, fittedScaling } from "./cores.ts";
import { type Constants, fitter, heldOutTrials, trialOf } from "./fit.ts";
import { givenWidths } from "./given.ts";
import { scatterOf } from "./levels.ts";
import { protocolTests } from "./protocols.ts";
import { provingTrials, type ScaledTrial, sizeTrials } from "./published.ts";
import { scaledFitter } from "./scaled.ts";
import { logError, type Miss, type Trial } from "./trial.ts";

const COVERAGE = 0.9;
/** Fewer errors than this do not show an interval. */
const ENOUGH = 5;
const INTERVALS = inRoot("data/catalog/intervals.json");

const rounded = (value: number) => Number(value.toPrecision(3));

function needed(id: string, errors: number[]): number {
  const width = quantile(errors, COVERAGE);
  if (width === undefined)
    throw new SetupError(
      `there are no back-tests for "${id}". Calibrating needs the upstream data.`,
    );
  return width;
}

function flat(id: string, errors: number[]): IntervalWidth {
  return { id, base: rounded(needed(id, errors)), per_doubling: 0, points: errors.length };
}

/** A line through the width needed at each distance. Next to the data, it is no narrower than inside. */
function growing(id: string, misses: Miss[], floor: number): IntervalWidth {
  const widths = [...group(misses, ({ doublings = 0 }) => Math.round(doublings))].map(
    ([x, own]) => ({
      x,
      y: needed(
        id,
        own.map(({ error }) => error),
      ),
    }),
  );
  const mean = (value: (point: (typeof widths)[0]) => number) => sum(widths, value) / widths.length;
  const [x, y] = [mean((p) => p.x), mean((p) => p.y)];
  const base = Math.max(
    y - (x * mean((p) => (p.x - x) * (p.y - y))) / mean((p) => (p.x - x) ** 2),
    floor,
  );
  return {
    id,
    base: rounded(base),
    per_doubling: rounded(Math.max((y - base) / x, 0.001)),
    points: misses.length,
  };
}

/** The scalar field's multiplication priced from the base field's, where both were measured. */
function substitutionErrors(records: BenchRecord[]): number[] {
  return buildDataset(records).configurations.flatMap(({ curve, series }) => {
    const [scalar, base] = ["mul_ff", "mul_fq"].map(
      (id) => series.find(({ operation }) => operation === id)?.times[0],
    );
    return scalar && base && curve.startsWith("bls12")
      ? [Math.abs(Math.log((base * (4 / 6) ** 2) / scalar))]
      : [];
  });
}

async function operationWidths(records: BenchRecord[]): Promise<IntervalWidth[]> {
  const widths: IntervalWidth[] = [];
  const hidden = (positions: typeof TOP, withSiblings: boolean, method: Method) =>
    hiddenTrials(records, { positions, withSiblings }, method);
  for (const [method, prefix] of [
    ["model", ""],
    ["paper", "paper_"],
  ] as const) {
    const { odd, repeated } = await controlTrials(records, method);
    const of = (basis: string, trials: Trial[]) =>
      trials.filter(({ amount }) => amount.basis === basis).map(logError);
    if (method === "model") widths.push(flat("measured", of("measured", [...odd, ...repeated])));
    const inside = flat(`${prefix}interpolated`, of("interpolated", odd));
    widths.push(inside);
    const kinds = {
      below: await hidden(BOTTOM, false, method),
      above: await hidden(TOP, false, method),
      ...(method === "model" && { above_with_siblings: await hidden(TOP, true, method) }),
    };
    for (const [kind, trials] of Object.entries(kinds)) {
      const families = group(trials, ({ growth }) => (method === "paper" ? "paper" : growth));
      for (const [family, own] of families)
        widths.push(
          growing(
            `${family}_${kind}`,
            own.map((trial) => ({ error: logError(trial), doublings: trial.doublings })),
            inside.base,
          ),
        );
    }
  }
  return [...widths, flat("substitution", substitutionErrors(records))];
}

/** The operations' own intervals are part of a recipe's, so only the rest of its error counts. */
function recipeWidth(id: string, trials: Trial[], current: number): IntervalWidth {
  const rest = trials.map((trial) => {
    const fromOperations = Math.log(trial.amount.high / trial.amount.value) ** 2 - current ** 2;
    return Math.sqrt(Math.max(logError(trial) ** 2 - fromOperations, 0));
  });
  return flat(id, rest);
}

export const writeJson = (path: string, value: unknown): void =>
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);

/** The others stay, and so does the order. */
const merged = (before: IntervalWidth[], widths: IntervalWidth[]) => [
  ...new Map([...before, ...widths].map((width) => [width.id, width])).values(),
];

function replaceIntervals(widths: IntervalWidth[]): void {
  writeJson(INTERVALS, {
    intervals: merged(JSON.parse(readFileSync(INTERVALS, "utf8")).intervals, widths),
  });
}

const fittedPath = ({ id }: Prover) => inRoot("data/provers", id, "fitted.json");

const fittedOf = (prover: Prover): Fitted =>
  existsSync(fittedPath(prover))
    ? JSON.parse(readFileSync(fittedPath(prover), "utf8"))
    : { constants: {}, intervals: [] };

function writeFitted(prover: Prover, fitted: Fitted): void {
  const isEmpty =
    Object.keys(fitted.constants).length + fitted.intervals.length === 0 && !fitted.levels;
  if (!isEmpty) writeJson(fittedPath(prover), fitted);
}

export async function calibrateCores(records: BenchRecord[]): Promise<void> {
  const misses = (await coresTrials(records)).map((trial) => ({
    error: logError(trial),
    doublings: trial.doublings,
  }));
  replaceIntervals([growing("cores", misses, 0)]);
  writeJson(inRoot("data/catalog/scaling.json"), { scaling: fittedScaling(records) });
}

export async function calibrateOperations(records: BenchRecord[]): Promise<void> {
  replaceIntervals(
    await operationWidths(records.filter(({ source, runtime }) => !isFromHarness(source, runtime))),
  );
}

export async function calibrateGiven(records: BenchRecord[]): Promise<void> {
  replaceIntervals(await givenWidths(records));
}

export async function calibrateArguments(records: BenchRecord[]): Promise<void> {
  const trials = await argumentTrials(records);
  const ofDomains = trials.filter(
    ({ doublings, series = "" }) => doublings === undefined && growthOf(series) !== "msm",
  );
  const misses = trials.flatMap((trial) =>
    trial.doublings === undefined ? [] : { error: logError(trial), doublings: trial.doublings },
  );
  replaceIntervals([
    flat("between_domains", ofDomains.map(logError)),
    growing("other_arguments", misses, 0),
  ]);
}

/** Each has few trials, and the publications' cannot all be explained, so an interval spans the worst. */
export async function calibrateProtocols(records: BenchRecord[], papers: Paper[]): Promise<void> {
  const tests = await protocolTests(
    new Estimator(inMemory(buildDataset(records))),
    records,
    papers,
  );
  writeJson(inRoot("data/protocols/fitted.json"), {
    constants: Object.assign({}, ...tests.map(({ constants }) => constants)),
    // A recipe can be tested against several implementations.
    intervals: [...group(tests, ({ recipe }) => recipe)].flatMap(([recipe, own]) => {
      const trials = own.flatMap((test) => test.trials);
      const worst = Math.ceil(1000 * Math.max(...trials.map(logError))) / 1000;
      return recipe ? { id: recipe, base: worst, per_doubling: 0, points: trials.length } : [];
    }),
  } satisfies Fitted);
}

/** From published runs where there are any, since our own circuits are known better than most. */
async function sizeWidth(
  estimator: Estimator,
  runs: Run[],
  { recipe, part, figure }: RecipeTest,
  trials: Trial[],
): Promise<IntervalWidth> {
  const isGuessed = ({ run }: Trial) =>
    !(part && run?.shape?.kind === "r1cs" && run.shape.coefficients);
  const published = trials.filter((trial) => trial.run?.kind === "published" && isGuessed(trial));
  const own = published.length >= ENOUGH || figure !== "memory" ? published : trials;
  const pooled = own.length < ENOUGH ? await sizeTrials(estimator, runs, figure) : [];
  const widths = [own, pooled]
    .filter((some) => some.length > 0)
    .map((some) => flat(part ?? recipe, some.map(logError)));
  return greatest(widths, ({ base }) => base) as IntervalWidth;
}

/** A recipe can use another prover's constants, so this runs twice, each time on an estimator that is built anew. */
export async function calibrateRecipes(
  records: BenchRecord[],
  papers: Paper[],
  provers: Prover[],
): Promise<void> {
  const [estimator, runs] = [new Estimator(inMemory(buildDataset(records))), runsIn(records)];
  const before = (await loadRecipes()).book.intervals;
  const unfitted: Constants = Object.fromEntries(
    RECIPE_TESTS.flatMap(({ prover, constants }) =>
      constants.filter((name) => !(name in fittedOf(prover).constants)),
    ).map((name) => [name, 0]),
  );
  const isFirst = Object.keys(unfitted).length > 0;
  const scaled = (await scaledFitter(estimator, runs, unfitted))().constants;
  for (const prover of provers) {
    const fitted: Fitted = { ...fittedOf(prover), constants: {} };
    for (const test of RECIPE_TESTS.filter((one) => one.prover === prover)) {
      const cases = isScaledTest(test) ? [] : trainingCases(runs, papers, test);
      const found = isScaledTest(test)
        ? scaled
        : (await fitter(estimator, test.constants, cases, unfitted))();
      for (const name of test.constants) {
        if (found?.[name] === undefined)
          throw new SetupError(`there are no runs to fit ${name} on.`);
        fitted.constants[name] = found[name];
      }
      if (isScaledTest(test) || isFirst) continue;
      const trials = await heldOutTrials(estimator, test.constants, cases, cases);
      const current = before.find(({ id }) => id === test.recipe)?.base ?? 0;
      const width = {
        // The harness's machine drifts, and intervals that hide a recipe's error there would not elsewhere.
        harness: () => flat(test.recipe, trials.map(logError)),
        upstream: () => recipeWidth(test.recipe, trials, current),
        published: () => sizeWidth(estimator, runs, test, trials),
        // Others compile the same verifier with other settings, which our own runs of it do not show.
      }[test.figure === "gas" ? "published" : test.on];
      fitted.intervals = merged(fitted.intervals, [await width()]);
    }
    writeFitted(prover, fitted);
  }
}

/** The witness's errors stand for those of the parts that no run times apart. */
async function partErrors(estimator: Estimator, runs: Run[]): Promise<number[]> {
  const cases = PROVERS.flatMap((prover) => casesOf(prover, runs.filter(isCommitted), "witness"));
  const withoutIt = runs.map((run) => ({
    ...run,
    phases: run.phases.filter(({ name }) => name !== "witness"),
  }));
  const trials = await Promise.all(
    cases.map((one) => trialOf({ estimator, runs: withoutIt }, one)),
  );
  return trials.flat().map(logError);
}

/** The recipes must have been rebuilt since they were calibrated. For one prover, what all share stays. */
export async function calibrateLevels(records: BenchRecord[], provers: Prover[]): Promise<void> {
  const [estimator, runs] = [new Estimator(inMemory(buildDataset(records))), runsIn(records)];
  const { levels } = (await scaledFitter(estimator, runs))();
  const hasOwnTest = (id: string) =>
    RECIPE_TESTS.some((test) => test.recipe === id && !isScaledTest(test));
  const ofParts = await partErrors(estimator, runs);
  for (const prover of provers) {
    const parts = prover.versions
      .flatMap(({ recipes }) => Object.values(PARTS).flatMap(({ figure }) => recipes[figure] ?? []))
      .filter((id) => !hasOwnTest(id));
    const { constants, intervals } = fittedOf(prover);
    writeFitted(prover, {
      constants,
      intervals: merged(
        intervals,
        parts.map((id) => flat(id, ofParts)),
      ),
      levels: levels[prover.id],
    });
  }
  if (provers !== PROVERS) return;
  const misses = await Promise.all(PROVERS.map((prover) => scatterOf(estimator, prover, runs)));
  const { own, borrowed } = await provingTrials(estimator, runs);
  const inDeviations = (trials: ScaledTrial[]) =>
    trials.map((trial) => logError(trial) / trial.deviation);
  replaceIntervals([
    growing(SCATTER, misses.flat(), 0),
    flat(SCALED.own, inDeviations(own.filter(({ isBorrowed }) => !isBorrowed))),
    flat(SCALED.borrowed, inDeviations(borrowed)),
    flat(UNTESTED, borrowed.map(logError)),
  ]);
}
