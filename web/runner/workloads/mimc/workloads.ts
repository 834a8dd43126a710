import { plural } from "../../../core/base/format.ts";
import { PEAK_INCLUDES_KEYS, type Prover, proofCase } from "../../jobs/provers.ts";
import { starkParameters } from "../../jobs/stark.ts";
import { SEEDED, threadCounts, type Workload } from "../../jobs/workload.ts";

/** The paper's: a STARK's trace has one row more, and its length is a power of two. */
export const MIMC_ROUNDS = [15, 63, 255, 1023, 4095];

function mimc(own: Omit<Prover, "section" | "engine" | "versionOf" | "includes">): Workload {
  const by: Prover = {
    ...own,
    section: "mimc",
    engine: "mimc",
    versionOf: own.framework,
    includes: ["witness"],
    note: `${PEAK_INCLUDES_KEYS} ${own.note}`,
  };
  const isStark = by.system === "stark";
  return {
    ...by,
    cases: (settings) =>
      MIMC_ROUNDS.filter((size) => size <= settings.rounds).flatMap((size) =>
        threadCounts(settings, by.isSerial).map((threads) =>
          proofCase(by, threads, {
            statement: "mimc",
            size,
            size_unit: "rounds",
            subject: plural(size, "round"),
            typicalMs: 40 + size / (isStark ? 40 : 1),
            ...(isStark && { stark: settings, parameters: starkParameters(settings) }),
          }),
        ),
      ),
    proofName: (size) => ({
      label: `MiMC, ${by.label}`,
      claim: `a MiMC preimage of ${plural(size, "round")}`,
      at: size,
      sizeUnit: "rounds",
    }),
  };
}

export const MIMC: Workload[] = [
  mimc({
    id: "mimc/groth16",
    label: "bellman (Groth16)",
    prover: "bellman_groth16",
    framework: "bellman",
    isZeroKnowledge: true,
    system: "groth16",
    curve: "bls12_381",
    note: SEEDED,
  }),
  mimc({
    id: "mimc/bulletproofs",
    label: "Bulletproofs",
    prover: "bulletproofs",
    framework: "bulletproofs",
    isZeroKnowledge: true,
    system: "bulletproofs",
    curve: "curve25519",
    isSerial: true,
    note: "The proof includes the two commitments to the preimage.",
  }),
  mimc({
    id: "mimc/stark",
    label: "Winterfell (STARK)",
    prover: "winterfell",
    framework: "winterfell",
    isZeroKnowledge: false,
    system: "stark",
    curve: "f128",
    note: "The proof is not zero-knowledge.",
  }),
];
