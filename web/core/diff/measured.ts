// One side of a comparison: its benchmarks, each with the noise that its source shows.
import { deviation } from "d3-array";
import { InputError } from "../base/errors.ts";
import { formatCall, formatSize } from "../base/format.ts";
import type { BenchRecord, Point, Series } from "../base/types.ts";
import { curveId, isSized, libraryId } from "../catalog/catalog.ts";
import { machineOf } from "../dataset/dataset.ts";
import { oldestFirst } from "../dataset/merge.ts";
import type { Mapped } from "../logs/mapping.ts";

/** Where a benchmark belongs in a dataset. A log may not say its curve or its library. */
export interface Position extends Pick<Series, "operation" | "threads" | "library_version"> {
  curve?: string;
  library?: string;
  size: number;
}

export interface Measured {
  name: string;
  ns: number;
  /** Half the width of its interval, as a share of the time. */
  noise?: number;
  position?: Position;
  /** What matches it with a benchmark of another log, or with a prover's run. */
  key?: string;
}

export interface Side {
  measured: Measured[];
  /** As far as its source says. */
  machine?: string;
}

/** Student's t for a 95% interval, from 2 samples up. With more it is near the last. */
const STUDENT = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.2, 2.1, 2];

function noiseOf({ time, margin, samples = [], stddev }: Omit<Point, "size">): number | undefined {
  if (margin !== undefined) return margin;
  const t = STUDENT[Math.min(samples.length - 2, STUDENT.length - 1)];
  if (t) return (t * (deviation(samples) ?? 0)) / Math.sqrt(samples.length) / time;
  return stddev ? stddev / time : undefined;
}

/** Of each benchmark, the latest. */
export function sideOfRecords(records: BenchRecord[], name: string): Side {
  const [machine, other] = new Set(records.map((record) => machineOf(record).id));
  if (other)
    throw new InputError(
      "needs_details",
      `${name} has runs of several machines, such as ${machine} and ${other}. Choose one with --machine.`,
    );
  const all = oldestFirst(records).flatMap(({ series, provers }): [string, Measured][] => [
    ...series.flatMap(({ curve, library, library_version, operation, threads, points }) =>
      points.map((point): [string, Measured] => [
        [curve, library, operation, threads, point.size].join(),
        {
          name: isSized(operation) ? formatCall(operation, point.size) : operation,
          ns: point.time,
          noise: noiseOf(point),
          position: { curve, library, library_version, operation, threads, size: point.size },
        },
      ]),
    ),
    ...provers.flatMap(({ prover, curve, circuit, size, threads, failure, phases }) =>
      phases.flatMap(({ name: phase, time, ...spread }): [string, Measured][] => {
        if (failure || !time) return [];
        const title = `${prover} ${phase}, ${circuit} of ${formatSize(size)}, ${curve}`;
        const key = `${title}${threads ? `, threads: ${threads}` : ""}`;
        return [[key, { name: key, key, ns: time, noise: noiseOf({ ...spread, time }) }]];
      }),
    ),
  ]);
  return { machine, measured: [...new Map(all).values()] };
}

/** `mapped` are of one run. */
export function sideOfLog(mapped: Mapped[], given: { curve?: string; library?: string }): Side {
  const measured = mapped.map((one): Measured => {
    const { entry, operation, size = 1, batch = 1, curve = given.curve } = one;
    const library = entry.stated?.library ?? given.library ?? one.library;
    return {
      name: entry.name,
      key: `${entry.scope ?? ""}\n${entry.name}`,
      ns: entry.ns / batch,
      noise: noiseOf({ ...entry, time: entry.ns, margin: entry.noise }),
      position: operation
        ? {
            curve: curve && curveId(curve),
            library: library && libraryId(library),
            library_version: entry.stated?.version,
            operation,
            threads: isSized(operation) ? (one.threads ?? entry.threads) : 1,
            size,
          }
        : undefined,
    };
  });
  return { machine: mapped.find(({ entry }) => entry.run)?.entry.run, measured };
}
