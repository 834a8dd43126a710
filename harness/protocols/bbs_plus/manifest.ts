import type { ProtocolManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "bbs_plus",
  library: "arkworks@0.4",
  sizes: [10, 30, 100],
  rounds: 3,
} satisfies ProtocolManifest;
