// Charts of whole provers.
import { ascending, group, quantile } from "d3-array";
import { plural } from "../base/format.ts";
import type { BenchRecord, Paper, PhaseName, ProverRun } from "../base/types.ts";
import { curveLabel, priceOf } from "../catalog/catalog.ts";
import { paperRows } from "../catalog/papers.ts";
import { findProver, frameworkOf, PROVERS, statementLabel } from "../catalog/provers.ts";
import { libraryColour } from "../chart/palette.ts";
import type { Chart, ChartUnit, Datum } from "../chart/types.ts";
import { familyOf } from "../circuits/benchmarks.ts";
import { treeOf } from "../circuits/merkle.ts";
import { rentFor } from "../cost/money.ts";
import { NO_MACHINE } from "../dataset/dataset.ts";
import { phaseOf, type Run, runsIn } from "../dataset/runs.ts";
import { byValue } from "./verdict.ts";

export function frameworkColour(id: string): number {
  const [colour] = PROVERS.flatMap(({ frameworks, library }) =>
    frameworks
      .filter((framework) => framework.id === id)
      .map(({ colour_of }) => colour_of ?? library),
  );
  return libraryColour(colour ?? id);
}

/** A name leaves out a prover's default curve where that is BN254, or is its only curve. */
function isCurveImplied({ prover, curve }: ProverRun): boolean {
  const [usual = curve, other] = findProver(prover)?.curves ?? [];
  return curve === usual && (curve === "bn254" || !other);
}

const variantOf = ({ circuit }: ProverRun) =>
  circuit === "sha2" ? "lookups" : /^merkle\/(.*)/.exec(circuit)?.[1];

