// circom's witnesses. Only the shares of their values are kept.
import type { Shares } from "../base/types.ts";
import { type Field, fieldAt } from "./fields.ts";
import { type Cursor, sectionsOf } from "./sections.ts";
import { faultIn } from "./source.ts";
import type { ReadOptions, Source, WitnessCounts } from "./types.ts";

const [HEADER, VALUES] = [1, 2];
/** An MSM's first window. */
const SMALL_BELOW = 2 ** 16;

export async function openWtns(
  source: Source,
  options?: ReadOptions,
): Promise<{ field: Field; wires: number; body: Cursor }> {
  const sections = await sectionsOf(source, 2, options);
  const header = sections.open(HEADER, "header's fields");
  const field = await fieldAt(header);
  await header.fill(4);
  const [wires, body] = [header.u32(), sections.open(VALUES, "values")];
  if (wires === 0 || body.left !== wires * field.bytes)
    throw faultIn(source, `it is damaged: it does not hold the ${wires} values that it counts.`);
  return { field, wires, body };
}

/** A .wtns whose values are all 0, and a view of those values. `prime` is little-endian. */
export function emptyWtns(
  prime: Uint8Array,
  wires: number,
): { file: Uint8Array; values: Uint32Array } {
  const [version, sections, size] = [2, 2, prime.length];
  const primeWords = new Uint32Array(Uint8Array.from(prime).buffer);
  const header = [HEADER, size + 8, 0, size, ...primeWords, wires];
  const words = [version, sections, ...header, VALUES, wires * size, 0];
  const valuesStart = 4 * (1 + words.length);
  const file = new Uint8Array(valuesStart + wires * size);
  file.set(new TextEncoder().encode("wtns"));
  new Uint32Array(file.buffer, 4).set(words);
  return { file, values: new Uint32Array(file.buffer, valuesStart) };
}

/** In whole percent, since they go into links and records, which must not give the witness away. */
export function sharesOf(zero: number, small: number): Shares {
  const [zeros, notFull] = [Math.round(100 * zero), Math.round(100 * (zero + small))];
  return { zero: zeros / 100, small: (notFull - zeros) / 100, full: (100 - notFull) / 100 };
}

export async function readWtns(source: Source, options: ReadOptions = {}): Promise<WitnessCounts> {
  const { field, wires, body } = await openWtns(source, options);
  let [zeros, smalls] = [0, 0];
  for (let wire = 0; wire < wires; wire++) {
    if (!body.has(field.bytes)) await body.fill(field.bytes);
    const low = body.u32();
    let high = 0;
    for (let at = 4; at < field.bytes; at += 4) high |= body.u32();
    if (high === 0 && low === 0) zeros++;
    else if (high === 0 && low < SMALL_BELOW) smalls++;
  }
  return { curve: field.curve, wires, shares: sharesOf(zeros / wires, smalls / wires) };
}

export async function valuesOf(source: Source, wires: number[]): Promise<Map<number, bigint>> {
  const { field, body } = await openWtns(source);
  const values = new Map<number, bigint>();
  let next = 0;
  for (const wire of Uint32Array.from(new Set(wires)).sort()) {
    body.skip((wire - next) * field.bytes);
    await body.fill(field.bytes);
    values.set(wire, body.integer(field.bytes));
    next = wire + 1;
  }
  return values;
}
