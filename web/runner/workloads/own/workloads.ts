import type { OwnWorkload } from "../../jobs/workload.ts";
import { BY_SNARKJS, BY_TUNED } from "../groth16/workloads.ts";

/** Not among the run page's, since it needs files. */
export const ownWorkload = (system: "groth16" | "plonk", curve: string): OwnWorkload => ({
  ...BY_SNARKJS,
  kind: "own",
  id: `own/${system}`,
  label: "Your circuit in snarkjs",
  prover: `snarkjs_${system}`,
  system,
  curve,
  includes: ["key"],
  isZeroKnowledge: true,
  note: "A visitor's own circuit, of which only the shape is known.",
});

export const OWN_TUNED: OwnWorkload = {
  ...ownWorkload("groth16", "bn254"),
  ...BY_TUNED,
  id: "own/tuned",
  label: "Your circuit in zkgauge/groth16",
};
