// The figures of a run that are counted and not measured, as a cost of that run has them.
import { InputError } from "../base/errors.ts";
import { findProver, proverCalled } from "../catalog/provers.ts";
import type { Run } from "../dataset/runs.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { figureOf } from "./figure.ts";
import { measuredFigure } from "./measured.ts";
import { securityBits } from "./security.ts";
import { type Evidence, type OpenSetting, settingOf } from "./setting.ts";

async function proofBytes(evidence: Evidence, setting: OpenSetting): Promise<number | undefined> {
  const priced = await figureOf(evidence, setting, "proof");
  return isRefused(priced) ? undefined : priced.amount.value;
}

/** It asks about the run's statement, as Choose does. A visitor's run may be one that its prover cannot have made. */
async function countFor(
  estimator: Estimator,
  run: Run,
  count: typeof proofBytes,
): Promise<number | undefined> {
  const { curve, machine, statement: id, size } = run;
  const evidence = { estimator, runs: [run] };
  try {
    const question = { curve, machine: machine.id, statement: { id, size } };
    return await count(evidence, settingOf(evidence, proverCalled(run.prover), question));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Gives each run the bytes that a verifier is sent, and its bits of security where a recipe counts them. */
export function withCountedFigures(estimator: Estimator, runs: Run[]): Promise<Run[]> {
  const known = new Map<string, Promise<number | undefined>>();
  const once = (run: Run, count: typeof proofBytes, ...deciders: unknown[]) => {
    const key = JSON.stringify([
      run.prover,
      run.framework_version,
      run.date,
      run.curve,
      ...deciders,
    ]);
    if (!known.has(key)) known.set(key, countFor(estimator, run, count));
    return known.get(key);
  };
  const counted = async (run: Run): Promise<Run> => {
    if (run.failure) return run;
    const { shape, parameters, proof_bytes } = run;
    // Proofs that are recorded in another encoding are Groth16's and PLONK's, of one size for any circuit.
    const commitments = shape && ("commitments" in shape ? shape.commitments : 0);
    const sentBytes =
      measuredFigure(run, "proof")?.value ??
      (proof_bytes ? await once(run, proofBytes, commitments) : undefined);
    const bits =
      !run.security_bits && findProver(run.prover)?.security_recipe
        ? await once(run, securityBits, shape, parameters)
        : undefined;
    return { ...run, sentBytes, security_bits: run.security_bits ?? bits };
  };
  return Promise.all(runs.map(counted));
}
