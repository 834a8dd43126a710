import { type LibraryManifest, SHA2 } from "../../shared/manifest.ts";

const BY_BUCKETS = ["msm_G1", "msm_G2", "msm_G1_small"];

export default {
  toolchain: "rust",
  versionOf: "blstrs",
  parallel: BY_BUCKETS,
  notes: {
    ...Object.fromEntries(BY_BUCKETS.map((id) => [id, "It includes making the points affine."])),
    fixed_msm_G1: "A wNAF table, which saves additions and no doublings.",
    sha256_bytes: SHA2,
  },
} satisfies LibraryManifest;
