import { KEYED, keyedAt } from "../../jobs/keys.ts";
import { type Prover, proofCase } from "../../jobs/provers.ts";
import { bundleOf, SEEDED, threadCounts, type Workload } from "../../jobs/workload.ts";

const FILES = KEYED.flatMap(({ statement }) =>
  ["zkey", "wtns"].map((type) => `generated/circom/${statement}.${type}`),
);

const SHARED = {
  section: "groth16",
  system: "groth16",
  curve: "bn254",
  includes: ["key"],
  isZeroKnowledge: true,
  note: `The witness is given, and snarkjs verifies. ${SEEDED}`,
} satisfies Partial<Prover>;

/** The two provers that take snarkjs's Groth16 keys. */
export const BY_SNARKJS: Prover = {
  ...SHARED,
  id: "groth16/snarkjs",
  label: "snarkjs",
  engine: "own",
  versionOf: "snarkjs",
  prover: "snarkjs_groth16",
  framework: "snarkjs",
};
export const BY_TUNED: Prover = {
  ...SHARED,
  id: "groth16/tuned",
  label: "zkgauge/groth16",
  engine: "groth16",
  versionOf: "zkgauge-fast-bn254",
  prover: "tuned_groth16",
  framework: "fast_bn254",
};

const withKeys = (by: Prover, typicalMs: number, downloads: string[]): Workload => ({
  ...by,
  downloads,
  cases: (settings) =>
    KEYED.flatMap(({ label: subject, claim: _, ...proof }) =>
      threadCounts(settings).map((threads) =>
        proofCase(by, threads, { ...proof, subject, typicalMs }),
      ),
    ),
  proofName(size) {
    const { label, claim } = keyedAt(size);
    return { label: `Groth16 by ${by.label}: ${label}`, claim };
  },
});

export const GROTH16: Workload[] = [
  withKeys(BY_SNARKJS, 900, FILES),
  withKeys(BY_TUNED, 170, [bundleOf("groth16"), ...FILES]),
];
