import { exponentiations, mimc, sha256 } from "../../shared/circuits.ts";
import { KEYED, type ProverManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "bellman",
  curves: ["bls12_381"],
  circuits: [...exponentiations(), mimc(2), sha256("sha256", 26_000)],
  phases: KEYED,
} satisfies ProverManifest;
