// The jobs of a library or a protocol: one for each series, whose sizes are sampled in turns.

import { availableParallelism } from "node:os";
import { cross, extent, range, sum } from "d3-array";
import { formatSize, plural } from "../../web/core/base/format.ts";
import type { Point, Series } from "../../web/core/base/types.ts";
import { findCurve, growthOf, isSized, operationIn } from "../../web/core/catalog/catalog.ts";
import type { Reference } from "../../web/core/sampling/reference.ts";
import type { GoCurve } from "../shared/manifest.ts";
import { assignableCpus, execute, JobFailure, type Limits, type Session, start } from "./child.ts";
import { isChosen, type Job, type Selection } from "./job.ts";
import type { Library, Program, Protocol } from "./manifests.ts";
import { build, lockedVersion, packageOf } from "./programs.ts";
import { type Sampled, type Subject, sampledFrom, sampleInTurns } from "./sampler.ts";
import { protocolSizes, type Sizes, seriesOf } from "./sizes.ts";

interface Benchmark {
  program: Program;
  command: string[];
  /** Whether the command is a Go test binary, which has one curve and takes other arguments. */
  isGoTest: boolean;
  curve: string;
  operation: string;
}

const SAMPLES = 10;
/** A sample repeats a call for this long. */
const SAMPLE_NS = 5e6;
/** A call that takes longer gets half the samples. */
const SLOW_NS = 2e8;
const LISTING: Limits = { threads: 1, seconds: 60 };
/**
 * A single operation has no other sizes to take turns with. So its samples are taken in rounds,
 * spread over the run, and pooled.
 */
const ROUNDS = 5;
const ORIGIN = "samples in turns";
const QUICK_CURVES = 2;

async function benchmarksOf(program: Program, goCurve?: GoCurve): Promise<Benchmark[]> {
  const command = await build(program, goCurve);
  const listed = await execute([...command, goCurve ? "-test.list=Benchmark" : "list"], LISTING);
  return listed
    .trim()
    .split(/\r?\n/)
    .map((line) => {
      const [curve = "", operation = ""] = goCurve
        ? [goCurve.id, line.replace("Benchmark_", "")]
        : line.split(" ");
      return { program, command, isGoTest: goCurve !== undefined, curve, operation };
    });
}

/** A failure that one size is to blame for. */
class SizeFailure extends JobFailure {
  readonly size: number;

  constructor(size: number, reason: string) {
    super(reason);
    this.size = size;
  }
}

const askAbout = (session: Session, size: number, calls: number | "check" | "bytes") =>
  session.ask(`${size} ${calls}`).catch(({ message }) => {
    throw new SizeFailure(size, message);
  });

/** Warms a size up, finds how many calls make a sample, and checks its result. */
async function subjectOf(session: Session, size: number): Promise<Subject> {
  const ask = (calls: number) => askAbout(session, size, calls);
  let [calls, ns] = [1, await ask(1)];
  while (ns < SAMPLE_NS / 2) {
    calls = Math.ceil(calls * Math.min(SAMPLE_NS / ns, 100));
    ns = await ask(calls);
  }
  await askAbout(session, size, "check");
  return {
    wanted: ns < SLOW_NS ? SAMPLES : SAMPLES / 2,
    async take() {
      // Other sizes have had the caches since its last turn.
      if (ns < 4 * SAMPLE_NS) await ask(Math.ceil(calls / 4));
      return (await ask(calls)) / calls;
    },
  };
}

async function pointsOf(
  { command, isGoTest, curve, operation }: Benchmark,
  sizes: number[],
  limits: Limits,
  reference: Reference,
): Promise<Point[]> {
  const args = isGoTest
    ? [`-test.bench=^Benchmark_${operationIn(operation)}$`, "-test.benchtime=1x", operation]
    : [curve, operation];
  const session = start([...command, ...args], limits);
  try {
    const subjects: Subject[] = [];
    for (const size of sizes) subjects.push(await subjectOf(session, size));
    const sampled = await sampleInTurns(subjects, reference);
    const points: Point[] = [];
    for (const [i, size] of sizes.entries()) {
      await askAbout(session, size, "check");
      const bytes = growthOf(operation) ? 0 : await askAbout(session, size, "bytes");
      points.push({ size, ...(sampled[i] as Sampled), proof_bytes: bytes || undefined });
    }
    return points;
  } finally {
    await session.end().catch(() => {});
  }
}

/** A size that fails takes its program with it, so the others start again without it. */
async function withoutFailing(
  sizes: number[],
  measure: (sizes: number[]) => Promise<Point[]>,
  onFailure: (size: number, reason: string) => void,
): Promise<Point[]> {
  if (sizes.length === 0) return [];
  try {
    return await measure(sizes);
  } catch (error) {
    if (!(error instanceof SizeFailure)) throw error;
    onFailure(error.size, error.message);
    const others = sizes.filter((size) => size !== error.size);
    return withoutFailing(others, measure, onFailure);
  }
}

function weightOf({ curve, operation }: Benchmark, size: number, threads: number): number {
  const { base_bits = 254, g2_degree = 1 } = findCurve(curve) ?? {};
  const dearer = (base_bits / 254) ** 2;
  const each: Record<string, number> = {
    msm_G1: dearer * 1e-4,
    msm_G2: dearer * 1e-4 * g2_degree ** 1.6,
    fixed_msm_G1: dearer * 2e-4,
    fft_G1: dearer * 2e-3,
    msm_Gt: dearer * 1e-2,
  };
  return 0.1 + (size * (each[operation] ?? 3e-6)) / threads;
}

