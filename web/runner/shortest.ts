// The least that a device must run to price one circuit, or one formula.
import { InputError } from "../core/base/errors.ts";
import type { Circuit } from "../core/base/types.ts";
import { curveLabel, operationIn } from "../core/catalog/catalog.ts";
import { sizeOf } from "../core/circuits/shape.ts";
import type { Case } from "./jobs/job.ts";
import type { Settings } from "./jobs/settings.ts";
import { CURVES } from "./jobs/workload.ts";
import { plan, presets } from "./plan.ts";
import { ARITHMETIC } from "./workloads/index.ts";
import { TUNED_ARITHMETIC } from "./workloads/tuned/workloads.ts";

export const SHORT_SAMPLES = 3;
/** Larger ones would keep a phone busy for minutes. */
const LARGEST = 15;
/** Enough for the estimator to extrapolate from. */
const SIZES = 3;
/** A verifier takes three. */
const MOST_PAIRINGS = 4;

/** Whether fast-bn254's prover takes it, beside snarkjs. */
export const suitsTuned = ({ kind, curve = "bn254" }: Circuit): boolean =>
  kind === "r1cs" && curve === "bn254";

function settingsFor(circuit: Circuit): Partial<Settings> {
  const { kind, curve = "bn254" } = circuit;
  // A STARK's field has no benchmark in a browser, so its runs set the scale.
  if (kind === "air") return { only: ["mimc/stark"] };
  // Nor has Barretenberg's arithmetic.
  if (kind === "gates" && circuit.system === "ultrahonk") return { only: ["merkle/ultrahonk"] };
  if (!(kind === "plonkish" ? ["bn254"] : CURVES).includes(curve))
    throw new InputError(
      "unsupported",
      `No benchmark here prices it on ${curveLabel(curve)} in a browser.`,
    );
  const families = {
    r1cs: ["field", "msm", "msm-g2", "fft", "pairing"],
    gates: ["field", "msm", "fft"],
    plonkish: ["field", "msm", "fft"],
  }[kind];
  const engine = kind === "plonkish" ? "halo2" : "ffjavascript";
  const max = Math.min(Math.max(Math.ceil(Math.log2(sizeOf(circuit) + 2)), 8), LARGEST);
  return {
    only: [
      ...families.map((family) => `${family}/${engine}`),
      ...(suitsTuned(circuit) ? TUNED_ARITHMETIC.map(({ id }) => id) : []),
    ],
    curves: [curve],
    min: max - SIZES + 1,
    max,
  };
}

export function shortestPlan(circuit: Circuit, threads: number): Case[][] {
  return plan({ ...presets(threads).Default, ...settingsFor(circuit) }).filter(([first]) => {
    const { operation, size } = first as Case;
    return operation !== "msm_Gt" || size <= MOST_PAIRINGS;
  });
}

/** What nearly every formula of a prover uses. */
const COMMON_OPERATIONS = ["mul_ff", "mul_G1", "msm_G1", "msm_G2", "fft", "pairing"];

/**
 * The workloads that give a formula an operation that this device lacks, or none if no library here has it.
 * A refusal names only the first such operation, so the common ones come with it, all from one library.
 */
export function workloadsFor(operation: string, curve: string): string[] {
  const measuring = (wanted: string[]) =>
    ARITHMETIC.filter(
      ({ operations, curves }) =>
        curves.includes(curve) && operations.some((one) => wanted.includes(operationIn(one))),
    );
  const library = measuring([operation])[0]?.library;
  const all = measuring([operation, ...COMMON_OPERATIONS]);
  return all.flatMap((workload) => (workload.library === library ? workload.id : []));
}
