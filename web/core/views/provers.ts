// Charts of whole provers.
import { ascending, group, rollup } from "d3-array";
import { plural } from "../base/format.ts";
import { capitalised } from "../base/prose.ts";
import type { BenchRecord, Figure, ProverRun } from "../base/types.ts";
import { curveLabel, priceOf } from "../catalog/catalog.ts";
import { findProver, frameworkOf, PROVERS, statementLabel } from "../catalog/provers.ts";
import { libraryColour, machineLook, placeIn } from "../chart/palette.ts";
import type { Chart, ChartUnit, Datum, Look } from "../chart/types.ts";
import { familyOf } from "../circuits/benchmarks.ts";
import { namedCircuits, treeOf } from "../circuits/merkle.ts";
import { measuredFigure } from "../cost/measured.ts";
import { rentFor } from "../cost/money.ts";
import { NO_MACHINE } from "../dataset/dataset.ts";
import { phaseOf, type Run, runsIn } from "../dataset/runs.ts";
import { isRankable, marksOf } from "../records/marks.ts";
import { traitsOf } from "./traits.ts";
import { byValue } from "./winners.ts";

/** A name leaves out a prover's default curve where that is BN254, or is its only curve. */
function isCurveImplied({ prover, curve }: ProverRun): boolean {
  const [usual = curve, other] = findProver(prover)?.curves ?? [];
  return curve === usual && (curve === "bn254" || !other);
}

const variantOf = ({ circuit }: Pick<ProverRun, "circuit">) =>
  circuit === "sha2" ? "lookups" : /^merkle\/(.*)/.exec(circuit)?.[1];

/** A table asks for each run's name many times over. */
const names = new WeakMap<ProverRun, string>();

export function proverName(run: ProverRun): string {
  if (!names.has(run)) names.set(run, spelledOut(run));
  return names.get(run) as string;
}

