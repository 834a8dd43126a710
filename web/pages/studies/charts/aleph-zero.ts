// Aleph Zero's steps towards a membership proof in under a second.
import { max } from "d3-array";
import type { Chart, Datum } from "../../../core/chart/types.ts";
import { STEP_CIRCUITS } from "../../../core/circuits/merkle.ts";
import type { Run } from "../../../core/dataset/runs.ts";
import { METRICS, proverChart, proverLook } from "../../../core/views/provers.ts";
import { TUNED_STEPS } from "../../../runner/workloads/tuned/workloads.ts";
import { NOT_OURS, ourRuns, ourTitle } from "./ours.ts";
import type { Panel, Sources } from "./panel.ts";
import { column } from "./published.ts";

const WHAT = "Proving time for a leaf among 2^36, after each step";
const HALO2 = { prover: "halo2_kzg", curve: "bn254", circuit: "merkle" };

/** The name of a step is what it changes. */
function stepName(step: unknown, arity: unknown): string {
  if (step === "arity") return `arity ${arity}`;
  return step === "Poseidon2" ? `Poseidon2, arity ${arity}` : String(step);
}

const bars = (title: string, data: Datum[], notes?: string[]): Chart => ({
  kind: "bars",
  title,
  unit: "time",
  valueLabel: "Proving time",
  data,
  notes,
});

function publishedSteps({ paper }: Sources): Panel {
  const machine = "Intel Core i7-1365U, in Chromium";
  const data = column(paper, "steps", "prove").cells.map(({ row, figure }) => ({
    ...figure,
    ...proverLook(HALO2),
    series: stepName(row.step, row.arity),
    about: {
      prover: "halo2",
      machine,
      hash: String(row.hash),
      arity: String(row.arity),
      alpha: String(row.alpha),
      multithreaded: String(row.multithreaded),
    },
  }));
  return { chart: bars(`Published: ${WHAT}, on ${machine}`, data) };
}

interface Step {
  circuit: string;
  name: string;
  isThreaded: boolean;
}

/** The first two steps prove the same circuit, on one thread and then on all. */
function theirSteps({ paper }: Sources): Step[] {
  const circuits = [...STEP_CIRCUITS];
  return column(paper, "steps", "prove").cells.map(({ row }, i) => {
    const [circuit, { arity }] = circuits[Math.max(i - 1, 0)] as (typeof circuits)[0];
    return { circuit, name: stepName(row.step, arity), isThreaded: row.multithreaded === "yes" };
  });
}

function ourPanel(what: string, runs: Run[], steps: Step[], notes: string[]): Panel {
  const stepOf = ({ circuit, threads = 1 }: Run) =>
    steps.find((step) => step.circuit === circuit && step.isThreaded === threads > 1);
  const ours = ourRuns(
    runs,
    "browser",
    (run) => stepOf(run) !== undefined,
    (run) => stepOf(run)?.name ?? "",
  );
  const most = max(ours, ({ threads }) => threads);
  const data = steps.flatMap((step) => {
    const own = ours.filter(
      (run) => stepOf(run) === step && (!step.isThreaded || run.threads === most),
    );
    const { data } = proverChart("", own, METRICS.prove);
    return data.map((datum) => ({ ...datum, x: undefined, label: undefined, series: step.name }));
  });
  return { chart: bars(ourTitle(what, ours[0]?.machine.label), data, notes), ifEmpty: NOT_OURS };
}

const ourSteps = (sources: Sources): Panel =>
  ourPanel(WHAT, sources.runs, theirSteps(sources), [
    "The times are of a warm prover.",
    "Our circuits take a row for each round. With that layout Poseidon's best arity is 6, not 8, and α = 7 does not halve the table, so it saves no time.",
  ]);

/** They have a chart of their own, since the machine that ran them need not have run every earlier step. */
function addedSteps(sources: Sources): Panel[] {
  const added = TUNED_STEPS.map(({ id, label }) => ({
    circuit: id,
    name: `${label.toLowerCase()} (added)`,
    isThreaded: true,
  }));
  const isAdded = (run: Run) => added.some(({ circuit }) => circuit === run.circuit);
  if (ourRuns(sources.runs, "browser", isAdded).length === 0) return [];
  const panel = ourPanel(
    "Proving time after the last step, and after two more",
    sources.runs,
    [...theirSteps(sources).slice(-1), ...added],
    ["The times are of a warm prover. The two steps marked as added are not in the publication."],
  );
  return [panel];
}

function publishedLaptops({ paper }: Sources): Panel {
  const data = column(paper, "devices", "prove").cells.map(({ row, figure }) => ({
    ...figure,
    ...proverLook(HALO2),
    series: `${row.device}, ${row.cpu}`,
    about: { prover: "halo2", machine: String(row.cpu) },
  }));
  return { chart: bars("Published: Proving time after the last step, on three laptops", data) };
}

export const alephZeroPanels = (sources: Sources): Panel[] =>
  [publishedSteps, ourSteps, publishedLaptops, addedSteps].flatMap((panel) => panel(sources));
