import { FFTS, type GoCurve, type LibraryManifest, MSMS } from "../../shared/manifest.ts";

const CURVE = ["base", "group", "g1", "sha256"];
const WITH_PAIRING = [
  ...CURVE,
  "compressed",
  "fft",
  "lagrange",
  "multilinear",
  "pairing",
  "target",
];
const GO_CURVES: GoCurve[] = [
  { id: "bn254", path: "ecc/bn254", parts: [...WITH_PAIRING, "poseidon2"] },
  { id: "bls12_381", path: "ecc/bls12-381", parts: WITH_PAIRING },
  { id: "bls12_377", path: "ecc/bls12-377", parts: WITH_PAIRING },
  { id: "BW6_761", path: "ecc/bw6-761", parts: WITH_PAIRING },
  { id: "grumpkin", path: "ecc/grumpkin", parts: [...CURVE, "compressed"] },
  { id: "secp256k1", path: "ecc/secp256k1", parts: CURVE },
  { id: "p256", path: "ecc/secp256r1", parts: CURVE },
  { id: "goldilocks", path: "field/goldilocks", parts: ["fft"] },
  { id: "babybear", path: "field/babybear", parts: ["fft"] },
];

export default {
  toolchain: "go",
  versionOf: "github.com/consensys/gnark-crypto",
  parallel: [...MSMS, ...FFTS],
  goCurves: GO_CURVES,
  notes: {
    fft: "The output is in bit-reversed order.",
    coset_fft: "The output is in bit-reversed order.",
    fft_G1: "The inverse FFT, which also multiplies each of the n points by 1/n.",
    sha256_bytes: "Go's crypto/sha256.",
    poseidon2: "Width 3.",
    bind: "It includes a copy of the table.",
  },
} satisfies LibraryManifest;
