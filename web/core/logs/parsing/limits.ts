import { InputError } from "../../base/errors.ts";
import { formatBytes, formatCount } from "../../base/format.ts";

export const MAX_BYTES = 200e6;
const MAX_BENCHMARKS = 2_000_000;

export function checkSize(bytes: number, name: string): void {
  if (bytes <= MAX_BYTES) return;
  const cause = `${name} is over the limit of ${formatBytes(MAX_BYTES)}.`;
  throw new InputError(
    "limit",
    `${cause} Keep only the lines with results, or import it in parts.`,
  );
}

export function checkCount(benchmarks: number, path: string): void {
  if (benchmarks <= MAX_BENCHMARKS) return;
  const cause = `${path} is over the limit of ${formatCount(MAX_BENCHMARKS)} benchmarks.`;
  throw new InputError("limit", `${cause} Import it in parts.`);
}
