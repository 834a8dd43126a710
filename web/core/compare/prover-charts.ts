// What the Provers tab draws besides the ranked measure.
import { ascending } from "d3-array";
import type { Chart, Datum } from "../chart/types.ts";
import { FEWEST_CONSTRAINTS } from "../cost/level.ts";
import { predictions } from "../cost/prediction.ts";
import type { Run } from "../dataset/runs.ts";
import type { Estimator } from "../formula/estimator.ts";
import { runNames } from "../views/provers.ts";
import { leftOutRemark } from "./caveats.ts";
import { figureOf, type Ranking } from "./ranking.ts";
import type { Shown } from "./view.ts";

const MOST_POINTS = 30;

/** Adds what the recipes make of the charted runs, from their machine's arithmetic. */
export async function withRecipes(chart: Chart, estimator: Estimator, runs: Run[]): Promise<Chart> {
  const [nameOf, drawn] = [runNames(runs), new Set(chart.data.map(({ series }) => series))];
  const wanted = runs.filter(
    (run) => drawn.has(nameOf(run).series) && (run.constraints ?? run.size) >= FEWEST_CONSTRAINTS,
  );
  const estimates = (await predictions(estimator, wanted)).map(({ run, amount }): Datum => {
    const [name, { value, low, high, basis }] = [nameOf(run), amount];
    return {
      ...name,
      series: `${name.series}, estimated`,
      x: run.size,
      value,
      low,
      high,
      estimate: basis,
      threads: run.threads,
      source: "zkgauge's recipes",
    };
  });
  const note =
    estimates.length > 0
      ? "A dashed line is a recipe's estimate from the machine's arithmetic. It takes no part in the ranking."
      : "No recipe prices these runs on this machine's arithmetic. Choose another statement or machine.";
  return { ...chart, data: [...chart.data, ...estimates], notes: [...(chart.notes ?? []), note] };
}

/** Time against proof size, if two entrants have both. The guide joins those that nothing beats on both. */
export function paretoChart(ranking: Ranking, what: string): Shown[] {
  const { contest, rows } = ranking;
  const data = rows
    .flatMap(({ entrant, isOut }): Datum[] => {
      const [time, size] = ["prove", "proof"].map((id) => figureOf(entrant, { id }));
      return time && size && !isOut ? [{ ...time, x: size.value }] : [];
    })
    .sort((a, b) => ascending(a.x, b.x) || ascending(a.value, b.value));
  if (data.length < 2 || data.length > MOST_POINTS) return [];
  const guide: NonNullable<Chart["guide"]> = [];
  for (const datum of data) {
    const { x = 0, value = 0 } = datum;
    datum.isHighlighted = value < (guide.at(-1)?.value ?? Infinity);
    if (datum.isHighlighted) guide.push({ x, value });
  }
  const front = data.filter(({ isHighlighted }) => isHighlighted).map(({ series }) => series);
  const chart: Chart = {
    kind: "scatter",
    title: `Proving time against proof size: ${contest.context}`,
    unit: "time",
    xUnit: "bytes",
    xLabel: "Proof size",
    data,
    guide,
    notes: ["The dotted line is the Pareto front.", ...leftOutRemark(ranking)],
  };
  const answer = `For ${what}, nothing is both faster and smaller than these: ${front.join("; ")}.`;
  return [{ chart, answer }];
}
