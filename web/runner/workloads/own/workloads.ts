// The proof of a visitor's own circuit. It is not among the run page's workloads, since it needs files.
import { sizeOf } from "../../../core/circuits/shape.ts";
import type { Case, OwnCircuit } from "../../jobs/job.ts";
import { proofCase } from "../../jobs/provers.ts";
import { BY_SNARKJS, BY_TUNED } from "../groth16/workloads.ts";

const SYSTEMS = {
  groth16: { constraintsPerMs: 20, oneSampleFrom: 2 ** 17 },
  plonk: { constraintsPerMs: 1, oneSampleFrom: 2 ** 12 },
};

export function ownProof(own: OwnCircuit, threads: number, isTuned = false): Case {
  const { kind, curve = "bn254" } = own.shape;
  const [system, size] = [kind === "gates" ? "plonk" : "groth16", sizeOf(own.shape)] as const;
  const { constraintsPerMs, oneSampleFrom } = SYSTEMS[system];
  const by = isTuned
    ? { ...BY_TUNED, id: "own/tuned" }
    : { ...BY_SNARKJS, id: `own/${system}`, prover: `snarkjs_${system}`, system, curve };
  const note = "A visitor's own circuit, of which only the shape is known.";
  return proofCase({ ...by, label: `Your circuit in ${by.label}`, note }, threads, {
    statement: "own",
    size,
    size_unit: "constraints",
    own,
    typicalMs: 20 + size / constraintsPerMs,
    // A large proof takes so long that a second one is all that a visitor waits for.
    samples: size < oneSampleFrom ? undefined : 1,
  });
}
