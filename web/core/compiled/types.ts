import type { Circuit, Refusal, Shares } from "../base/types.ts";

/** A file from a disk, a drop or a paste, read a piece at a time. */
export interface Source {
  name: string;
  size: number;
  /** The bytes may be overwritten by the next call. */
  read(start: number, length: number): Promise<Uint8Array>;
}

/** A circuit, as one file or text gives it. */
export interface Counted {
  /** What it was read as. */
  format: string;
  circuit: Circuit;
  /** As many as its witness has, where that is known. */
  wires?: number;
  assumptions: string[];
  /** The file does not name its field, so it can go with a file of any field. */
  isCurveAssumed?: boolean;
  /** The file gives so little of the circuit that it is used only when no other file gives more. */
  isLastResort?: boolean;
}

export interface WitnessCounts {
  curve: string;
  wires: number;
  shares: Shares;
}

/** What one file holds. A `calculator` and its `input` make a witness. */
export type Part =
  | ({ role: "r1cs" | "zkey" | "counts" } & Counted)
  | ({ role: "witness" } & WitnessCounts)
  | { role: "calculator" | "input" }
  | { role: "unused"; refusal: Refusal };

/** An installation of Barretenberg, which can count the gates of a Noir program. */
export interface GateCounter {
  /** What messages call it, such as "your project's bb.js". */
  name: string;
  version?: string;
  /** Whether it came with zkgauge, and was not chosen by the user. */
  isBundled?: boolean;
  count(acir: Uint8Array): Promise<number>;
}

export interface ReadOptions {
  /** Finds the installations of Barretenberg. It is called only for a Noir program. */
  gateCounters?(): Promise<GateCounter[]>;
  /** The library's callers give their own function in place of those. */
  countGates?: GateCounter["count"];
  /** From 0 to 1. */
  onProgress?(done: number): void;
}
