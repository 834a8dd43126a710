// Reading lines at one size, where they were not all measured at the same sizes.
import { ascending, descending, group, least, mode, sort } from "d3-array";
import type { Datum } from "../chart/types.ts";

/** Benchmarks stay a little under a power of two, to leave a prover room for rows of its own. */
const NEAR = 0.03;

function nominalSize(size: number): number {
  const power = 2 ** Math.ceil(Math.log2(size));
  return size >= (1 - NEAR) * power ? power : size;
}

/** Ascending. Sizes that are just under one power of two count as the commonest of them. */
export function sizesIn(data: Pick<Datum, "x">[]): number[] {
  const sizes = data.flatMap(({ x }) => x ?? []);
  return sort([...group(sizes, nominalSize).values()].map((alike) => mode(alike)));
}

/**
 * A line's point at a size. Between two points it is read off the line as a logarithmic chart draws
 * it, and is an estimate that may lie anywhere between the two. Past its ends there is nothing.
 */
export function pointAt(line: Datum[], size: number): Datum | undefined {
  const alike = line.filter(({ x }) => x && nominalSize(x) === nominalSize(size));
  if (alike.length > 0) return least(alike, ({ x = 0 }) => Math.abs(x - size));
  const before = line.findLast(({ x = Infinity }) => x < size);
  const after = line.find(({ x = 0 }) => x > size);
  if (!before?.value || !after?.value || !before.x || !after.x) return undefined;
  const share = Math.log(size / before.x) / Math.log(after.x / before.x);
  const ends = [before, after].flatMap(({ value = 0, low = value, high = value }) => [low, high]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const value = before.value * (after.value / before.value) ** share;
  // A figure that is the same on both sides, such as the size of a Groth16 proof, needs no estimate.
  if (before.low === before.high && before.low === after.low && low === high && before.low)
    return { ...after, x: size };
  return { ...after, x: size, value, low, high, estimate: after.estimate ?? "interpolated" };
}

/** Each series' points, by ascending size. */
export const linesIn = (data: Datum[]): Datum[][] =>
  [...group(data, ({ series }) => series).values()].map((line) =>
    line.toSorted((a, b) => ascending(a.x, b.x)),
  );

/** The figures that the lines have at a size. */
export const figuresAt = (lines: Datum[][], size: number): Datum[] =>
  lines.flatMap((line) => pointAt(line, size) ?? []).filter(({ value }) => value !== undefined);

/**
 * The size to compare lines at: the one that the most have, and then the largest. It is in the upper
 * half of what two lines reach, since small sizes mostly show fixed costs.
 */
export function usefulSize(lines: Datum[][]): number | undefined {
  const sizes = sizesIn(lines.flat()).map((size) => {
    const figures = figuresAt(lines, size);
    const measured = figures.filter(({ estimate }) => !estimate).length;
    return { size, count: figures.length, measured };
  });
  const shared = sizes.filter(({ count }) => count > 1);
  const pool = shared.length > 0 ? shared : sizes;
  const middle = Math.sqrt((pool[0]?.size ?? 0) * (pool.at(-1)?.size ?? 0));
  return least(
    pool.filter(({ size }) => size >= middle),
    (a, b) =>
      descending(a.count, b.count) ||
      descending(a.measured, b.measured) ||
      descending(a.size, b.size),
  )?.size;
}
