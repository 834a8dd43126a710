// How a log's benchmarks were read, for people and for programs.
import { formatCount, formatSize, formatTime, plural } from "../base/format.ts";
import type { Table } from "../base/table.ts";
import { isSized } from "../catalog/catalog.ts";
import type { Mapped } from "./mapping.ts";

/** Says whether the k or M of a size was taken as a power of two. */
function sizeNote({ shortSize = "", size = 1 }: Mapped): string {
  const base = (size / Number.parseInt(shortSize, 10)) % 1024 === 0 ? "two" : "ten";
  return `${shortSize} is taken as ${formatCount(size)}, with k and M as powers of ${base}`;
}

export function meaningText(mapped: Mapped): string {
  const { entry, operation, size = 1, curve, batch, reason } = mapped;
  if (entry.isProverPhase) return "a prover's phase";
  if (!operation) return `left out: ${reason}`;
  const threads = isSized(operation) && (mapped.threads ?? (entry.stated && entry.threads));
  return [
    isSized(operation) ? `${operation}(${formatSize(size)})` : operation,
    curve && ` on ${curve}`,
    mapped.shortSize && `, ${sizeNote(mapped)}`,
    entry.stated?.library && `, ${entry.stated.library}`,
    threads && `, ${plural(threads, "thread")}`,
    batch && batch > 1 && `, ${formatTime(entry.ns / batch)} for each of ${formatCount(batch)}`,
  ]
    .filter(Boolean)
    .join("");
}

export function entryRows(mapped: Mapped[]): Table["data"] {
  return mapped.map((one) => {
    const { entry, operation, size = entry.statedSize, curve, batch, shortSize } = one;
    const { name, ns, run, stated, threads } = entry;
    const row: Table["data"][0] = { name, ns, run, operation, size, curve };
    if (stated?.library) row.library = stated.library;
    if (stated && threads) row.threads = threads;
    if (batch) row.batch = batch;
    if (shortSize) row.note = sizeNote(one);
    return row;
  });
}