export function proverName(run: ProverRun): string {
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

/** The paper's text names runs that failed, of which its files say nothing. */
function publishedFailures(runs: Run[], papers: Paper[]): Run[] {
  return paperRows(papers, "zk-bench-2023", "failures").flatMap(
    ({ framework, system, machine, circuit, size, outcome }) => {
      const alike = runs.filter(
        (run) =>
          run.framework === framework &&
          run.system === system &&
          run.machine.id === machine &&
          run.circuit === circuit,
      );
      const lacking = [...group(alike, ({ curve }) => curve).values()].filter((own) =>
        own.every((run) => run.size !== size),
      );
      return lacking.map(
        (own): Run => ({
          ...(own[0] as Run),
          size: Number(size),
          constraints: undefined,
          shape: undefined,
          proof_bytes: undefined,
          origin: undefined,
          phases: [],
          failure: (outcome as { failed: string }).failed,
          source: "The zk-Bench paper, §5.3",
        }),
      );
    },
  );
}

/** Publications time different things on one machine, so Choose shows their runs, each with what it includes. */
const isRanked = ({ source, machine }: BenchRecord) =>
  source.kind !== "published" && machine.id !== NO_MACHINE;

export function runsOf(records: BenchRecord[], papers: Paper[]): Run[] {
  const latest = new Map(
    runsIn(records.filter(isRanked)).map((run) => [
      [run.machine.id, proverName(run), run.statement, run.size, run.threads].join("\n"),
      run,
    ]),
  );
  const runs = [...latest.values()];
  return [...runs, ...publishedFailures(runs, papers)].sort((a, b) => a.size - b.size);
}

type Reading = Pick<Datum, "value" | "low" | "high">;

export interface Metric {
  label: string;
  unit: ChartUnit;
  /** How to call the lowest. */
  best: string;
  read(run: Run): Reading;
}

function timeOf(run: Run, name: PhaseName): Reading {
  const { time, samples = [] } = phaseOf(run, name) ?? {};
  const [low, high] = samples.length > 1 ? [0.05, 0.95].map((p) => quantile(samples, p)) : [];
  return { value: time, low, high };
}

export const METRICS = {
  prove: {
    label: "Proving time",
    unit: "time",
    best: "fastest",
    read: (run) => timeOf(run, "prove"),
  },
  first: {
    label: "First proof in a browser",
    unit: "time",
    best: "fastest",
    read: (run) => ({ value: phaseOf(run, "prove")?.cold }),
  },
  setup: {
    label: "Set-up time",
    unit: "time",
    best: "fastest",
    read: (run) => timeOf(run, "setup"),
  },
  verify: {
    label: "Verifying time",
    unit: "time",
    best: "fastest",
    read: (run) => timeOf(run, "verify"),
  },
  memory: {
    label: "Peak memory in proving",
    unit: "bytes",
    best: "leanest",
    read: (run) => ({ value: phaseOf(run, "prove")?.peak_memory_bytes }),
  },
  proof: {
    label: "Proof size",
    unit: "bytes",
    best: "smallest",
    read: (run) => ({ value: run.failure ? undefined : run.proof_bytes }),
  },
  cost: {
    label: "Cost per proof",
    unit: "money",
    best: "cheapest",
    read(run) {
      const [price, { value }] = [priceOf(run.machine.id), timeOf(run, "prove")];
      return { value: price && value && rentFor(value, price.usd_per_hour) };
    },
  },
} satisfies Record<string, Metric>;

/** A run is named by whichever of its machine and its prover tell it from the others. */
export function runNames(runs: Run[]): (run: Run) => Pick<Datum, "series" | "colour"> {
  const machines = [...new Set(runs.map(({ machine }) => machine.id))];
  const namesMachine = machines.length > 1;
  const namesProver = !namesMachine || new Set(runs.map(proverName)).size > 1;
  const nameOf = (run: Run) =>
    [namesMachine && run.machine.label, namesProver && proverName(run)].filter(Boolean).join(": ");
  const threads = group(runs, nameOf, (run) => run.threads);
  return (run) => ({
    series:
      (threads.get(nameOf(run))?.size ?? 0) > 1 && run.threads
        ? `${nameOf(run)}, ${plural(run.threads, "thread")}`
        : nameOf(run),
    colour: namesMachine ? machines.indexOf(run.machine.id) : frameworkColour(run.framework),
  });
}

function provenanceOf({
  threads,
  framework_version: version,
  date,
  source,
  origin,
  note,
  failure,
  machine,
}: Run) {
  return {
    threads,
    version,
    date,
    note,
    failure,
    source: origin ? `${source}: ${origin}` : source,
    runtime: machine.runtime.kind,
  };
}

export function proverChart(title: string, runs: Run[], { unit, read }: Metric): Chart {
  const nameOf = runNames(runs);
  const data = runs
    .map((run): Datum => ({ ...nameOf(run), ...provenanceOf(run), ...read(run), x: run.size }))
    .filter(({ value, failure }) => value !== undefined || failure);
  const notes = data.some(({ value }) => value === undefined)
    ? ["A cross at the top, or an empty bar, is a run that failed."]
    : [];
  const xLabel = runs[0]?.size_unit.replace(/^./, (first) => first.toUpperCase());
  const isWarm = read === METRICS.prove.read && data.some(({ runtime }) => runtime === "browser");
  const chart = {
    title: isWarm ? `${title}, once warm` : title,
    unit,
    notes,
    xLabel,
    sizeUnit: runs[0]?.size_unit,
  };
  return new Set(data.map(({ x }) => x)).size > 1
    ? { ...chart, kind: "lines", data: data.sort((a, b) => ascending(a.series, b.series)) }
    : { ...chart, kind: "bars", data: data.sort(byValue) };
}

export const ENCODINGS =
  "Encodings differ: upstream's gnark sizes are in memory, about twice what gnark writes, and snarkjs's are JSON.";

/** Time against proof size. The guide joins those that nothing beats on both. */
export function paretoChart(title: string, runs: Run[]): Chart {
  const nameOf = runNames(runs);
  const data = runs
    .map(
      (run): Datum => ({
        ...nameOf(run),
        ...provenanceOf(run),
        ...timeOf(run, "prove"),
        x: run.proof_bytes,
      }),
    )
    .filter(({ x, value }) => x && value)
    .sort((a, b) => ascending(a.x, b.x) || ascending(a.value, b.value));
  const guide: NonNullable<Chart["guide"]> = [];
  for (const datum of data) {
    const { x = 0, value = 0 } = datum;
    datum.isHighlighted = value < (guide.at(-1)?.value ?? Infinity);
    if (datum.isHighlighted) guide.push({ x, value });
  }
  return {
    kind: "scatter",
    title,
    unit: "time",
    xUnit: "bytes",
    xLabel: "Proof size",
    data,
    guide,
    notes: [ENCODINGS],
  };
}

/** The paper's Figure 10: the same runs on its CPU-optimised machine, over its memory-optimised one. */
export function machineRatioChart(all: Run[], statement: string, { label, read }: Metric): Chart {
  const on = (machine: string) =>
    all.filter((run) => run.machine.id === machine && run.statement === statement);
  const roomy = on("aws_r6i.8xlarge");
  const data = on("aws_c6i.12xlarge").flatMap((run): Datum[] => {
    const twin = roomy.find(
      (other) => other.size === run.size && proverName(other) === proverName(run),
    );
    const [value, base] = [read(run).value, twin && read(twin).value];
    if (!value || !base) return [];
    return [
      {
        ...provenanceOf(run),
        series: proverName(run),
        colour: frameworkColour(run.framework),
        x: run.size,
        value: value / base,
      },
    ];
  });
  return {
    kind: "lines",
    title: `${label} for ${statementLabel(statement)}: c6i.12xlarge over r6i.8xlarge`,
    unit: "ratio",
    xLabel: roomy[0]?.size_unit,
    data: data.sort((a, b) => ascending(a.series, b.series)),
    guide: data.map(({ x = 1 }) => ({ x, value: 1 })),
    notes: [
      "Below 1×, the CPU-optimised machine (48 vCPUs) does better than the memory-optimised one (32). They cost about the same an hour.",
    ],
  };
}
