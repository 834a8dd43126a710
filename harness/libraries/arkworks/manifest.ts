import { ARK_SUMCHECK } from "../../../web/runner/workloads/arkworks/workloads.ts";
import { FFTS, type LibraryManifest, MATRICES, MSMS, SHA2 } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "ark-ec",
  parallel: [...MSMS, ...MATRICES, ...FFTS, "batch_invert", "msm_Gt", "sumcheck"],
  notes: {
    sumcheck: ARK_SUMCHECK,
    lde: "Each column is an inverse FFT and an FFT on a coset.",
    sha256_bytes: SHA2,
  },
} satisfies LibraryManifest;
