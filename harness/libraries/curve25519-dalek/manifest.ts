import { type LibraryManifest, SHA2 } from "../../shared/manifest.ts";

export default {
  toolchain: "rust",
  versionOf: "curve25519-dalek",
  parallel: [],
  notes: {
    msm_G1: "The variable-time MSM, on ristretto255.",
    mul_double_base_G1: "It takes variable time.",
    sha256_bytes: SHA2,
    sha512_bytes: SHA2,
  },
} satisfies LibraryManifest;
