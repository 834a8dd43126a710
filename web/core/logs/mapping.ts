// From benchmark names to operations: the user's rules first, then the known names.
import { greatest, group, least } from "d3-array";
import { findCurve, isSized } from "../catalog/catalog.ts";
import { curveIn } from "./names/curves.ts";
import { circumstances, nameReader } from "./names/known.ts";
import type { Known } from "./names/libraries.ts";
import { LOGGED_OPERATIONS } from "./names/operations.ts";
import type { Entry, ReadOptions } from "./parsing/types.ts";
import { compile, type Rule, type Ruled } from "./rules.ts";

export interface Mapped extends Ruled {
  entry: Entry;
  /** Whether it has no operation because its size could be an exponent. */
  isSizeInDoubt?: boolean;
}

type Sizes = ReadOptions["sizes"];

/** No one runs an FFT or MSM of 2^33, and few stop at 32 elements. */
const LARGEST_LOGARITHM = 32;
const SIZES_ADVICE = "say which with --sizes counts or --sizes exponents";
const MAY_BE_LOGARITHMIC = new Set(
  LOGGED_OPERATIONS.filter(({ growth }) => ["msm", "fft", "table"].includes(growth)).map(
    ({ id }) => id,
  ),
);
/** gnark-crypto's widths stop short of the field's by up to this. */
const NEARLY_FULL_BITS = 16;
const USUAL_SCALAR_BITS = 256;

function leaveOut(mapped: Mapped, reason: string): void {
  [mapped.operation, mapped.reason] = [undefined, reason];
}

/** Why an entry's time is not that of one call of the operation, if it is not. */
function faultOf({ copies = 1, stated }: Entry, found: Ruled): string | undefined {
  const { operation, size, batch, reason = "not a known operation" } = found;
  if (!operation) return reason;
  if (copies > 1)
    return `it is ${copies} copies of the benchmark at once, not one on ${copies} threads`;
  if ((stated?.batch ?? 1) !== 1 && !batch)
    return `it is a batch of ${stated?.batch}: map it as ${operation}/batch for the time of one`;
  if (!isSized(operation))
    return (size ?? 1) === 1
      ? undefined
      : `${operation} is timed singly, but the name has a size: if that is a batch, map it as ${operation}/n`;
  if (size === undefined) return `${operation} needs a size: map it as ${operation}(ITS SIZE)`;
  return size >= 1 && Number.isSafeInteger(size) ? undefined : `${size} is not a possible size`;
}

/** From one exponent to the next, a time would nearly double. */
function growsAsCounts(series: Mapped[]): boolean {
  const [first, last] = [least, greatest].map((pick) => pick(series, ({ size }: Mapped) => size));
  const doublings = (last?.size ?? 0) - (first?.size ?? 0);
  return (
    doublings >= 8 && Math.log2(Number(last?.entry.ns) / Number(first?.entry.ns)) < doublings / 2
  );
}

/** `fft/10, fft/12` are surely exponents, and `msm/16` may be one. */
function settleExponents(guessed: Mapped[], answer: Sizes): void {
  const keyOf = ({ entry, curve, operation }: Mapped) => `${entry.file} ${curve} ${operation}`;
  const small = [...group(answer === "counts" ? [] : guessed, keyOf).values()].filter((series) =>
    series.every(({ size = 0 }) => size <= LARGEST_LOGARITHM),
  );
  const doubted = small.filter((series) => {
    const arePowers = series.every(({ size = 0 }) => Number.isInteger(Math.log2(size)));
    return !(arePowers && (series.some(({ size = 0 }) => size <= 2) || growsAsCounts(series)));
  });
  // The answer is about the series that were asked about, if there are any.
  for (const mapped of (answer && doubted.length === 0 ? small : doubted).flat()) {
    const { size = 0 } = mapped;
    mapped.isSizeInDoubt = !answer;
    if (answer) mapped.size = 2 ** size;
    else leaveOut(mapped, `${size} could be a size or its logarithm: ${SIZES_ADVICE}`);
  }
}

/** Of a multiplication that is timed at many widths, only the widest is the operation. */
function keepWidest(all: [Mapped, Known][]): void {
  const keyOf = ([{ entry, operation }]: [Mapped, Known]) =>
    [entry.file, entry.run, entry.scope, entry.threads, operation].join("\n");
  for (const alike of group(all, keyOf).values()) {
    const widest = greatest(alike, ([, { scalarBits = 0, rank = 0 }]) => scalarBits + rank / 2);
    for (const [mapped, { scalarBits = 0 }] of alike) {
      const full = findCurve(mapped.curve ?? "")?.scalar_bits ?? USUAL_SCALAR_BITS;
      if (scalarBits < Math.max(full - NEARLY_FULL_BITS, widest?.[1].scalarBits ?? 0))
        leaveOut(mapped, `its scalars have ${scalarBits} bits, not the full width`);
      else if (mapped !== widest?.[0]) leaveOut(mapped, "the library multiplies by GLS");
    }
  }
}

/** Beside `bn254/msm`, the `foo` of `foo/pairing` is a curve too. */
function refuseUnknownCurves(grouped: [Mapped, Known][], all: Mapped[]): void {
  if (grouped.length === 0) return;
  const startsWithCurve = ({ entry, curve }: Mapped) =>
    curve && curveIn(/^[\w-]+(?=\/|::)/.exec(entry.name)?.[0] ?? "");
  const files = new Set(all.filter(startsWithCurve).map(({ entry }) => entry.file));
  for (const [mapped, { group }] of grouped.filter(([{ entry }]) => files.has(entry.file)))
    leaveOut(
      mapped,
      `${group} stands where other names have their curve, and is no known one: map it to file it under --curve`,
    );
}

export function mapEntries(entries: Entry[], rules: Rule[] = [], sizes?: Sizes): Mapped[] {
  const matchers = rules.map(compile);
  const guessed: Mapped[] = [];
  const [widths, grouped]: [[Mapped, Known][], [Mapped, Known][]] = [[], []];
  const meaningOf = nameReader();
  const all = entries.map((entry): Mapped => {
    if (entry.isProverPhase) return { entry };
    const known = meaningOf(entry);
    let ruled: Ruled | undefined;
    for (const matcher of matchers) ruled ??= matcher(entry);
    const reason = faultOf(entry, ruled ?? known);
    const { operation, size = 1 } = ruled ?? known;
    if (ruled?.isSkipped) return { entry, reason, isSkipped: true };
    if (reason || !operation) return { entry, reason };
    const { curve = known.curve, threads = known.threads } = ruled ? circumstances(entry) : known;
    const library = entry.stated?.library ?? known.library;
    const mapped: Mapped = { entry, operation, size, curve, library, threads, batch: ruled?.batch };
    if (known.shortSize && !ruled) mapped.shortSize = known.shortSize;
    if (!(ruled ?? known).isSizeExplicit && MAY_BE_LOGARITHMIC.has(operation)) guessed.push(mapped);
    if (ruled) return mapped;
    if (known.scalarBits) widths.push([mapped, known]);
    if (known.group && !curve) grouped.push([mapped, known]);
    return mapped;
  });
  settleExponents(guessed, sizes);
  keepWidest(widths);
  refuseUnknownCurves(grouped, all);
  return all;
}
