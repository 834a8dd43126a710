import type { ProtocolManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "ed25519-dalek",
  library: "curve25519-dalek",
  sizes: [8, 32, 128, 1024],
  isSerial: true,
  rounds: 3,
} satisfies ProtocolManifest;
