// Every back-test, for the method page and for `npm run bench:accuracy`.
import { greatest, group } from "d3-array";
import type { BenchRecord, Method, Paper, Prover } from "../../../web/core/base/types.ts";
import { growthOf } from "../../../web/core/catalog/catalog.ts";
import { PROVERS } from "../../../web/core/catalog/provers.ts";
import { nearestVersion, versionOfRun } from "../../../web/core/catalog/versions.ts";
import { sizeOf } from "../../../web/core/circuits/shape.ts";
import { times } from "../../../web/core/cost/figures.ts";
import { buildDataset, machineOf } from "../../../web/core/dataset/dataset.ts";
import { type Run, runsIn } from "../../../web/core/dataset/runs.ts";
import { Estimator, inMemory, isRefused } from "../../../web/core/formula/estimator.ts";
import type { AccuracyRow } from "../../../web/core/views/method.ts";
import {
  argumentTrials,
  BOTTOM,
  controlTrials,
  type Hiding,
  hiddenTrials,
  isBeyondUpstream,
  TOP,
  withSeries,
} from "./arithmetic.ts";
import {
  type Case,
  casesOf,
  isFromHarness,
  isScaledTest,
  RECIPE_TESTS,
  type RecipeTest,
  table3Cases,
  testCases,
  trainingCases,
} from "./cases.ts";
import { coresTrials } from "./cores.ts";
import { heldOutTrials, trialsWith } from "./fit.ts";
import { type GivenTrial, givenTrials } from "./given.ts";
import { levelTrials, scaledRunTrials } from "./levels.ts";
import { protocolTests } from "./protocols.ts";
import { provingTrials, sizeTrials } from "./published.ts";
import { errorSummary, type Trial } from "./trial.ts";

export interface Result {
  row: AccuracyRow;
  trials: Trial[];
  /** The prover that it is of, if any. */
  prover?: string;
  /** The recipe, where the trials are proving times by that alone. */
  recipe?: string;
}

function result(
  test: string,
  trials: Trial[],
  paper: Trial[] = [],
  target?: AccuracyRow["target"],
): Result {
  return { trials, row: { test, target, model: errorSummary(trials), paper: errorSummary(paper) } };
}

/** The paper's PLONK estimate is ten MSMs. It has none for Groth16, so that gets the protocol's count. */
async function byPaper(
  estimator: Estimator,
  { system, library }: Prover,
  cases: Case[],
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const { label, actual, question } of cases) {
    const { circuit, machine, curve = circuit.curve } = question;
    const n = sizeOf(circuit);
    const formula =
      system === "plonk" ? `10*msm_G1(${n})` : `4*msm_G1(${n}) + msm_G2(${n}) + 7*fft(${n})`;
    const answer = await estimator.estimate({ formula, curve, library, machine, method: "paper" });
    if (!isRefused(answer)) trials.push({ label, actual, amount: answer.amount });
  }
  return trials;
}

/** Where the harness has run on several processors: each, with constants from the others. */
async function processorResults(
  estimator: Estimator,
  { recipe, constants, target }: RecipeTest,
  all: Case[],
): Promise<Result[]> {
  const cases = all.map((one) => ({ ...one, fold: one.run?.machine.label as string }));
  const machines = group(cases, ({ fold }) => fold);
  const results: Result[] = [];
  for (const [label, own] of machines.size > 1 ? machines : [])
    results.push(
      result(
        `${recipe} on ${label}, fitted on other processors`,
        await heldOutTrials(estimator, constants, cases, own),
        [],
        target,
      ),
    );
  return results.filter(({ row }) => row.model);
}

async function publishedResults(estimator: Estimator, runs: Run[]): Promise<Result[]> {
  const { own, borrowed } = await provingTrials(estimator, runs);
  const [keys, memory, gas] = [
    await sizeTrials(estimator, runs, "key"),
    await sizeTrials(estimator, runs, "memory"),
    await sizeTrials(estimator, runs, "gas"),
  ];
  const hasCoefficients = ({ run }: Trial) => run?.shape?.kind === "r1cs" && run.shape.coefficients;
  const ran = new Set(
    runs.filter(({ kind, gas }) => kind === "measured" && gas).map(({ prover }) => prover),
  );
  return [
    result("Published proving times, on a machine that has other runs", own, [], {
      median: 15,
      p90: 40,
    }),
    result("The same, without that machine's runs of that prover", borrowed, [], {
      median: 35,
      p90: 100,
    }),
    result("Published key files", keys, [], { median: 12, p90: 30 }),
    result("Published key files whose coefficients are known", keys.filter(hasCoefficients), [], {
      median: 1,
    }),
    result("Published peak memory", memory, [], { median: 30, p90: 60 }),
    result("Published gas", gas, [], { median: 15 }),
    result(
      "Published gas of the verifiers that we ran",
      gas.filter(({ run }) => ran.has(run?.prover as string)),
      [],
      { median: 3 },
    ),
  ];
}

