import { BINARY, circuitText, type MerkleCircuit } from "../../../core/circuits/merkle.ts";
import { merkle } from "../../jobs/provers.ts";
import { SEEDED, type Workload } from "../../jobs/workload.ts";

const inCircom = (id: string, tree: MerkleCircuit, name: string) =>
  merkle(id, tree, {
    label: `snarkjs (Groth16): ${circuitText(tree)}`,
    engine: "snarkjs",
    versionOf: "snarkjs",
    prover: "snarkjs_groth16",
    framework: "snarkjs",
    system: "groth16",
    includes: ["key", "witness"],
    note: `${circuitText(tree)}. ${SEEDED}`,
    downloads: [`generated/circom/${name}.zkey`, `generated/circom/${name}.wasm`],
  });

export const SNARKJS: Workload[] = [
  inCircom("merkle/snarkjs", BINARY, "merkle"),
  inCircom("merkle/snarkjs-best", { ...BINARY, arity: 8 }, "merkle-best"),
];
