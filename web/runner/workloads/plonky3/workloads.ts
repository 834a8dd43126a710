import { circuitText, type MerkleCircuit } from "../../../core/circuits/merkle.ts";
import { merkle } from "../../jobs/provers.ts";
import { bundleOf, type Workload } from "../../jobs/workload.ts";

export const TREE: MerkleCircuit = { hash: "poseidon2", arity: 2, alpha: 7, log2Leaves: 36 };

export const PLONKY3: Workload[] = [
  merkle("merkle/plonky3", TREE, {
    label: `Plonky3: ${circuitText(TREE)}`,
    typicalMs: 60,
    engine: "plonky3",
    versionOf: "p3-uni-stark",
    prover: "plonky3",
    framework: "plonky3",
    system: "stark",
    curve: "babybear",
    note: "A node is eight elements of BabyBear. The commitments are hiding.",
    downloads: [bundleOf("plonky3")],
  }),
];
