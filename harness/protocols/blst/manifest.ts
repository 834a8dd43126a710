import type { ProtocolManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "blst",
  library: "blstrs",
  sizes: [2, 8, 32, 128],
  unsized: ["bls_sign", "bls_verify"],
  isSerial: true,
  rounds: 3,
} satisfies ProtocolManifest;
