import { circuitText, type MerkleCircuit } from "../../../core/circuits/merkle.ts";
import { POINT_BYTES, SERVED_POINTS } from "../../../core/site/reference-string.ts";
import { merkle } from "../../jobs/provers.ts";
import type { Workload } from "../../jobs/workload.ts";

/** Barretenberg has gates for Poseidon2 of width 4. */
export const TREE: MerkleCircuit = { hash: "poseidon2", arity: 3, alpha: 5, log2Leaves: 36 };

export const ULTRAHONK: Workload[] = [
  merkle("merkle/ultrahonk", TREE, {
    label: `Noir and UltraHonk: ${circuitText(TREE)}`,
    engine: "ultrahonk",
    versionOf: "@aztec/bb.js",
    prover: "barretenberg_ultrahonk_zk",
    framework: "barretenberg_zk",
    system: "ultrahonk",
    note: "Set-up makes the verifying key. The memory is Barretenberg's, without Noir's.",
    downloads: [
      "node_modules/@aztec/bb.js/dest/browser/barretenberg_wasm/fetch_code/browser/barretenberg-threads.js",
      "node_modules/@noir-lang/acvm_js/web/acvm_js_bg.wasm",
      "node_modules/@noir-lang/noirc_abi/web/noirc_abi_wasm_bg.wasm",
      SERVED_POINTS * POINT_BYTES,
    ],
  }),
];
