// The figures of a run that are counted and not measured, as a cost of that run has them.
import { findProver } from "../catalog/provers.ts";
import type { Run } from "../dataset/runs.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { figureOf } from "./figure.ts";
import { measuredFigure } from "./measured.ts";
import { questionOf } from "./prediction.ts";
import { securityBits } from "./security.ts";
import { type Evidence, type Setting, settingOf } from "./setting.ts";

async function proofBytes(evidence: Evidence, setting: Setting): Promise<number | undefined> {
  const priced = await figureOf(evidence, setting, "proof");
  return isRefused(priced) ? undefined : priced.amount.value;
}

/** Gives each run the bytes that a verifier is sent, and its bits of security where a recipe counts them. */
export function withCountedFigures(estimator: Estimator, runs: Run[]): Promise<Run[]> {
  const evidence: Evidence = { estimator, runs: [] };
  const known = new Map<string, Promise<number | undefined>>();
  const once = (run: Run, count: typeof proofBytes, ...deciders: unknown[]) => {
    const [prover, question] = [findProver(run.prover), questionOf(run)];
    if (!prover || !question) return undefined;
    const key = JSON.stringify([prover.id, question.version, run.curve, ...deciders]);
    if (!known.has(key)) known.set(key, count(evidence, settingOf(evidence, prover, question)));
    return known.get(key);
  };
  const counted = async (run: Run): Promise<Run> => {
    if (run.failure) return run;
    const { shape, parameters, proof_bytes } = run;
    // Proofs that are recorded in another encoding are Groth16's and PLONK's, of one size for any circuit.
    const commitments = shape && "commitments" in shape && shape.commitments;
    const sentBytes =
      measuredFigure(run, "proof")?.value ??
      (proof_bytes ? await once(run, proofBytes, commitments) : undefined);
    const bits = findProver(run.prover)?.security_recipe
      ? await once(run, securityBits, shape, parameters)
      : undefined;
    return { ...run, sentBytes, security_bits: run.security_bits ?? bits };
  };
  return Promise.all(runs.map(counted));
}
