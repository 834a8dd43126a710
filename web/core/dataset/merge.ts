// The one rule for records that overlap: a later one adds sizes to a series, and replaces those that it
// has too. Versions of a library are never one series.
import { group, max, sort } from "d3-array";
import type { BenchRecord, Configuration, ConfigurationId, DatasetSeries } from "../base/types.ts";
import { atVersion } from "../catalog/catalog.ts";
import { isRankable, marksOf } from "../records/marks.ts";

/** Figures that later ones have taken the place of. */
export interface Replaced extends ConfigurationId {
  earlier: DatasetSeries;
  later: DatasetSeries;
  sizes: number[];
}

export const keyOf = ({ curve, library, machine }: ConfigurationId): string =>
  JSON.stringify([curve, library, machine]);

const nameOf = ({ operation, threads }: DatasetSeries) => `${operation} ${threads}`;

/**
 * Orders records by their dates, and those of one date by when they were recorded. An import without
 * a date counts as measured on the day of its import, and is never older than a record before it.
 * Records that say neither keep their order. A run that cannot be ranked counts as older than any that
 * can, so that it fills gaps and replaces nothing.
 */
export function oldestFirst(records: BenchRecord[]): BenchRecord[] {
  let newest = "";
  const dated = sort(records, ({ recorded_at = "" }) => recorded_at).map((record) => {
    const day = record.recorded_at?.slice(0, 10) ?? "";
    const assumed = record.source.kind === "imported" && newest > day ? newest : day;
    const { date = assumed } = record;
    if (date > newest) newest = date;
    return { record, date };
  });
  return sort(
    dated,
    ({ record }) => Number(isRankable(marksOf(record))),
    ({ date }) => date,
  ).map(({ record }) => record);
}

/** Gives an import the present time, or a later one if that is needed to follow the `earlier` records. */
export function importedNow(record: BenchRecord, earlier: BenchRecord[]): BenchRecord {
  if (record.recorded_at || record.source.kind !== "imported") return record;
  const alike = earlier.filter(({ machine }) => machine.id === record.machine.id);
  const newest = max(alike, ({ recorded_at = "" }) => Date.parse(recorded_at)) ?? 0;
  const recorded_at = new Date(Math.max(Date.now(), newest + 1)).toISOString();
  return { ...record, recorded_at };
}

/** Where an operation was measured in several versions, the latest record's keeps the library's id. */
export function apartByVersion(parts: Configuration[]): Configuration[] {
  const versionOf = ({ series }: Configuration) => series[0]?.library_version;
  return [...group(parts, keyOf).values()].flatMap((alike) => {
    const byOperation = group(alike, ({ series }) => series[0]?.operation).values();
    if ([...byOperation].every((same) => new Set(same.map(versionOf)).size === 1)) return alike;
    const latest = versionOf(alike.at(-1) as Configuration);
    return alike.map((part) =>
      versionOf(part) === latest
        ? part
        : { ...part, library: atVersion(part.library, versionOf(part)) },
    );
  });
}

function merged(earlier: DatasetSeries, later: DatasetSeries): DatasetSeries {
  const pointsOf = ({ sizes, times, spreads }: DatasetSeries) =>
    sizes.map((size, i) => ({ size, time: times[i] as number, spread: spreads?.[i] ?? null }));
  const kept = pointsOf(earlier).filter(({ size }) => !later.sizes.includes(size));
  if (kept.length === 0 || earlier.library_version !== later.library_version) return later;
  const points = sort([...kept, ...pointsOf(later)], ({ size }) => size);
  const spreads = points.map(({ spread }) => spread);
  return {
    ...later,
    source: earlier.source.includes(later.source)
      ? earlier.source
      : `${earlier.source}; ${later.source}`,
    note: later.note ?? earlier.note,
    sizes: points.map(({ size }) => size),
    times: points.map(({ time }) => time),
    spreads: spreads.some((spread) => spread !== null) ? spreads : undefined,
  };
}

/** `configurations` are oldest first. */
export function mergeConfigurations(
  configurations: Configuration[],
  onReplace?: (replaced: Replaced) => void,
): Configuration[] {
  return [...group(configurations, keyOf).values()].map((parts) => {
    const { curve, library, machine } = parts[0] as Configuration;
    const all = new Map<string, DatasetSeries>();
    for (const later of parts.flatMap(({ series }) => series)) {
      const earlier = all.get(nameOf(later));
      const now = earlier ? merged(earlier, later) : later;
      all.set(nameOf(later), now);
      const sizes = earlier?.sizes.filter(
        (size, i) => now.times[now.sizes.indexOf(size)] !== earlier.times[i],
      );
      if (earlier && sizes?.length) onReplace?.({ curve, library, machine, earlier, later, sizes });
    }
    return { curve, library, machine, series: [...all.values()] };
  });
}
