import type { Circuit, PhaseName, ProverRun, Series, Shares } from "../../core/base/types.ts";
import type { MerkleCircuit } from "../../core/circuits/merkle.ts";
import type { StarkParameters } from "./stark.ts";

/** The page lists workloads, and shows their results, under these. */
export type Section = "merkle" | "groth16" | "mimc" | "arithmetic";

/** What names a workload. */
export interface Listing {
  id: string;
  label: string;
  section: Section;
  /** Its folder in `workloads/`. */
  engine: string;
  /** The crate or package whose version the record names. */
  versionOf: string;
}

export interface Tree extends MerkleCircuit {
  /** A row for each level, not for each round. */
  isWide?: boolean;
}

/** A visitor's files. Only the shape goes into a record. */
export interface OwnCircuit {
  shape: Circuit;
  key: Blob;
  witness: Blob | { calculator: Blob; input: Blob };
}

/** One workload at one size. It is plain data, since it goes to a worker and into the tab's journal. */
export interface Case {
  workload: Listing;
  curve: string;
  /** An operation's id, or `prove`. */
  operation: string;
  size: number;
  threads: number;
  /** Whether it uses one thread, however many there are. */
  isSerial: boolean;
  /** What tells it from the workload's other cases, such as "255 rounds". */
  subject?: string;
  /** Cases with the same turn are compared, and so are sampled in turns. */
  turn: string;
  /** Cases with the same name here take their samples in one worker. Any other has a worker to itself. */
  sharedWorker?: string;
  /** How many fresh workers are each timed up to their first proof. */
  firstProofs: number;
  /** The proofs after the first that are not yet warm, and are not timed. */
  warmUps?: number;
  /** In place of the run's. */
  samples?: number;
  /** In place of that, once a first proof of the run has been slow. With 0 it is then left out. */
  samplesIfSlow?: number;
  /** Roughly how long a sample takes on two cores. Only the progress bar and the time left use it. */
  typicalMs: number;
  /** What a record says of it besides its times. It is either a point of a series or a prover's run. */
  series?: Pick<Series, "library" | "note">;
  run?: Pick<ProverRun, "framework" | "system" | "size_unit" | "parameters" | "note"> &
    Required<Pick<ProverRun, "prover" | "statement" | "includes" | "zero_knowledge">>;
  /** What its engine needs to know. */
  tree?: Tree;
  stark?: StarkParameters;
  own?: OwnCircuit;
}

/**
 * Nanoseconds, for each phase that was timed. `first` is a proof by code that is not yet warm, and
 * `ready` all that its worker did before it, set-up included, but for downloads.
 */
export type Timings = Partial<Record<PhaseName | "ready" | "first" | "run", number>>;

/** What is known of a proof besides its time. */
export interface Facts {
  /** Rows in use, or R1CS constraints. */
  rows?: number;
  k?: number;
  /** Before `k` grows. */
  rowsLeft?: number;
  /** Advice columns. */
  columns?: number;
  degree?: number;
  proofBytes?: number;
  keyBytes?: number;
  /** The WASM memory's size, after key generation and every proof. */
  memoryBytes?: number;
  conjecturedBits?: number;
  provenBits?: number;
  /** Of a witness that the worker calculated. */
  shares?: Shares;
  /** What the engine itself says of the run, such as its shape and security. */
  stated?: Partial<ProverRun>;
}

/** A case inside a worker, with its inputs ready. */
export interface Job {
  /** What is timed only once. */
  setup: Timings;
  warmUp(): Promise<Timings>;
  /** Throws if the answer is wrong. */
  sample(): Promise<Timings>;
  /** Frees the job. */
  finish(): Facts | Promise<Facts>;
}

/** A library, loaded into a worker with its threads. */
export interface Engine {
  /** As many as really started. */
  threads: number;
  prepare(one: Case): Job | Promise<Job>;
}
