import { BINARY, CIRCUITS, circuitName, STEP_CIRCUITS } from "../../../core/circuits/merkle.ts";
import {
  arithmetic,
  bundleOf,
  type MerkleWorkload,
  merkle,
  parametersOf,
  type Workload,
} from "../../jobs/workload.ts";

/** Aleph Zero's steps, in their order. */
export const STEPS: MerkleWorkload[] = [...STEP_CIRCUITS].map(([id, circuit]) =>
  merkle(id, circuit, {
    downloads: [bundleOf("halo2"), parametersOf("kzg", circuit === BINARY ? 12 : 10)],
  }),
);

/** The explorer's workloads: one for each circuit. */
export const CELLS: MerkleWorkload[] = CIRCUITS.map(
  (circuit) =>
    STEPS.find(({ id }) => id === circuitName(circuit)) ?? merkle(circuitName(circuit), circuit),
);

export const HALO2: Workload[] = [
  ...STEPS,
  ...arithmetic(
    "halo2",
    { library: "halo2_curves", curves: ["bn254"], versionOf: "halo2curves-axiom" },
    { field: {}, msm: {}, fft: { versionOf: "halo2-axiom" } },
  ),
];
