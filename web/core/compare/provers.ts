// The Provers tab: whole proofs of one statement at one size, across provers or across machines.
import { greatest, group, max, sort } from "d3-array";
import { plural } from "../base/format.ts";
import { caveatOf, findProver, findStatement, statementLabel } from "../catalog/provers.ts";
import { sizeWithUnit } from "../chart/text.ts";
import { partsText } from "../cost/figures.ts";
import type { Run } from "../dataset/runs.ts";
import type { Estimator } from "../formula/estimator.ts";
import { METRICS, proverName, runDatum, runNames } from "../views/provers.ts";
import { pointAt, sizesIn, usefulSize } from "../views/sizes.ts";
import { passes, traitsOf } from "../views/traits.ts";
import {
  type Cell,
  type Choices,
  type Contest,
  detailOf,
  type Entrant,
  type Measure,
} from "./contest.ts";
import { needsIn, propertiesFor, relabelNotes, traitCells } from "./needs.ts";
import { paretoChart, withRecipes } from "./prover-charts.ts";
import { rankedFigures } from "./ranking.ts";
import { chooseAmong, chooseThreads, keepingLast } from "./selecting.ts";
import { type Tab, viewOf } from "./view.ts";

type MetricId = keyof typeof METRICS;

/** Each column's heading, and how a headline speaks of it. */
const COLUMNS: Record<MetricId, [heading: string, subject: string]> = {
  prove: ["Warm proof", "proving"],
  first: ["First proof", "a first proof of"],
  proof: ["Proof size", "the size of a proof of"],
  verify: ["Verifying", "verifying"],
  memory: ["Memory", "the memory to prove"],
  setup: ["Set-up", "setting up"],
  cost: ["Cost", "the cost of proving"],
};

const proverLabel = (run: Run) => findProver(run.prover)?.label ?? run.label ?? run.framework;
const countOf = (runs: Run[], key: (run: Run) => string) => new Set(runs.map(key)).size;

/** Of groups of runs, the one that compares the most, and then the newest. */
function fullest(groups: Map<string, Run[]>, size: (runs: Run[]) => number): string {
  const newest = sort(groups, ([, runs]) => max(runs, ({ date }) => date) ?? "").reverse();
  return greatest(newest, ([, runs]) => size(runs))?.[0] ?? "";
}

/** Nobody has checked a visitor's runs, so they never decide what the tab opens on. */
const checked = (runs: Run[]) => runs.filter(({ kind }) => kind !== "submitted");
const provers = (runs: Run[]) => countOf(checked(runs), ({ prover }) => prover);
const machines = (runs: Run[]) => countOf(runs, ({ machine }) => machine.id);

/** The statement with the most provers on one machine. A link's machine must have it. */
function usualStatement(runs: Run[], machine?: string): string {
  const byStatement = (some: Run[]) =>
    fullest(
      group(some, ({ statement }) => statement),
      (own) => max(group(own, (run) => run.machine.id).values(), provers) ?? 0,
    );
  const [usual, here] = [byStatement(runs), runs.filter((run) => run.machine.id === machine)];
  return here.length === 0 || here.some((run) => run.statement === usual)
    ? usual
    : byStatement(here);
}

/** Of each prover on each machine, the runs on the most threads within a limit. */
function onMostThreads(runs: Run[], limit: number): Run[] {
  const allowed = runs.filter(({ threads = Infinity }) => threads <= limit);
  return [...group(allowed, (run) => `${run.machine.id} ${proverName(run)}`).values()].flatMap(
    (own) => {
      const most = max(own, ({ threads }) => threads);
      return own.filter(({ threads }) => threads === most);
    },
  );
}

/** A time that has more in it than a warm proof and its witness is not like the others. */
function extraTimed({ includes = [] }: Run, id: MetricId): string | undefined {
  const timed = {
    prove: ["start", "key"],
    cost: ["start", "key"],
    setup: ["start"],
    verify: ["start"],
  };
  const extra = includes.filter((part) => timed[id as keyof typeof timed]?.includes(part));
  return extra.length > 0 ? `The time includes ${partsText(extra)}.` : undefined;
}

/** One entrant's runs, by ascending size, and its line for each metric. */
interface Line {
  name: string;
  runs: Run[];
  pointsOf(id: string): Cell[];
}

