import { BEST, circuitText, LAST_STEP, WIDE_TABLE_SIZE } from "../../../core/circuits/merkle.ts";
import { type ArithmeticWorkload, arithmetic } from "../../jobs/operations.ts";
import { type MerkleWorkload, merkle } from "../../jobs/provers.ts";
import { bundleOf, parametersOf, SEEDED } from "../../jobs/workload.ts";

const PROVER = {
  engine: "tuned",
  prover: "halo2_kzg_tuned",
  framework: "halo2_axiom_fast_bn254",
  versionOf: "zkgauge-fast-bn254",
  // The multiples of the bases are computed during these.
  warmUps: 2,
};
const PRECOMPUTED =
  "The gates are compiled once, and multiples of the commitment's bases are computed once they have been used often enough.";

/** The steps that we add. */
export const TUNED_STEPS: MerkleWorkload[] = [
  merkle("merkle/tuned", LAST_STEP, {
    ...PROVER,
    label: "Tuned prover",
    typicalMs: 65,
    downloads: [bundleOf("tuned"), parametersOf("kzg", 10)],
    note: `${circuitText(LAST_STEP)}. ${PRECOMPUTED} ${SEEDED}`,
  }),
  merkle(
    "merkle/best",
    { ...BEST, isWide: true },
    {
      ...PROVER,
      typicalMs: 20,
      downloads: [bundleOf("tuned"), parametersOf("kzg", WIDE_TABLE_SIZE)],
      label: "Tuned prover and circuit",
      note: `${circuitText(BEST)}, a level in each row. ${PRECOMPUTED} ${SEEDED}`,
    },
  ),
];

export const TUNED_ARITHMETIC: ArithmeticWorkload[] = arithmetic(
  "tuned",
  { library: "fast_bn254", curves: ["bn254"], versionOf: "zkgauge-fast-bn254" },
  {
    field: {},
    group: {},
    msm: {},
    "msm-g2": {},
    fft: {},
    pairing: { operations: ["pairing"], note: "The pairing is halo2curves'." },
  },
);
