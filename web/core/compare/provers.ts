// The Provers tab: whole proofs of one statement at one size, across provers or across machines.
import { group, sort } from "d3-array";
import { caveatOf, findProver, findStatement, statementLabel } from "../catalog/provers.ts";
import { sizeWithUnit } from "../chart/text.ts";
import type { Run } from "../dataset/runs.ts";
import type { Estimator } from "../formula/estimator.ts";
import { METRICS, proverName } from "../views/provers.ts";
import { type Filters, passes, traitsOf } from "../views/traits.ts";
import { leadersOf } from "../views/winners.ts";
import { some } from "./caveats.ts";
import type { Contest, Measure } from "./contest.ts";
import { needsIn, needsText, propertiesFor, relabelNotes } from "./needs.ts";
import { paretoChart, withRecipes } from "./prover-charts.ts";
import { entrantOf, type Measured, type MetricId, measuredIn, runAt } from "./prover-lines.ts";
import { chooseRuns, proverLabel } from "./prover-rows.ts";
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
    runs.some((run) => traitsOf(run).postQuantum && traitsOf(run).securityBits) &&
      "A post-quantum prover's bits of security are as it or its source states them, and may be only conjectured.",
    ...libraryCaveats(runs),
    ...relabelNotes(runs),
  ].filter((note) => typeof note === "string");
}

/** Each caveat of a prover's library once, with the provers that it is about. */
const libraryCaveats = (runs: Run[]): string[] =>
  [...group(runs, ({ prover }) => caveatFor(prover))].flatMap(([caveat, own]) =>
    caveat ? `${some(own.map(proverName))}: ${caveat}` : [],
  );

function caveatFor(id: string): string | undefined {
  const prover = findProver(id);
  return prover && caveatOf(prover);
}

/** What would keep many from using the provers that come first. */
function drawbacksOf(leaders: Run[]): string[] {
  const byHiding = group(leaders, (run) => traitsOf(run).zeroKnowledge);
  const lacks = [...byHiding].flatMap(([hides, own]) => {
    const names = [...new Set(own.map(proverName))];
    const lack = `${names.length > 1 ? "are" : "is"} not${hides === false ? "" : " known to be"}`;
    return hides ? [] : `${some(names)} ${lack} zero-knowledge.`;
  });
  return [...lacks, ...libraryCaveats(leaders)];
}

/** A prover that meets the needs may have no run of this statement on this machine. Those with the lowest figures come first. */
function othersMeeting(needs: Filters, all: Run[], here: Run[], by: MetricId): string[] {
  const shown = new Set(here.map(proverLabel));
  const others = all.filter((run) => !shown.has(proverLabel(run)) && passes(run, needs));
  const lowestFirst = sort(others, (run) => METRICS[by].read(run).value);
  const names = [...group(lowestFirst, proverLabel)].map(
    ([label, [run]]) => `${label} (${statementLabel(run?.statement ?? "")})`,
  );
  return names.length > 0
    ? [`Other statements or machines have more provers that meet these needs: ${some(names)}.`]
    : [];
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
      const needed = needsText(needs);
      const among = needed && `, among provers with ${needed}`;
      const what = `${statementLabel(statement)} at ${sizeWithUnit(size, sizeUnit)}${among}`;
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
        context: context + among,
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
        const leaders = leadersOf(rankedFigures(ranking)).flatMap(({ series }) =>
          kept.filter(({ name }) => name === series),
        );
        return [
          ...(left > 0 ? [`These needs leave out ${left} of ${lines.length}.`] : []),
          ...drawbacksOf(leaders.map((line) => runAt(line, size))),
        ];
      };
      const view = await viewOf(contest, by, choices, { ifNone, warningsOn });
      return {
        ...view,
        remarks: [...view.remarks, ...(needed ? othersMeeting(needs, all, keptRuns, by) : [])],
        chart: recipes === "show" ? await withRecipes(view.chart, estimator, runs) : view.chart,
        others: paretoChart(view.ranking, what),
      };
    };
  };
}
