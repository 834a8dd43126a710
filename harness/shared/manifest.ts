// What a program's folder says of it, in its `manifest.ts`.
import type { Included, PhaseName, ProverRun } from "../../web/core/base/types.ts";

/** Go's benchmarks are written for BN254, and compiled for another curve by replacing its paths. */
export interface GoCurve {
  id: string;
  path: string;
  /** The files that it has the operations for, besides the field's. */
  parts: string[];
}

export interface Manifest {
  /** What builds the folder's `src/main.rs`, Go package or `main.ts`. */
  toolchain: "rust" | "go" | "node";
  /** The crate, module or package whose version the record names, if that can be known. `ark-ec@0.4` picks one of several. */
  versionOf?: string;
}

/** Its curves and operations come from its own program. */
export interface LibraryManifest extends Manifest {
  /** Its id in the records, where that is not the folder's name: `arkworks@0.4` for an older version. */
  library?: string;
  /** In Go, there is a program for each. */
  goCurves?: GoCurve[];
  /** In place of `versionOf`, for the curves that have a crate of their own. */
  versionsOn?: Record<string, string>;
  /** The operations that more threads can speed up. */
  parallel: string[];
  notes?: Record<string, string>;
}

/** Its benchmarks are named by the recipes that they test, and are all control points. */
export interface ProtocolManifest extends Manifest {
  /** The library that the recipes are priced on. */
  library: string;
  sizes: number[];
  /** In place of `sizes`, for the recipes that have their own. */
  sizesOf?: Record<string, number[]>;
  /** The recipes that take no size. Each is one point, at size 1. */
  unsized?: string[];
  /** It runs on one thread, whatever is asked for. */
  isSerial?: boolean;
  /** Short steps are sampled in this many rounds, spread over the run, as single operations are. */
  rounds?: number;
}

/** A statement's circuit, and roughly how many constraints or rows one of a size takes. */
export interface Circuit {
  id: string;
  statement: string;
  sizes: number[];
  constraints(size: number): number;
  parameters?: ProverRun["parameters"];
}

/** The rest is in `data/provers/`, under the folder's name. */
export interface ProverManifest extends Manifest {
  curves: string[];
  circuits: Circuit[];
  phases: PhaseName[];
  /** What the time of `prove` includes, where that is more than the prover cannot do without. */
  includes?: Included[];
  /** A program that must be on the PATH. */
  needs?: string;
  /** Paths that go before its other arguments. It throws a `SetupError` where they are missing. */
  data?(): string[];
  isSerial?: boolean;
  note?: string;
}

/** The last line that a phase prints: its times in ns, and what it knows of the run. */
export interface Report extends Partial<Omit<ProverRun, "phases">> {
  samples: number[];
  peak_memory_bytes?: number | null;
  /** gnark's commitments, if the circuit has any. They go into the run's shape. */
  commitments?: number;
}

export const MSMS: string[] = ["msm_G1", "msm_G2", "msm_G1_small", "fixed_msm_G1"];
export const FFTS: string[] = ["fft", "coset_fft", "fft_G1"];
export const SHA2 = "RustCrypto's sha2 crate.";
export const MATRICES: string[] = ["lde", "merkle_commit"];
export const KEYED: PhaseName[] = ["setup", "witness", "prove", "verify"];
export const KEYED_AND_LOADED: PhaseName[] = ["setup", "key_loading", "witness", "prove", "verify"];
