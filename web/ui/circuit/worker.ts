// Reads a circuit's files, off the page's thread.
import { expose } from "comlink";
import { refusalOf } from "../../core/base/errors.ts";
import { countWithBbJs } from "../../core/compiled/barretenberg.ts";
import { combined, type Reading, withAdded } from "../../core/compiled/combine.ts";
import { readOrSetAside } from "../../core/compiled/read.ts";
import { blobSource } from "../../core/compiled/source.ts";
import type { GateCounter, Part } from "../../core/compiled/types.ts";
import { BUNDLED } from "../../core/compiled/versions.ts";

export interface Picked {
  name: string;
  blob: Blob;
}

export type Kept = Picked & Part;

export interface Files {
  kept: Kept[];
  /** Absent until one of them is a circuit, which `waiting` then says. */
  reading?: Reading;
  waiting?: string;
}

/** bb.js is 4 MB, so it loads only for a Noir program that it may be able to count. */
const gateCounters = async (): Promise<GateCounter[]> => [
  {
    name: "bb.js",
    version: BUNDLED.barretenberg,
    isBundled: true,
    count: async (acir) => countWithBbJs(await import("@aztec/bb.js"), acir),
  },
];

const withSource = <P extends Picked>(file: P) => ({
  ...file,
  source: blobSource(file.name, file.blob),
});

async function read(
  before: Kept[],
  picked: Picked[],
  onProgress: (name: string, done: number) => void,
): Promise<Files> {
  const fresh = [];
  for (const file of picked.map(withSource)) {
    const options = { gateCounters, onProgress: (done: number) => onProgress(file.name, done) };
    fresh.push({ ...file, ...(await readOrSetAside(file.source, options)) });
  }
  const held = await withAdded(before.map(withSource), fresh);
  const kept = held.map(({ source: _, ...file }) => file as Kept);
  try {
    return { kept, reading: await combined(held) };
  } catch (error) {
    if (refusalOf(error).kind !== "empty") throw error;
    return { kept, waiting: refusalOf(error).message };
  }
}

export type Read = typeof read;

expose(read);
