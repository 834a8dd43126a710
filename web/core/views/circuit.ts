// One circuit's costs on each device, as a chart and for files.
import { joinSources } from "../base/sources.ts";
import type { Table } from "../base/table.ts";
import type { Circuit, Cost, Figure, Verdict } from "../base/types.ts";
import type { Chart, Datum } from "../chart/types.ts";
import { sizeText } from "../circuits/shape.ts";
import { FIGURES } from "../cost/figures.ts";
import { budgetText, isImpossible, obstaclesOf, type Place, placeText } from "../cost/outlook.ts";
import { proverLabel } from "../cost/report.ts";
import { amountData } from "../formula/reports.ts";

/** Green, gold and red. */
const COLOURS: Record<Verdict, number> = { fits: 2, unsure: 4, fails: 1 };

export const ESTIMATED = "≈ marks an estimate, and ≥ a lower bound.";

/** A row for each figure of each cost, in base units. */
export const costData = (costs: Cost[]): Table["data"] =>
  costs.flatMap((cost) =>
    (Object.keys(FIGURES) as Figure[]).flatMap((figure) => {
      const { prover, version, curve, machine, [figure]: amount } = cost;
      return amount ? [{ prover, version, curve, machine, figure, ...amountData(amount) }] : [];
    }),
  );

/** The estimator, and the runs that it was corrected by. */
export const costSources = (costs: Cost[]): string[] => [
  ...new Set([
    "zkgauge's estimate",
    ...costs.flatMap(({ runs }) => runs.map(({ source }) => source)),
  ]),
];

export function outlookChart(places: Place[], budget: number, circuit: Circuit): Chart {
  const data = places.flatMap((place) =>
    place.rows.map((row): Datum => {
      const { value, low, high, basis } = row.prove ?? {};
      const obstacles = obstaclesOf(row).join(" ") || undefined;
      return {
        series: placeText(place),
        label: proverLabel(row),
        colour: COLOURS[row.verdict],
        value,
        low,
        high,
        estimate: basis === "measured" ? undefined : basis,
        failure: isImpossible(row) ? obstacles : undefined,
        note: obstacles,
        version: row.version,
        source: (basis === "measured" && row.runs[0]?.source) || joinSources(costSources([row])),
        about: {
          prover: row.prover,
          curve: row.curve,
          machine: row.machine,
          circuit: sizeText(circuit),
        },
      };
    }),
  );
  return {
    kind: "ranges",
    title: `Time for one proof of ${sizeText(circuit)}`,
    valueLabel: "Proving time",
    unit: "time",
    data,
    limit: { value: budget, label: `Budget: ${budgetText(budget)}` },
    notes: [
      "Green is within the budget, gold may be, and red is not. Making the witness and downloading the key come on top.",
    ],
  };
}