function linesOf(runs: Run[]): Line[] {
  const nameOf = runNames(runs);
  return [...group(runs, (run) => nameOf(run).series)].map(([name, own]) => {
    const look = nameOf(own[0] as Run);
    const points = new Map<string, Cell[]>(
      Object.entries(METRICS).map(([id, metric]) => [
        id,
        own.flatMap((run): Cell[] => {
          const datum = runDatum(run, look, metric);
          return datum ? [{ ...datum, caveat: extraTimed(run, id as MetricId) }] : [];
        }),
      ]),
    );
    const pointsOf = (id: string) => points.get(id) ?? [];
    return { name, runs: own, pointsOf };
  });
}

function measuredIn(runs: Run[]) {
  const lines = linesOf(runs);
  return {
    lines,
    sizes: sizesIn(runs.map(({ size }) => ({ x: size }))),
    usualSize: usefulSize(lines.map((line) => line.pointsOf("prove"))),
  };
}

/** The run that a row's version and properties are of. */
const runAt = ({ runs }: Line, size: number): Run =>
  greatest(runs, (run) => -Math.abs(Math.log(run.size / size)) - (run.failure ? 99 : 0)) as Run;

function entrantOf(line: Line, measures: Measure[], size: number): Entrant {
  const [cells, gaps] = [new Map<string, Cell>(), new Map<string, string>()];
  for (const { id } of measures) {
    const points = line.pointsOf(id);
    const point = pointAt(points, size);
    if (point) cells.set(id, point);
    else if (points.some(({ value }) => value)) gaps.set(id, "not measured at this size");
  }
  const run = runAt(line, size);
  return {
    name: line.name,
    detail: detailOf(
      run.framework_version,
      run.threads && plural(run.threads, "thread"),
      run.date?.slice(0, 4),
    ),
    isOwn: run.kind === "imported",
    cells,
    gaps,
    properties: traitCells(run),
  };
}

function notesOn(runs: Run[], by: MetricId): string[] {
  const hasWitness = (run: Run) => run.includes?.includes("witness");
  const without = [
    ...new Set(runs.filter((run) => run.includes && !hasWitness(run)).map(proverName)),
  ];
  return [
    findStatement(runs[0]?.statement ?? "")?.about,
    "Each prover has a circuit of its own, so this compares programs and not only proof systems.",
    runs.some(hasWitness) &&
      without.length > 0 &&
      `Proving includes making the witness, except for: ${without.join("; ")}.`,
    runs.some(({ includes }) => !includes) &&
      "Some sources do not say what their proving time includes.",
    "A first proof runs from the start of a browser's worker, with any keys that it makes, and is not measured natively.",
    runs.some(({ proof_bytes, sentBytes }) => sentBytes !== proof_bytes) &&
      "A proof's size is the bytes that a verifier is sent. Where a source has its size in memory or as JSON, they are counted from the proof's format.",
    by === "prove" &&
      runs.some(({ system }) => system === "stark") &&
      "A STARK's prover searches for a nonce, whose time is luck. That shows at small sizes.",
    by === "cost" && "A cost is the rent of the whole machine for the time of one proof.",
    ...relabelNotes(runs),
  ].filter((note) => typeof note === "string");
}

/** What would keep many from using the prover that comes first. */
function warningsOn(run: Run | undefined): string[] {
  if (!run) return [];
  const [{ zeroKnowledge }, prover] = [traitsOf(run), findProver(run.prover)];
  const caveat = prover && caveatOf(prover);
  const lack = zeroKnowledge === false ? "is not" : "is not known to be";
  return [
    zeroKnowledge ? [] : `${proverName(run)} ${lack} zero-knowledge.`,
    caveat ? `${proverName(run)}: ${caveat}` : [],
  ].flat();
}

