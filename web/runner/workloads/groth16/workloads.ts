import { bundleOf, type Groth16Workload, KEYED, SEEDED } from "../../jobs/workload.ts";

const FILES = KEYED.flatMap(({ statement }) =>
  ["zkey", "wtns"].map((type) => `generated/circom/${statement}.${type}`),
);

type KeyProver = Pick<Groth16Workload, "engine" | "versionOf" | "prover" | "framework">;

/** Those that take snarkjs's Groth16 keys. */
export const BY_SNARKJS: KeyProver = {
  engine: "own",
  versionOf: "snarkjs",
  prover: "snarkjs_groth16",
  framework: "snarkjs",
};
export const BY_TUNED: KeyProver = {
  engine: "groth16",
  versionOf: "zkgauge-fast-bn254",
  prover: "tuned_groth16",
  framework: "fast_bn254",
};

const SHARED = {
  kind: "groth16",
  system: "groth16",
  curve: "bn254",
  isZeroKnowledge: true,
  note: `The witness is given, and snarkjs verifies. ${SEEDED}`,
} as const;

export const GROTH16: Groth16Workload[] = [
  {
    ...SHARED,
    ...BY_SNARKJS,
    id: "groth16/snarkjs",
    label: "snarkjs",
    includes: ["key"],
    downloads: FILES,
  },
  {
    ...SHARED,
    ...BY_TUNED,
    id: "groth16/tuned",
    label: "zkgauge/groth16",
    includes: ["key"],
    downloads: [bundleOf("groth16"), ...FILES],
  },
];
