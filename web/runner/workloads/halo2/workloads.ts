import { BINARY, CIRCUITS, circuitName, STEP_CIRCUITS } from "../../../core/circuits/merkle.ts";
import { type ArithmeticWorkload, arithmetic } from "../../jobs/operations.ts";
import { type MerkleWorkload, merkle } from "../../jobs/provers.ts";
import { bundleOf, parametersOf } from "../../jobs/workload.ts";

/** Aleph Zero's steps, in their order. */
export const STEPS: MerkleWorkload[] = [...STEP_CIRCUITS].map(([id, circuit]) =>
  merkle(id, circuit, {
    downloads: [bundleOf("halo2"), parametersOf("kzg", circuit === BINARY ? 12 : 10)],
  }),
);

/**
 * The explorer's workloads: one for each circuit. They take turns in one worker, since a phone cannot
 * hold a worker for each at once.
 */
export const CELLS: MerkleWorkload[] = CIRCUITS.map(
  (circuit) =>
    STEPS.find(({ id }) => id === circuitName(circuit)) ??
    merkle(circuitName(circuit), circuit, { sharedWorker: "explorer" }),
);

export const HALO2_ARITHMETIC: ArithmeticWorkload[] = arithmetic(
  "halo2",
  { library: "halo2_curves", curves: ["bn254"], versionOf: "halo2curves-axiom" },
  { field: {}, msm: {}, fft: { versionOf: "halo2-axiom" } },
);