function chooseRuns(all: Run[], choices: Choices) {
  const [, ofStatement] = chooseAmong(choices, "circuit", "Statement", all, {
    idOf: ({ statement }) => statement,
    labelOf: ({ statement }) => statementLabel(statement),
    preferred: (groups) => [usualStatement([...groups.values()].flat(), choices.text("machine"))],
  });
  const rows = choices.choose("by", "Rows", [
    ["prover", "Provers"],
    ["machine", "Machines"],
  ]);
  const [subject, runs] =
    rows === "prover"
      ? chooseAmong(choices, "machine", "Machine", ofStatement, {
          idOf: ({ machine }) => machine.id,
          labelOf: ({ machine }) => machine.label,
          preferred: (groups) => [fullest(groups, provers)],
        })
      : chooseAmong(choices, "prover", "Prover", ofStatement, {
          idOf: ({ prover }) => prover,
          labelOf: proverLabel,
          preferred: (groups) => [fullest(groups, machines)],
        });
  const limit = chooseThreads(
    choices,
    runs.map(({ threads }) => threads),
  );
  return { rows, subject, limit, runs: onMostThreads(runs, limit) };
}

export function proversTab(estimator: Estimator, all: Run[]): Tab {
  const last = keepingLast<ReturnType<typeof measuredIn>>();
  return (choices) => {
    const needs = needsIn(choices);
    // Other needs take rows away, and never move the table to another machine or size.
    const { runtime, device } = needs;
    const offered = runtime || device ? all.filter((run) => passes(run, { runtime, device })) : all;
    const { rows, subject, limit, runs } = chooseRuns(offered.length > 0 ? offered : all, choices);
    const { statement = "", size_unit: sizeUnit } = runs[0] ?? {};
    const key = [statement, rows, subject, limit, runtime, device].join();
    const { lines, sizes, usualSize } = last(key, () => measuredIn(runs));
    const size = Number(
      choices.choose(
        "size",
        "Size",
        sizes.map((one) => [String(one), sizeWithUnit(one, sizeUnit)]),
        String(usualSize),
      ),
    );
    const ids = (Object.keys(COLUMNS) as MetricId[]).filter(
      (id) => id !== "cost" || runs.some((run) => METRICS.cost.read(run).value),
    );
    const by = choices.choose(
      "metric",
      "Rank by",
      ids.map((id) => [id, COLUMNS[id][0]]),
    );
    const hasRecipes = by === "prove" && sizes.length > 1;
    const recipes = choices.choose(
      "recipe",
      "Recipes' estimates",
      hasRecipes
        ? [
            ["hide", "Hidden"],
            ["show", "Shown"],
          ]
        : [],
    );

    return async () => {
      const what = `${statementLabel(statement)} at ${sizeWithUnit(size, sizeUnit)}`;
      const measures = ids.map((id): Measure => {
        const [[label, about], { unit, best }] = [COLUMNS[id], METRICS[id]];
        return {
          id,
          label,
          unit,
          lowest: best,
          opening: `For ${about} ${what}`,
          at: size,
          sizeUnit,
        };
      });
      const kept = lines.filter((line) => passes(runAt(line, size), needs));
      const keptRuns = kept.flatMap((line) => line.runs);
      const onlyMachine = rows === "machine" && machines(runs) === 1 && runs[0]?.machine.label;
      const contest: Contest = {
        context: [statementLabel(statement), subject, onlyMachine].filter(Boolean).join(", "),
        entrantLabel: rows === "prover" || onlyMachine ? "Prover" : "Machine",
        // A phone shows three columns, so those without any figure go last.
        measures: sort(measures, ({ id }) =>
          lines.every((line) => !line.pointsOf(id).some(({ value }) => value)),
        ),
        properties: propertiesFor(needs),
        entrants: kept.map((line) => entrantOf(line, measures, size)),
        notes: notesOn(keptRuns, by),
        lineOf: ({ name }, { id }) => kept.find((line) => line.name === name)?.pointsOf(id) ?? [],
      };
      const ifNone =
        kept.length === 0 ? "no prover here is known to meet all of these needs." : undefined;
      const view = await viewOf(contest, by, choices, ifNone);
      const first = kept.find(({ name }) => name === rankedFigures(view.ranking)[0]?.series);
      const left = lines.length - kept.length;
      return {
        ...view,
        remarks: [
          ...(left > 0 ? [`Your needs leave out ${left} of ${lines.length}.`] : []),
          ...warningsOn(first && runAt(first, size)),
          ...view.remarks,
        ],
        chart: recipes === "show" ? await withRecipes(view.chart, estimator, runs) : view.chart,
        others: paretoChart(view.ranking, what),
      };
    };
  };
}
