// Reads one file, by what it starts with and not by its name. docs/circuits.md has the formats.
import { refusalOf } from "../base/errors.ts";
import { formatBytes } from "../base/format.ts";
import { HEAD_LENGTH, otherBinary } from "./others.ts";
import { readR1cs } from "./r1cs.ts";
import { faultIn, firstWord } from "./source.ts";
import { readText } from "./text.ts";
import type { Part, ReadOptions, Source } from "./types.ts";
import { readWtns } from "./wtns.ts";
import { readZkey } from "./zkey.ts";

export const MOST_BYTES = { binary: 16e9, text: 100e6 };

type Reader = (source: Source, options: ReadOptions) => Promise<Part>;

const BINARY = new Map<string, Reader>([
  ["r1cs", async (...given) => ({ role: "r1cs", ...(await readR1cs(...given)) })],
  ["zkey", async (...given) => ({ role: "zkey", ...(await readZkey(...given)) })],
  ["wtns", async (...given) => ({ role: "witness", ...(await readWtns(...given)) })],
  ["\0asm", async () => ({ role: "calculator" })],
]);

export async function readPart(source: Source, options: ReadOptions = {}): Promise<Part> {
  const reader = BINARY.get(await firstWord(source));
  const other =
    !reader && otherBinary(source, await source.read(0, Math.min(source.size, HEAD_LENGTH)));
  if (other) throw other;
  const most = reader ? MOST_BYTES.binary : MOST_BYTES.text;
  if (source.size > most)
    throw faultIn(
      source,
      `it is ${formatBytes(source.size - most)} over the limit of ${formatBytes(most)} for ${reader ? "a circuit's files" : "a file that is not an .r1cs, a .zkey or a .wtns"}.`,
      "limit",
    );
  return (reader ?? readText)(source, options);
}

/**
 * A file that cannot be read is set aside, so that the others still can be. A damaged witness is
 * refused, since the circuit would be priced differently without it.
 */
export async function readOrSetAside(source: Source, options: ReadOptions = {}): Promise<Part> {
  let isWitness = false;
  try {
    isWitness = (await firstWord(source)) === "wtns";
    return await readPart(source, options);
  } catch (error) {
    if (isWitness) throw error;
    return { role: "unused", refusal: refusalOf(error) };
  }
}

const BINARY_NAMES = new Map([
  ["r1cs", "a compiled circuit (.r1cs)"],
  ["zkey", "a proving key (.zkey)"],
  ["wtns", "a witness (.wtns)"],
]);

/** What a file is, if `zkgauge cost` reads it. Other commands say so when they refuse such a file. */
export async function whatCostReads(source: Source): Promise<string | undefined> {
  const binary = BINARY_NAMES.get(await firstWord(source));
  if (binary) return binary;
  // Only the format is wanted, so a Noir program's gates are not counted.
  const part = await readOrSetAside(source, { countGates: async () => 1 });
  // A bare number may be anything, so it is not called a size.
  return "format" in part && !part.isLastResort ? part.format : undefined;
}
