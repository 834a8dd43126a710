// The sizes and arguments that an operation is measured at, and those that test the estimator.
import { cross, range } from "d3-array";
import { shortHash } from "../../web/core/base/hash.ts";
import { argumentsIn, findCurve, growthOf, operationIn } from "../../web/core/catalog/catalog.ts";
import type { ProtocolManifest } from "../shared/manifest.ts";

export interface Sizes {
  sizes: number[];
  controls: number[];
}

interface Subject {
  curve: string;
  /** With its arguments, if it has any. */
  operation: string;
}

/** Beyond it a multi-pairing is a straight line, and slow. */
const MOST_PAIRS = 32;
/** An FFT of points has a scalar multiplication in each butterfly, so this many take seconds. */
export const MOST_FFT_POINTS: number = 2 ** 12;
/** Above this, only every second power of two: each takes as long as all below it together. */
const EVERY_POWER_UP_TO = 16;
/** A table must fill the SIMD lanes. */
const SMALLEST_TABLE_LOG = 6;
/** All of a series' sizes are in memory together. */
const MOST_MATRIX_BYTES = 2 ** 27;

const extension = (columns: number, blowup: number) => `columns=${columns}/blowup=${blowup}`;
const each = (name: string, ...values: number[]) => values.map((value) => `${name}=${value}`);

const ARGUMENTS: Record<string, { measured: string[]; control: string[] }> = {
  msm_G1_small: { measured: each("bits", 1, 8, 16, 32, 64), control: each("bits", 4, 24, 48) },
  sumcheck: { measured: each("degree", 2, 3, 5), control: each("degree", 4, 8) },
  merkle_commit: { measured: each("columns", 4, 16, 64), control: each("columns", 1, 40, 256) },
  lde: {
    measured: cross([4, 16, 64], [2, 4], extension),
    control: [extension(32, 2), extension(40, 4), extension(16, 8), extension(256, 2)],
  },
};

function largestOf({ curve, operation }: Subject, maxSize: number): number {
  const { two_adicity = Infinity, circle_adicity, scalar_bits = 256 } = findCurve(curve) ?? {};
  const { columns, blowup = 1 } = argumentsIn(operation);
  return Math.min(
    maxSize,
    growthOf(operation) === "fft" ? 2 ** (circle_adicity ?? two_adicity) / blowup : Infinity,
    columns ? MOST_MATRIX_BYTES / (columns * blowup * Math.ceil(scalar_bits / 8)) : Infinity,
    operation === "msm_Gt" ? MOST_PAIRS : Infinity,
    operation === "fft_G1" ? MOST_FFT_POINTS : Infinity,
  );
}

function sizesOf(library: string, subject: Subject, maxSize: number): Sizes {
  const { curve, operation } = subject;
  const growth = growthOf(operation);
  if (growth === "plain") return { sizes: [1], controls: [] };
  const last = Math.floor(Math.log2(largestOf(subject, maxSize)));
  const powers = (logs: number[]) => logs.map((log) => 2 ** log);
  // There are many of these series, so each has every second power, and the others are its control points.
  if (growth === "table" || operationIn(operation) === "lde")
    return {
      sizes: powers(range(SMALLEST_TABLE_LOG, last + 1, 2)),
      controls: powers([9, 13, 15].filter((log) => log + 1 <= last)),
    };
  const logs = range(1, last + 1).filter(
    (log) => log <= EVERY_POWER_UP_TO || log % 2 === 0 || log === last || growth === "fft",
  );
  // Odd, and the same in every run, so that one can be resumed.
  const controls = powers(growth === "msm" ? [9, 11, 13] : [])
    .filter((from) => 2 * from <= maxSize)
    .map((from) => {
      const random = Number.parseInt(shortHash(`${library} ${curve} ${operation} ${from}`), 16);
      return from + ((random % from) | 1);
    });
  return { sizes: powers(logs), controls };
}

/** The series of an operation that a program lists. One that it lists with arguments has those alone. */
export function seriesOf(
  library: string,
  { curve, operation: listed }: Subject,
  maxSize: number,
  hasControls: boolean,
): (Sizes & { operation: string })[] {
  const { measured, control = [] } = ARGUMENTS[listed] ?? {};
  const at = (values?: string) => {
    const operation = values ? `${listed}/${values}` : listed;
    return { operation, ...sizesOf(library, { curve, operation }, maxSize) };
  };
  const all = [
    ...(measured ?? [undefined]).map(at),
    ...control.map(at).map(({ operation, sizes }) => ({
      operation,
      sizes: [],
      controls: sizes.filter((size) => size === 2 ** 10 || size === 2 ** 14),
    })),
  ];
  return all
    .map((one) => (hasControls ? one : { ...one, controls: [] }))
    .filter(({ sizes, controls }) => sizes.length + controls.length > 0);
}

/** The sizes that a protocol's benchmark is run at. */
export function protocolSizes(
  { sizes, sizesOf, unsized }: ProtocolManifest,
  benchmark: string,
): number[] {
  const recipe = operationIn(benchmark);
  return unsized?.includes(recipe) ? [1] : (sizesOf?.[recipe] ?? sizes);
}
