// A workload is one thing that the run page can measure. It says itself which cases it has, how they
// take turns, what they are called and how they are recorded, so nothing else needs to know its sort.
import type { Case, Listing } from "./job.ts";
import type { Settings } from "./settings.ts";

/** How one proof of a workload is called away from the run page. */
export interface ProofName {
  /** The prover and its circuit, such as "halo2: Tuned prover". */
  label: string;
  /** What is proved, such as "membership in a Merkle tree of 2^36 leaves". */
  claim: string;
  /** The size to chart it at, and what that counts, if it is one of a range. */
  at?: number;
  sizeUnit?: string;
}

export interface Workload extends Listing {
  /** The large files that it downloads, from the repository's root. A number is the bytes of one that a build may lack. */
  downloads?: (string | number)[];
  cases(settings: Settings): Case[];
  /** Absent if it makes no proof. */
  proofName?(size: number): ProofName;
}

export const CURVES = ["bn254", "bls12_381"];

export const SEEDED = "The keys come from a public seed, and are good for benchmarks only.";

export const bundleOf = (engine: string): string =>
  `generated/bundles/${engine}-threaded/index_bg.wasm`;

export const parametersOf = (commitment: "kzg" | "ipa", k: number): string =>
  `generated/parameters/${commitment}-${k}.bin`;

/** What uses one thread, however many there are, runs once, in any worker. */
export const threadCounts = ({ threads }: Pick<Settings, "threads">, isSerial = false): number[] =>
  isSerial ? [Math.min(...threads)] : [...new Set(threads)];
