// The one rule for records that were measured on a busy machine. docs/accuracy.md explains it.
import { sum } from "d3-array";
import type { BenchRecord, Phase, Point } from "../../web/core/base/types.ts";
import { operationIn } from "../../web/core/catalog/catalog.ts";
import type { DisturbedRecord } from "../../web/core/views/method.ts";

/** Each figure is a median, which disturbed samples can move by any amount once they are half of all. */
const DISTURBED_SHARE = 0.5;

const NOTE = "Half or more of these samples were taken while other work disturbed the machine.";

/** Samples that were taken without the reference loop count as undisturbed. */
function disturbedShare(figures: (Point | Phase)[]): number {
  const samples = sum(figures, (figure) => figure.samples?.length);
  return samples > 0 ? sum(figures, (figure) => figure.disturbed) / samples : 0;
}

/** Proving is the only phase that is timed between reference loops. */
const provingIn = (phases: Phase[]) => phases.filter(({ name }) => name === "prove");

const shareOf = ({ series, provers }: BenchRecord) =>
  disturbedShare([
    ...series.flatMap(({ points }) => points),
    ...provers.flatMap(({ phases }) => provingIn(phases)),
  ]);

/** What a record measures, whatever its machine. */
function subjectsOf({ series, provers, runtime, control }: BenchRecord): string[] {
  return [
    ...series.map(({ library, curve, operation }) => [library, curve, operationIn(operation)]),
    ...provers.map(({ prover, curve, circuit }) => [prover, curve, circuit]),
  ].map((subject) => JSON.stringify([runtime.kind, Boolean(control), ...subject]));
}

function noted<T extends { note?: string }>(item: T, figures: (Point | Phase)[]): T {
  if (disturbedShare(figures) < DISTURBED_SHARE) return item;
  return { ...item, note: item.note ? `${item.note} ${NOTE}` : NOTE };
}

const withNotes = (record: BenchRecord): BenchRecord => ({
  ...record,
  series: record.series.map((series) => noted(series, series.points)),
  provers: record.provers.map((run) => noted(run, provingIn(run.phases))),
});

/**
 * Leaves out each disturbed record whose subjects our quiet records all measure too. In the records that
 * stay, each disturbed series or run gets a note. The records are given by the names of their files.
 */
export function screenDisturbed(files: Map<string, BenchRecord>): {
  records: BenchRecord[];
  disturbed: DisturbedRecord[];
} {
  const isQuiet = (record: BenchRecord) => shareOf(record) < DISTURBED_SHARE;
  const measuredQuietly = new Set(
    [...files.values()]
      .filter((record) => record.source.kind === "measured" && isQuiet(record))
      .flatMap(subjectsOf),
  );
  const isKept = (record: BenchRecord) =>
    isQuiet(record) || subjectsOf(record).some((subject) => !measuredQuietly.has(subject));
  return {
    records: [...files.values()].filter(isKept).map(withNotes),
    disturbed: [...files]
      .filter(([, record]) => !isQuiet(record))
      .map(([file, record]) => ({ file, share: shareOf(record), isKept: isKept(record) })),
  };
}
