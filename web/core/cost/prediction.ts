// What `cost` makes of a run's circuit, from the machine's arithmetic alone.
import type { Amount, Cost } from "../base/types.ts";
import { findProver } from "../catalog/provers.ts";
import { versionOfRun } from "../catalog/versions.ts";
import type { Run } from "../dataset/runs.ts";
import type { Estimator } from "../formula/estimator.ts";
import { cost } from "./cost.ts";
import { runtimeOfRun } from "./machines.ts";
import { circuitOf, isCounted } from "./measured.ts";
import type { CircuitQuery } from "./setting.ts";

export interface Prediction {
  run: Run;
  amount: Amount;
  cost: Cost;
}

/** The question that a run answers. Nothing, if its prover or its circuit is not known. */
export function questionOf(run: Run): CircuitQuery | undefined {
  const [prover, circuit] = [findProver(run.prover), circuitOf(run)];
  if (!prover || circuit?.kind !== prover.circuit) return undefined;
  const runtime = runtimeOfRun(prover, run);
  if (!prover.curves.includes(run.curve) || !runtime) return undefined;
  const { curve, threads } = run;
  return {
    prover: prover.id,
    circuit: { ...circuit, curve },
    machine: run.machine.id,
    runtime,
    version: versionOfRun(prover, run).from,
    threads,
  };
}

/** A run is left out where the recipe's time includes less than it does, unless that is a process' start. */
export async function predictions(estimator: Estimator, runs: Run[]): Promise<Prediction[]> {
  const found: Prediction[] = [];
  for (const run of runs.filter(({ shape }) => shape && isCounted(shape))) {
    const question = questionOf(run);
    const includes = run.includes?.filter((part) => part !== "start");
    const priced =
      question && (await cost({ estimator, runs: [] }, { ...question, includes }, ["prove"]));
    if (priced?.prove && priced.prove.basis !== "at_least")
      found.push({ run, amount: priced.prove, cost: priced });
  }
  return found;
}
