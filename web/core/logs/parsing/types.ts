import type { ProverRun } from "../../base/types.ts";

/** A file from a disk, a drop or a paste. It is read only after its size has been checked. */
export interface InputFile {
  /** With `/` between folders. */
  path: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

/** What a benchmark measures, as far as that is known. */
export interface Meaning {
  operation?: string;
  size?: number;
  curve?: string;
  library?: string;
}

/** What the format itself says of a benchmark. A table's rows share one. */
export interface Stated extends Omit<Meaning, "size"> {
  version?: string;
  /** How many calls the time is of. */
  batch?: number;
  /** Whether its sizes are bare numbers, which could be exponents. */
  hasBareSizes?: boolean;
  /** Whether its sizes count the constraints of a circuit, and not the inputs of an operation. */
  isOfCircuit?: boolean;
}

/** One benchmark in a log. */
export interface Entry {
  name: string;
  ns: number;
  stddev?: number;
  samples?: number[];
  /** Half the width of the interval that the tool prints, as a share of the time. */
  noise?: number;
  /** Whether `ns` is to be the median, once the reader has added every sample. */
  isMedianOfSamples?: boolean;
  threads?: number;
  /** What tells apart equal names within a run: a Go package, a Vitest group. */
  scope?: string;
  /** Set where the log holds several runs, or names its machine. */
  run?: string;
  /** Those that it stands under, outermost first. */
  headings?: readonly string[];
  /** How many copies of the benchmark the tool ran at once, if it can run several. */
  copies?: number;
  stated?: Stated;
  statedSize?: number;
  /** Whether it is a phase of one of the log's prover runs. */
  isProverPhase?: boolean;
  file?: string;
}

/** A stretch of a log under one heading, or on one named machine. */
export interface Section {
  /** Outermost first. */
  headings: readonly string[];
  /** The count of `#` in each. */
  levels: readonly number[];
  machine?: string;
}

/** A line of a log, with its number. */
export type Line = { text: string; line: number; section: Section };

export interface Log {
  format: string;
  entries: Entry[];
  provers: ProverRun[];
  /** Lines that look like results and could not be used, with the reason. */
  skipped: string[];
}

/** What only the user can settle. */
export interface ReadOptions {
  /** The unit of a table that names none. */
  unit?: string;
  /** The decimal mark of a table whose numbers could be read either way. */
  decimal?: "." | ",";
  /** What the columns of tables hold, such as `name,size,time:ms,-`. Each string describes one table. */
  columns?: string[];
  /** Whether the same options apply to other files too, so that advice must name its file. */
  isOneOfSeveral?: boolean;
  /** What sizes of at most 32 are, where they could be either. */
  sizes?: "counts" | "exponents";
}

export interface Output {
  /** Returns the entry as it is kept, for a reader that has more samples to add to it. */
  add(entry: Entry): Entry | undefined;
  skip(reason: string): void;
}

/** Console output. Several of these can share a file, among any other text. */
export interface LineFormat {
  name: string;
  /** Every log in this format has one of them somewhere. Other logs are spared the reader. */
  markers: string[];
  /** Other formats are spared very long lines, on which their patterns would be slow. */
  hasLongLines?: boolean;
  /**
   * Returns the function that takes each line in turn, and last an empty one marked as the end. That
   * returns true for a line of the format's own that has no result, so that no table takes it.
   */
  start(output: Output): (line: string, isEnd: boolean) => unknown;
}

export interface JsonFormat {
  name: string;
  /** Adds nothing unless the document is in this format. */
  read(document: unknown, output: Output, path: string): void;
}
