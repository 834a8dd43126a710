// Back-tests on the runs that other projects published, each circuit left out of all that predicts it.
import { group } from "d3-array";
import type { Figure } from "../../../web/core/base/types.ts";
import { PROVERS } from "../../../web/core/catalog/provers.ts";
import { versionOfRun } from "../../../web/core/catalog/versions.ts";
import { scaleOf } from "../../../web/core/cost/scaled.ts";
import { type Evidence, settingOf } from "../../../web/core/cost/setting.ts";
import type { Run } from "../../../web/core/dataset/runs.ts";
import type { Estimator } from "../../../web/core/formula/estimator.ts";
import { type Case, casesOf, circuitKey, RECIPE_TESTS, testCases } from "./cases.ts";
import { heldOutTrials, trialOf, trialsWith } from "./fit.ts";
import { scaledFitter } from "./scaled.ts";
import type { Trial } from "./trial.ts";

export interface ScaledTrial extends Trial {
  /** What its interval is a multiple of. */
  deviation: number;
  isBorrowed: boolean;
}

const publishedCases = (runs: Run[], figure: Figure) =>
  PROVERS.flatMap((prover) =>
    casesOf(
      prover,
      runs.filter(({ kind }) => kind === "published"),
      figure,
    ),
  ).map((one): Case => ({ ...one, label: `${one.prover.id} ${one.label}` }));

async function scaledTrials(evidence: Evidence, one: Case): Promise<ScaledTrial[]> {
  const scale = await scaleOf(evidence, settingOf(evidence, one.prover, one.question));
  const trials = scale ? await trialOf(evidence, one) : [];
  return trials.map((trial) => ({
    ...trial,
    deviation: scale?.deviation as number,
    isBorrowed: scale?.own.length === 0,
  }));
}

/** A run has no trial where nothing is left on its machine, or of its prover's build. */
export async function provingTrials(
  estimator: Estimator,
  all: Run[],
): Promise<{ own: ScaledTrial[]; borrowed: ScaledTrial[] }> {
  const fit = await scaledFitter(estimator, all);
  const without = (isOut: (run: Run) => boolean): Evidence => {
    const isUsed = (run: Run) => !isOut(run);
    return {
      estimator,
      runs: all.filter(isUsed),
      ...fit(isUsed),
    };
  };
  const trials = { own: [] as ScaledTrial[], borrowed: [] as ScaledTrial[] };
  for (const [fold, cases] of group(publishedCases(all, "prove"), (one) => one.fold)) {
    const isCircuit = (run: Run) => circuitKey(run) === fold;
    const evidence = without(isCircuit);
    for (const one of cases) {
      const hardware = one.run?.machine.hardware.id;
      const isHere = (run: Run) => run.machine.hardware.id === hardware;
      trials.own.push(...(await scaledTrials(evidence, one)));
      if (!evidence.runs.some((run) => isHere(run) && run.prover !== one.prover.id)) continue;
      const rest = without(
        (run) => isCircuit(run) || (isHere(run) && run.prover === one.prover.id),
      );
      trials.borrowed.push(...(await scaledTrials(rest, one)));
    }
  }
  return trials;
}

/** For a figure that is no time. A recipe that is fitted on other runs than published ones is taken as it is. */
export async function sizeTrials(
  estimator: Estimator,
  runs: Run[],
  figure: Figure,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  const recipeOf = ({ prover, run }: Case) => versionOfRun(prover, run as Run).recipes[figure];
  for (const [recipe, cases] of group(publishedCases(runs, figure), recipeOf)) {
    const test = RECIPE_TESTS.find((one) => one.recipe === recipe && one.on === "published");
    trials.push(
      ...(await (test
        ? heldOutTrials(estimator, test.constants, testCases(runs, test), cases)
        : trialsWith(estimator, cases))),
    );
  }
  return trials;
}
