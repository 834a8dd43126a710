// What the workloads that make proofs have in common.
import { formatSize } from "../../core/base/format.ts";
import type { Included } from "../../core/base/types.ts";
import { circuitText } from "../../core/circuits/merkle.ts";
import type { Case, Listing, Tree } from "./job.ts";
import { SEEDED, threadCounts, type Workload } from "./workload.ts";

export interface Prover extends Listing {
  prover: string;
  framework: string;
  system: string;
  curve: string;
  /** What the time of a proof includes. */
  includes: Included[];
  isZeroKnowledge: boolean;
  isSerial?: boolean;
  note?: string;
}

type Recorded = NonNullable<Case["run"]>;

/** What is proved. The rest of a case follows from its prover. */
type Proof = Pick<Case, "size" | "typicalMs"> &
  Pick<Recorded, "statement" | "size_unit" | "parameters"> &
  Partial<Case>;

export function proofCase(by: Prover, threads: number, proof: Proof): Case {
  const { id, label, section, engine, versionOf, prover, framework, system, curve, includes } = by;
  const { statement, size_unit, parameters, ...rest } = proof;
  return {
    workload: { id, label, section, engine, versionOf },
    ...{ curve, operation: "prove", threads, isSerial: by.isSerial ?? false },
    turn: `${section} ${proof.size}`,
    firstProofs: 1,
    run: {
      ...{ prover, framework, system, statement, size_unit, parameters, includes },
      zero_knowledge: by.isZeroKnowledge,
      note: by.note,
    },
    ...rest,
  };
}

export const PEAK_INCLUDES_KEYS = "The peak memory includes key generation.";

export const treeClaim = (leaves: number): string =>
  `membership in a Merkle tree of ${formatSize(leaves)} leaves`;

export type MerkleWorkload = Workload & { tree: Tree };

type MerkleOptions = Partial<
  Prover & Pick<Workload, "downloads"> & Pick<Case, "typicalMs" | "warmUps" | "sharedWorker">
>;

/** By stock halo2, unless `options` say otherwise. */
export function merkle(id: string, tree: Tree, options: MerkleOptions = {}): MerkleWorkload {
  const { downloads, warmUps, sharedWorker, typicalMs = tree.arity < 6 ? 1600 : 850 } = options;
  const by: Prover = {
    id,
    label: circuitText(tree),
    section: "merkle",
    engine: "halo2",
    versionOf: "halo2-axiom",
    prover: "halo2_kzg",
    framework: "halo2_axiom",
    system: "halo2_kzg",
    curve: "bn254",
    includes: ["witness"],
    isZeroKnowledge: true,
    ...options,
    note: `${PEAK_INCLUDES_KEYS} ${options.note ?? SEEDED}`,
  };
  const size = 2 ** tree.log2Leaves;
  const proof = { statement: "merkle", size, size_unit: "leaves", tree, typicalMs };
  const parameters = { tree: circuitText(tree) };
  // The labels of halo2's workloads name only what sets them apart from each other.
  const label = by.system === "halo2_kzg" ? `halo2: ${by.label}` : by.label;
  return {
    ...{ ...by, tree, downloads },
    cases: (settings) =>
      threadCounts(settings).map((threads) =>
        proofCase(by, threads, { ...proof, parameters, warmUps, sharedWorker }),
      ),
    proofName: () => ({ label, claim: treeClaim(size), at: size, sizeUnit: "leaves" }),
  };
}