/** What a job measures, and under which names it is saved. */
interface Target extends Sizes {
  series: Omit<Series, "points"> & { threads: number };
  file: string;
  /** Without a way to bind it, blst would use every core and the record would lie. */
  needsBinding?: boolean;
}

function jobOf(benchmark: Benchmark, target: Target, round = 0): Job {
  const { series, file, sizes, controls, needsBinding } = target;
  const { curve, operation, threads } = series;
  const fileOf = (size: number) => (controls.includes(size) ? `${file}.control` : file);
  const all = [...sizes, ...controls];
  const span = [...new Set(extent(all) as number[])].map(formatSize).join(" to ");
  const isUnbound = () =>
    needsBinding && threads < availableParallelism() && assignableCpus().length === 0;
  return {
    label: `${file} ${curve} ${operation}(${span}), ${plural(threads, "thread")}`,
    threads,
    weight: sum(all, (size) => weightOf(benchmark, size, threads)),
    round,
    isDone: (store) =>
      all.every(
        (size) => (store.point(fileOf(size), series, size)?.samples?.length ?? 0) > round * SAMPLES,
      ),
    async run({ store, limits, reference }) {
      const failures: string[] = [];
      const fail = (size: number, reason: string) => {
        limits.signal?.throwIfAborted();
        store.addFailure(fileOf(size), series, size, reason);
        failures.push(`at ${formatSize(size)}, ${reason}`);
      };
      if (isUnbound())
        for (const size of all)
          fail(size, "blst's threads can be limited only with taskset, on Linux");
      const measure = (open: number[]) => pointsOf(benchmark, open, limits, reference);
      for (const point of await withoutFailing(isUnbound() ? [] : all, measure, fail)) {
        const earlier = round > 0 ? store.point(fileOf(point.size), series, point.size) : undefined;
        const samples = [
          ...(earlier?.samples?.slice(0, round * SAMPLES) ?? []),
          ...(point.samples ?? []),
        ];
        const disturbed = (earlier?.disturbed ?? 0) + (point.disturbed ?? 0);
        store.addPoint(fileOf(point.size), series, {
          size: point.size,
          ...sampledFrom(samples, disturbed),
          proof_bytes: point.proof_bytes,
        });
      }
      return failures[0];
    },
  };
}

/** Builds the library's programs, which say what they can measure. */
export async function arithmeticJobs(library: Library, selection: Selection): Promise<Job[]> {
  const { operations, maxSize, isQuick } = selection;
  const quickly = <T>(all: T[]) =>
    isQuick && selection.curves.length === 0 ? all.slice(0, QUICK_CURVES) : all;
  const goCurves = library.goCurves?.filter(({ id }) => isChosen(selection.curves, id));
  const benchmarks: Benchmark[] = [];
  for (const curve of quickly(goCurves ?? [undefined]))
    benchmarks.push(...(await benchmarksOf(library, curve)));
  const curves = quickly([...new Set(benchmarks.map(({ curve }) => curve))]);
  return benchmarks
    .filter(({ curve }) => curves.includes(curve) && isChosen(selection.curves, curve))
    .flatMap((listed) => {
      const { program, curve } = listed;
      const id = operationIn(listed.operation);
      if (!isChosen(operations, id)) return [];
      const isParallel = library.parallel.includes(id);
      const versionOf = library.versionsOn?.[curve] ?? library.versionOf;
      const header = {
        curve,
        library: library.library ?? library.id,
        library_version: lockedVersion({ ...program, versionOf }),
      };
      const rounds = range(isSized(id) ? 1 : ROUNDS);
      return seriesOf(library.id, listed, maxSize, !isQuick).flatMap(({ operation, ...sizes }) =>
        (isParallel ? selection.threads : [1]).flatMap((threads) => {
          const series = {
            ...header,
            operation,
            threads,
            origin: ORIGIN,
            note: library.notes?.[id],
          };
          const needsBinding = library.id === "blstrs" && isParallel;
          const target = { series, file: library.id, needsBinding, ...sizes };
          return rounds.map((round) => jobOf({ ...listed, operation }, target, round));
        }),
      );
    });
}

export async function protocolJobs(protocol: Protocol, selection: Selection): Promise<Job[]> {
  const { id, library, versionOf, sizes, unsized, isSerial, rounds = 1 } = protocol;
  const fits = (size: number) => size <= selection.maxSize;
  if (!unsized && !sizes.some(fits)) return [];
  const origin = `${packageOf(versionOf)} ${lockedVersion(protocol)}`;
  return (await benchmarksOf(protocol))
    .filter(({ curve }) => isChosen(selection.curves, curve))
    .flatMap((benchmark) => {
      const { curve, operation } = benchmark;
      const controls = protocolSizes(protocol, operation).filter(fits);
      if (controls.length === 0) return [];
      return cross(isSerial ? [1] : selection.threads, range(rounds), (threads, round) => {
        const series = { curve, library, operation, threads, origin };
        return jobOf(benchmark, { series, file: `protocol-${id}`, sizes: [], controls }, round);
      });
    });
}