function spelledOut(run: ProverRun): string {
  return [
    frameworkOf(run)?.label ?? run.label ?? run.framework,
    !isCurveImplied(run) && curveLabel(run.curve),
    treeOf(run) ?? variantOf(run),
    run.parameters?.variant,
    // snarkjs proves the same tree with its witness calculator too.
    familyOf(run.circuit) === "groth16" && "witness given",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The circuits that follow a prover's usual one among the markers. */
const VARIANTS = ["", "sha2", ...namedCircuits()].map((circuit) => ({
  id: variantOf({ circuit }) ?? "",
}));

/** A prover has its library's colour, unless its folder names another. Its curves and circuits differ in their markers. */
export function proverLook(run: Pick<ProverRun, "prover" | "curve" | "circuit">): Look {
  const prover = findProver(run.prover);
  const place = placeIn(PROVERS, run.prover ?? "");
  const curve = Math.max(prover?.curves.indexOf(run.curve) ?? 0, 0);
  return {
    colour: prover ? libraryColour(prover.frameworks[0]?.colour_of ?? prover.library) : place,
    marker: place + curve + 2 * placeIn(VARIANTS, variantOf(run) ?? ""),
  };
}

/** Publications time different things on one machine, so Choose shows their runs, each with what it includes. */
const isRanked = (record: BenchRecord) =>
  record.source.kind !== "published" &&
  record.machine.id !== NO_MACHINE &&
  isRankable(marksOf(record));

/** The largest power of ten that divides every time of some runs: 1 ms, if all are whole milliseconds. */
function roundingOf(runs: Run[]): number | undefined {
  const times = runs.flatMap(({ phases }) =>
    phases.flatMap(({ time, samples }) => samples ?? time ?? []),
  );
  // Anything finer than a microsecond is lost in the noise.
  return [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3].find((step) => times.every((ns) => ns % step === 0));
}

/** The runs to compare, by ascending size: the latest of each, with the rounding of its source's file. */
export function runsOf(records: BenchRecord[]): Run[] {
  const all = runsIn(records.filter(isRanked));
  const fileOf = ({ source, origin, machine }: Run) => [source, origin, machine.id].join("\n");
  const isRead = ({ kind }: Run) => kind === "upstream" || kind === "imported";
  const roundings = rollup(all.filter(isRead), roundingOf, fileOf);
  const latest = new Map(
    all.map((run) => [
      [run.machine.id, proverName(run), run.statement, run.size, run.threads].join("\n"),
      { ...run, resolution: roundings.get(fileOf(run)) },
    ]),
  );
  return [...latest.values()].sort((a, b) => a.size - b.size);
}

type Reading = Pick<Datum, "value" | "low" | "high" | "resolution">;

export interface Metric {
  label: string;
  unit: ChartUnit;
  /** How to call the lowest. */
  best: string;
  read(run: Run): Reading;
}

/** It is what a cost has for this run. Samples that are all alike show no spread, and do not prove that there is none. */
function timeOf(run: Run, figure: Figure): Reading {
  const { value, low, high } = measuredFigure(run, figure) ?? {};
  return { value, resolution: run.resolution, ...(low !== high && { low, high }) };
}

/** A proof of curve points always has one size. One of hashes varies with the paths that it opens. */
function sizeOf(run: Run): Reading {
  const value = run.sentBytes;
  return traitsOf(run).postQuantum === false ? { value, low: value, high: value } : { value };
}

function rentOf(run: Run): Reading {
  const price = priceOf(run.machine.id)?.usd_per_hour;
  const time = price ? timeOf(run, "prove") : {};
  return Object.fromEntries(
    Object.entries(time).map(([name, ns]) => [name, ns && rentFor(ns, price as number)]),
  );
}

const timed = (label: string, read: Metric["read"]): Metric => ({
  label,
  unit: "time",
  best: "fastest",
  read,
});

export const METRICS = {
  prove: timed("Proving time", (run) => timeOf(run, "prove")),
  first: timed("First proof", (run) => ({ value: phaseOf(run, "prove")?.cold })),
  setup: timed("Set-up time", (run) => timeOf(run, "setup")),
  verify: timed("Verifying time", (run) => timeOf(run, "verify")),
  memory: {
    label: "Peak memory",
    unit: "bytes",
    best: "smallest",
    read: (run) => ({ value: measuredFigure(run, "memory")?.value }),
  },
  proof: { label: "Proof size", unit: "bytes", best: "smallest", read: sizeOf },
  cost: { label: "Cost per proof", unit: "money", best: "cheapest", read: rentOf },
} satisfies Record<string, Metric>;

export type Naming = (run: Run) => Pick<Datum, "series"> & Look;

/** A run is named by whichever of its machine, its prover and its threads tell it from the others. */
export function runNames(runs: Run[]): Naming {
  const namesMachine = new Set(runs.map(({ machine }) => machine.id)).size > 1;
  const namesProver = !namesMachine || new Set(runs.map(proverName)).size > 1;
  const ids = group(
    runs,
    ({ machine }) => machine.label,
    ({ machine }) => machine.id,
  );
  const machineOf = ({ machine: { id, label } }: Run) =>
    (ids.get(label)?.size ?? 0) > 1 ? `${label} (${id})` : label;
  const nameOf = (run: Run) =>
    [namesMachine && machineOf(run), namesProver && proverName(run)].filter(Boolean).join(": ");
  const threads = group(runs, nameOf, (run) => run.threads);
  return (run) => {
    const [name, ofProver] = [nameOf(run), proverLook(run)];
    const { colour, marker = 0 } = namesMachine ? machineLook(run.machine.id) : ofProver;
    const threadCount = (threads.get(name)?.size ?? 0) > 1 && run.threads;
    // Where machines are compared, one machine may have several of a prover's variants.
    const variant = namesMachine && namesProver ? (ofProver.marker ?? 0) : 0;
    return {
      series: threadCount ? `${name}, ${plural(threadCount, "thread")}` : name,
      colour,
      marker: marker + variant + (threadCount === 1 ? 1 : 0),
    };
  };
}

/** One figure of a run, with where it is from. Nothing, if the run finished without it. */
export function runDatum(run: Run, name: ReturnType<Naming>, { read }: Metric): Datum | undefined {
  const { threads, framework_version: version, date, source, origin, note, failure } = run;
  const reading = read(run);
  if (reading.value === undefined && !failure) return undefined;
  return {
    ...name,
    ...reading,
    x: run.size,
    threads,
    version,
    date,
    note,
    failure,
    source: origin ? `${source}: ${origin}` : source,
    runtime: run.machine.runtime.kind,
    about: {
      statement: statementLabel(run.statement),
      prover: proverName(run),
      curve: curveLabel(run.curve),
      machine: run.machine.label,
    },
  };
}

export function proverChart(title: string, runs: Run[], metric: Metric): Chart {
  const nameOf = runNames(runs);
  const data = runs.flatMap((run) => runDatum(run, nameOf(run), metric) ?? []);
  const isWarm = metric === METRICS.prove && data.some(({ runtime }) => runtime === "browser");
  const sizeUnit = runs[0]?.size_unit;
  const chart = {
    title: isWarm ? `${title}, once warm` : title,
    unit: metric.unit,
    xLabel: sizeUnit && capitalised(sizeUnit),
    sizeUnit,
  };
  return new Set(data.map(({ x }) => x)).size > 1
    ? { ...chart, kind: "lines", data: data.sort((a, b) => ascending(a.series, b.series)) }
    : { ...chart, kind: "bars", data: data.sort(byValue) };
}