function givenResults(trials: GivenTrial[]): Result[] {
  const of = (timings: number, ...kinds: GivenTrial["kind"][]) =>
    trials.filter((one) => one.timings === timings && kinds.includes(one.kind));
  const singles = of(2, "two", "field");
  const plainly = singles.map((one) => ({
    ...one,
    amount: times(one.amount, one.plain / one.amount.value),
  }));
  const given = "given a machine's pairing and G1 multiplication";
  return [
    result(`Single operations, ${given}`, singles, [], { median: 10, p90: 35 }),
    result("Single operations by plain scaling of those two timings", plainly),
    result("Single operations, given one of those two timings", of(1, "one", "field")),
    result(`Another library's G1 multiplication, ${given}`, of(2, "other_library")),
    result(`Operations with a size on known cores, ${given}`, of(2, "sized")),
    result(`Threaded operations on unknown cores, ${given}`, of(2, "threaded")),
  ];
}

async function recipeResults(
  estimator: Estimator,
  runs: Run[],
  papers: Paper[],
  test: RecipeTest,
): Promise<Result[]> {
  const { prover, recipe, constants, target, on, smallest } = test;
  const training = trainingCases(runs, papers, test);
  // The paper estimates gnark's provers on upstream's machines, which are those with targets there.
  const isInPaper = on === "upstream" && target !== undefined;
  const heldOut = async (name: string, cases: Case[], aim?: AccuracyRow["target"]) => ({
    ...result(
      name,
      await heldOutTrials(estimator, constants, training, cases),
      isInPaper ? await byPaper(estimator, prover, cases) : [],
      aim,
    ),
    recipe: test.figure === "prove" ? recipe : undefined,
  });
  const cases = testCases(runs, test);
  if (on === "published")
    return [await heldOut(`${recipe}, each circuit left out`, cases)].filter(
      ({ row }) => row.model,
    );
  if (on === "harness") {
    // Without constants it is the blind test again, and serves only to calibrate its interval.
    const name = `${recipe} on each of the harness's runs, fitted on the others`;
    const isBlind = constants.length === 0 && test.figure === "prove";
    return [
      ...(isBlind ? [] : [await heldOut(name, cases, target)]),
      ...(await processorResults(estimator, test, cases)),
    ];
  }
  const results: Result[] = [
    await heldOut(`${recipe}, ${smallest.toLocaleString("en")} constraints and up`, cases, target),
  ];
  if (!isInPaper) return results;
  const sha2 = runs
    .filter(({ circuit }) => circuit === "sha2")
    .map(
      (run): Run =>
        run.shape?.kind === "r1cs" || run.shape?.kind === "gates"
          ? { ...run, shape: { ...run.shape, witness: "dense" } }
          : run,
    );
  results.push(
    await heldOut(`${recipe} on sha2, which has lookups, as dense`, testCases(sha2, test)),
  );
  const table3 = table3Cases(papers, test);
  if (table3.length > 0)
    results.push({
      ...(await heldOut("The paper's Table 3, 1,000 gates and up", table3, {
        median: 10,
        worst: 20,
      })),
      recipe: undefined,
    });
  return results;
}

/** The prover's oldest recipe that is tested on arithmetic, with no constant that was fitted on the harness's runs. */
async function blindResults(estimator: Estimator, runs: Run[], prover: Prover): Promise<Result[]> {
  const oldest = RECIPE_TESTS.find(
    (test) => test.prover === prover && test.figure === "prove" && !isScaledTest(test),
  )?.version;
  if (!oldest) return [];
  const recipe = oldest.recipes.prove;
  const fitted = RECIPE_TESTS.filter(
    (test) => test.recipe === recipe && test.on === "harness",
  ).flatMap(({ constants }) => constants);
  const asOldest = (one: Case): Case => ({
    ...one,
    question: { ...one.question, version: oldest.from },
  });
  const own = runs.filter(({ kind }) => kind === "measured");
  const isNative = (run: Run) => isFromHarness(run, run.machine.runtime);
  const merkle = own.filter((run) => !isNative(run) && run.statement === "merkle");
  const unfitted = Object.fromEntries(fitted.map((name) => [name, 0]));
  const results = [
    result(
      `${recipe}, blind, on the harness's runs`,
      await trialsWith(
        estimator,
        casesOf(prover, own.filter(isNative), "prove").map(asOldest),
        unfitted,
      ),
    ),
    result(
      `${recipe} on our Merkle proof in a browser`,
      await trialsWith(estimator, casesOf(prover, merkle, "prove", 0)),
    ),
  ];
  return results.filter(({ row }) => row.model).map((one) => ({ ...one, recipe }));
}

