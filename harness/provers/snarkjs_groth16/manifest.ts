import { exponentiations, mimc, sha256 } from "../../shared/circuits.ts";
import { KEYED, type ProverManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "node",
  versionOf: "snarkjs",
  curves: ["bn254"],
  circuits: [...exponentiations(), mimc(2), sha256("sha256", 30_000)],
  phases: ["compile", ...KEYED],
  note: "Set-up is from prepared powers of tau. The proof is JSON.",
} satisfies ProverManifest;
