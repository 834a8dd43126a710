// The Provers tab: whole proofs of one statement at one size, across provers or across machines.
import { sort } from "d3-array";
import { caveatOf, findProver, findStatement, statementLabel } from "../catalog/provers.ts";
import { sizeWithUnit } from "../chart/text.ts";
import type { Run } from "../dataset/runs.ts";
import type { Estimator } from "../formula/estimator.ts";
import { METRICS, proverName } from "../views/provers.ts";
import { passes, traitsOf } from "../views/traits.ts";
import type { Contest, Measure } from "./contest.ts";
import { needsIn, propertiesFor, relabelNotes } from "./needs.ts";
import { paretoChart, withRecipes } from "./prover-charts.ts";
import { entrantOf, type Measured, type MetricId, measuredIn, runAt } from "./prover-lines.ts";
import { chooseRuns } from "./prover-rows.ts";
import { type Ranking, rankedFigures } from "./ranking.ts";
import { keepingLast } from "./selecting.ts";
import { type Tab, viewOf } from "./view.ts";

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
function drawbacksOf(run: Run): string[] {
  const [{ zeroKnowledge }, prover] = [traitsOf(run), findProver(run.prover)];
  const caveat = prover && caveatOf(prover);
  const lack = zeroKnowledge === false ? "is not" : "is not known to be";
  return [
    zeroKnowledge ? [] : `${proverName(run)} ${lack} zero-knowledge.`,
    caveat ? `${proverName(run)}: ${caveat}` : [],
  ].flat();
}

export function proversTab(estimator: Estimator, all: Run[]): Tab {
  const last = keepingLast<Measured>();
  return (choices) => {
    const needs = needsIn(choices);
    // Other needs take rows away, and never move the table to another machine or size.
    const { runtime, device } = needs;
    const offered = runtime || device ? all.filter((run) => passes(run, { runtime, device })) : all;
    const { key, runs, context, entrantLabel } = chooseRuns(
      offered.length > 0 ? offered : all,
      choices,
    );
    const { statement = "", size_unit: sizeUnit } = runs[0] ?? {};
    const { lines, sizes, usualSize } = last([key, runtime, device].join(), () => measuredIn(runs));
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
      const contest: Contest = {
        context,
        entrantLabel,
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
      const left = lines.length - kept.length;
      const warningsOn = (ranking: Ranking) => {
        const [lowest] = rankedFigures(ranking);
        const first = kept.find(({ name }) => name === lowest?.series);
        return [
          ...(left > 0 ? [`Your needs leave out ${left} of ${lines.length}.`] : []),
          ...(first ? drawbacksOf(runAt(first, size)) : []),
        ];
      };
      const view = await viewOf(contest, by, choices, { ifNone, warningsOn });
      return {
        ...view,
        chart: recipes === "show" ? await withRecipes(view.chart, estimator, runs) : view.chart,
        others: paretoChart(view.ranking, what),
      };
    };
  };
}