/** A prover that runs only in browsers has no runs from the harness, and no constant of its time is fitted. */
async function browserResults(
  estimator: Estimator,
  runs: Run[],
  prover: Prover,
): Promise<Result[]> {
  const version = nearestVersion(prover);
  const recipe = version.recipes.prove;
  if (!recipe || prover.runtimes.some((runtime) => runtime !== "browser")) return [];
  const own = runs.filter(
    (run) => run.kind === "measured" && versionOfRun(prover, run) === version,
  );
  const trials = await trialsWith(estimator, casesOf(prover, own, "prove", 0));
  return trials.length > 0
    ? [{ ...result(`${recipe} on our proofs in a browser`, trials), recipe }]
    : [];
}

async function proverResults(
  estimator: Estimator,
  all: Run[],
  papers: Paper[],
  prover: Prover,
): Promise<Result[]> {
  const runs = all.filter((run) => run.prover === prover.id);
  const results: Result[] = [];
  for (const test of RECIPE_TESTS.filter((one) => one.prover === prover && !isScaledTest(one)))
    results.push(...(await recipeResults(estimator, runs, papers, test)));
  for (const test of RECIPE_TESTS.filter(
    (one) => one.prover === prover && isScaledTest(one) && one.target,
  )) {
    const name = `${test.recipe} on each of the harness's runs, fitted on the others`;
    results.push(result(name, await scaledRunTrials(estimator, runs, test), [], test.target));
  }
  const { corrected, scaled } = await levelTrials(estimator, prover, runs);
  const levels = [
    result(`${prover.label}, corrected by the machine's runs of other circuits`, corrected),
    result(`${prover.label}, scaled to the machine's runs of other circuits`, scaled),
  ];
  results.push(
    ...(await blindResults(estimator, runs, prover)),
    ...(await browserResults(estimator, runs, prover)),
    ...levels.filter(({ row }) => row.model),
  );
  return results.map((one) => ({ ...one, prover: prover.id }));
}

/** Nobody has checked a visitor's submission, so it moves no constant, interval or back-test. */
export const withoutSubmissions = (records: BenchRecord[]): BenchRecord[] =>
  records.filter(({ source }) => source.kind !== "submitted");

export async function backtest(all: BenchRecord[], papers: Paper[]): Promise<Result[]> {
  const records = withoutSubmissions(all);
  const both = async (
    name: string,
    trials: (method: Method) => Promise<Trial[]>,
    target?: AccuracyRow["target"],
  ) => result(name, await trials("model"), await trials("paper"), target);
  // The model was made without the harness's records, so they are a test of their own.
  const isLater = ({ source, runtime }: BenchRecord) => isFromHarness(source, runtime);
  const earlier = records.filter((record) => !isLater(record));
  const hiding =
    (how: Hiding, among = earlier) =>
    (method: Method) =>
      hiddenTrials(among, how, method);
  const results = [
    await both("Control points", async (method) => (await controlTrials(earlier, method)).odd, {
      median: 1,
      p90: 3.5,
      worst: 10,
    }),
    await both(
      "Top four sizes of a series hidden",
      hiding({ positions: TOP, withSiblings: true }),
      { median: 4, p90: 16 },
    ),
    await both(
      "Top four sizes hidden, and no other series to inform it",
      hiding({ positions: TOP, withSiblings: false }),
    ),
    await both(
      "Bottom four sizes of a series hidden",
      hiding({ positions: BOTTOM, withSiblings: false }),
    ),
  ];
  const later = records.filter(isLater);
  const tables = "small and fixed-base MSMs, tables and matrices";
  results.push(
    result(`Control points of ${tables}`, await argumentTrials(later), [], { median: 10 }),
    result(
      `Top four sizes hidden, of ${tables}`,
      await hiddenTrials(
        withSeries(later, isBeyondUpstream),
        { positions: TOP, withSiblings: false },
        "model",
      ),
    ),
  );
  const machines = group(
    withSeries(later, (name) => growthOf(name) !== undefined && !isBeyondUpstream(name)).filter(
      ({ series }) => series.length > 0,
    ),
    (record) => machineOf(record).label,
  );
  const fullest = greatest(machines.keys(), (label) => machines.get(label)?.length);
  for (const [label, own] of machines) {
    const where = label === fullest ? "" : `, on ${label}`;
    results.push(
      await both(
        `The harness's control points${where}`,
        async (method) => (await controlTrials(own, method)).odd,
      ),
      await both(
        `Top four sizes of the harness's series hidden${where}`,
        hiding({ positions: TOP, withSiblings: false }, own),
      ),
    );
  }
  const [estimator, runs] = [new Estimator(inMemory(buildDataset(records))), runsIn(records)];
  results.unshift(...(await publishedResults(estimator, runs)));
  results.push(result("An MSM or FFT on another machine's cores", await coresTrials(records)));
  results.push(...givenResults(await givenTrials(records)));
  for (const { test, trials, target } of await protocolTests(estimator, records, papers))
    results.push(result(test, trials, [], target));
  for (const prover of PROVERS)
    results.push(...(await proverResults(estimator, runs, papers, prover)));
  return results.sort((a, b) => Number(!a.row.target) - Number(!b.row.target));
}
