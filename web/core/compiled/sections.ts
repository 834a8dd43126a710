// The container of iden3's .r1cs, .zkey and .wtns: a word, a version, and numbered sections in any order.
import { formatBytes, formatCount, plural } from "../base/format.ts";
import { faultIn } from "./source.ts";
import type { ReadOptions, Source } from "./types.ts";

const WINDOW = 2 ** 22;
/** The word, the version and the count of sections; or a section's number and length. */
const HEAD = 12;
const MOST_SECTIONS = 256;

/** Reads one section forwards, through a window. Nothing is read that `has` or `fill` has not promised. */
export class Cursor {
  readonly source: Source;
  readonly #what: string;
  readonly #end: number;
  readonly #onFill: ((position: number) => void) | undefined;
  #window: DataView = new DataView(new ArrayBuffer(0));
  #start: number;
  #at = 0;

  constructor(
    source: Source,
    what: string,
    [start, end]: [number, number],
    onFill?: (position: number) => void,
  ) {
    this.source = source;
    this.#what = what;
    this.#start = start;
    this.#end = end;
    this.#onFill = onFill;
  }

  get left(): number {
    return this.#end - this.#start - this.#at;
  }

  has(bytes: number): boolean {
    return this.#at + bytes <= this.#window.byteLength;
  }

  /** Refuses a count that promises more than the section holds. */
  expect(bytes: number): void {
    if (bytes > this.left)
      throw faultIn(this.source, `it is damaged: its ${this.#what} end before their count does.`);
  }

  /** Refuses a section whose length is not the one that follows from a count, such as "12 wires". */
  expectExactly(bytes: number, count: string): void {
    if (bytes !== this.left)
      throw faultIn(
        this.source,
        `it is damaged: it counts ${count}, so its ${this.#what} should take ${plural(bytes, "byte")}, but they take ${formatCount(this.left)}.`,
      );
  }

  async fill(bytes: number): Promise<void> {
    if (this.has(bytes)) return;
    this.expect(bytes);
    const [start, length] = [this.#start + this.#at, Math.min(WINDOW, this.left)];
    const read = await this.#read(start, length);
    this.#window = new DataView(read.buffer, read.byteOffset, length);
    [this.#start, this.#at] = [start, 0];
    this.#onFill?.(start);
  }

  /** The next bytes, of any length, which the next read may overwrite. */
  async take(bytes: number): Promise<Uint8Array> {
    this.expect(bytes);
    const start = this.#start + this.#at;
    [this.#start, this.#at, this.#window] = [start + bytes, 0, new DataView(new ArrayBuffer(0))];
    return this.#read(start, bytes);
  }

  async #read(start: number, length: number): Promise<Uint8Array> {
    const read = await this.source.read(start, length);
    if (read.length < length) throw faultIn(this.source, "it changed while it was being read.");
    return read;
  }

  skip(bytes: number): void {
    this.#at += bytes;
  }

  u32(): number {
    this.#at += 4;
    return this.#window.getUint32(this.#at - 4, true);
  }

  integer(bytes: number): bigint {
    let value = 0n;
    for (let shift = 0; shift < bytes; shift += 4) value |= BigInt(this.u32()) << BigInt(8 * shift);
    return value;
  }
}

export type Sections = {
  has(number: number): boolean;
  /** `what` names its contents in errors, in the plural. */
  open(number: number, what: string): Cursor;
};

export async function sectionsOf(
  source: Source,
  latestVersion: number,
  { onProgress }: ReadOptions = {},
): Promise<Sections> {
  const cutShort = (needed: number) =>
    faultIn(
      source,
      `it is cut short: it has ${formatBytes(source.size)}, and lacks ${formatBytes(needed - source.size)} or more. Copy or compile it again.`,
    );
  const headAt = async (start: number) => {
    if (start + HEAD > source.size) throw cutShort(start + HEAD);
    const head = new Cursor(source, "sections", [start, start + HEAD]);
    await head.fill(HEAD);
    return [head.u32(), head.u32(), head.u32()] as const;
  };
  const [, version, count] = await headAt(0);
  if (version < 1 || version > latestVersion)
    throw faultIn(
      source,
      `it is of version ${version}, and the latest that zkgauge reads is ${latestVersion}.`,
      "unsupported",
    );
  if (count > MOST_SECTIONS) throw faultIn(source, `it is damaged: it claims ${count} sections.`);
  const found = new Map<number, [number, number]>();
  for (let end = HEAD; found.size < count; ) {
    const [number, low, high] = await headAt(end);
    const start = end + HEAD;
    end = start + low + high * 2 ** 32;
    if (end > source.size) throw cutShort(end);
    if (found.has(number)) throw faultIn(source, `it is damaged: it has section ${number} twice.`);
    found.set(number, [start, end]);
  }
  return {
    has: (number) => found.has(number),
    open(number, what) {
      const span = found.get(number);
      if (!span) throw faultIn(source, `it is damaged: it has no section of ${what}.`);
      const [start, end] = span;
      return new Cursor(source, what, span, (at) => onProgress?.((at - start) / (end - start)));
    },
  };
}
