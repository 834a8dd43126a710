/** As snarkjs writes `proof.json`. */
export interface Groth16Proof {
  pi_a: string[];
  pi_b: string[][];
  pi_c: string[];
  protocol: "groth16";
  curve: "bn128";
}

/** What snarkjs's `groth16.verify` takes, beside the verifying key. */
export interface Proved {
  proof: Groth16Proof;
  publicSignals: string[];
}

/** An integer, or a string of its decimal or `0x` digits. A number must be below 2^53. */
export type Integer = bigint | number | string;

/** A path (in Node), a URL, a `Blob`, bytes, or one of snarkjs's descriptions of a file. */
export type FileLike =
  | string
  | URL
  | Blob
  | ArrayBufferLike
  | ArrayBufferView
  | { type: "mem"; data?: Uint8Array }
  | { type: "file"; fileName: string };

/** The threads that the prover works on. */
export interface Threads {
  count: number;
  /** Why there are fewer than were wanted, or why the only one is the calling thread. */
  reason?: string;
}
