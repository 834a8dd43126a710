// What was wrong with a run in a browser, and what may still be made of its figures.
import type { BenchRecord, Mark } from "../base/types.ts";

/** A record's own marks, and those that its figures show, since a sender can leave a mark out. */
export function marksOf(record: BenchRecord): Mark[] {
  const { marks = [], runtime, source, machine, series, provers } = record;
  if (runtime.kind !== "browser" || source.kind === "published") return marks;
  const { cores = Number.POSITIVE_INFINITY } = machine;
  const found = new Set(marks);
  if (provers.some(({ partial }) => partial)) found.add("partial");
  if ([...series, ...provers].some(({ threads = 1 }) => threads > cores))
    found.add("oversubscribed");
  return [...found];
}

/** Slowing down as it heats is how a device behaves, so that mark alone leaves a run in the rankings. */
export const isRankable = (marks: Mark[]): boolean => marks.every((mark) => mark === "slowed");

/**
 * The figures that estimates may rest on, each with a note of the run's marks. A proof that lacks some of
 * its samples is left out, and so is whatever ran on more threads than the device has.
 */
export function usablePart(record: BenchRecord): BenchRecord {
  const marks = marksOf(record);
  if (marks.length === 0) return record;
  const most = marks.includes("oversubscribed") ? (record.machine.cores ?? 1) : Infinity;
  const remark = `The run is marked as ${marks.join(" and ")}.`;
  const usable = <T extends { threads?: number; note?: string; partial?: boolean }>(all: T[]) =>
    all
      .filter(({ threads = 1, partial }) => threads <= most && !partial)
      .map((one) => ({ ...one, note: one.note ? `${one.note} ${remark}` : remark }));
  return { ...record, marks, series: usable(record.series), provers: usable(record.provers) };
}
