// What passes between the calling thread and the engine, which is usually in a worker.
import type { Refusal } from "../../core/base/types.ts";
import type { Claim } from "../../core/proving/claim.ts";
import type { Signals } from "../../core/proving/signals.ts";
import type { Proved } from "../../core/proving/types.ts";

/** `witness` is a .wtns, and `calculator` is circom's .wasm. */
export type Role = "key" | "witness" | "calculator";

/** A file on its way to the engine. Its buffer is moved there and back, and is never cloned. */
export interface Parcel {
  role: Role;
  name: string;
  size: number;
  /** Whether the buffer starts with the whole file. Otherwise the engine asks for each piece. */
  isWhole: boolean;
  buffer: ArrayBuffer;
}

/** The parcels of `prove` are the key and the witness. Those of `fullProve` are the key and the calculator. */
export type Task =
  { name: "prove" } | { name: "fullProve"; signals: Signals } | { name: "verify"; claim: Claim };

export interface Outcome {
  result: { value: Proved | boolean } | { refusal: Refusal };
  parcels: Parcel[];
  /** What the circuit's `log` statements printed. */
  lines: string[];
  /** Whether the engine must be replaced. */
  hasTrapped: boolean;
}

/** What the engine can ask of the calling thread during a task. */
export interface Caller {
  /** Gives back a buffer that starts with the piece. It is `buffer`, if that has room. */
  read(role: Role, start: number, length: number, buffer: ArrayBuffer): Promise<ArrayBuffer>;
  stopPool(): unknown;
}
