import type { ProverManifest } from "../../shared/manifest.ts";
import snarkjs from "../snarkjs_groth16/manifest.ts";

export default {
  ...snarkjs,
  // The program does not say its version.
  versionOf: undefined,
  includes: ["start", "key"],
  needs: "rapidsnark",
  note: `Only proving is rapidsnark's, and the rest snarkjs's. ${snarkjs.note}`,
} satisfies ProverManifest;
