import type { LibraryManifest } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  library: "arkworks@0.4",
  versionOf: "ark-ec@0.4",
  parallel: ["msm_G1", "msm_Gt"],
} satisfies LibraryManifest;
