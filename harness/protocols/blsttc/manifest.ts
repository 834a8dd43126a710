import type { ProtocolManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "blsttc",
  library: "blstrs",
  sizes: [3, 11, 67, 171],
  unsized: ["threshold_bls_sign", "threshold_bls_verify_share"],
  isSerial: true,
  rounds: 3,
} satisfies ProtocolManifest;
