import { extent } from "d3-array";
import type { ReactNode } from "react";
import type { Chart, Datum } from "../../core/chart/types.ts";
import type { MethodReport } from "../../core/views/method.ts";
import { Figure } from "../../ui/Figure.tsx";

const SOURCE = "npm run bench:accuracy";

export function AccuracyPlots({
  accuracy,
  trials,
}: Pick<MethodReport, "accuracy" | "trials">): ReactNode {
  const medians = accuracy.flatMap(({ test, model }): Datum[] =>
    model
      ? [
          {
            series: test,
            colour: 0,
            value: model.median,
            source: SOURCE,
            note: `Of ${model.points} points, nine in ten are within ${model.p90}%.`,
          },
        ]
      : [],
  );
  const recipes = [...new Set(trials.map(({ recipe }) => recipe))];
  const points = trials.map(
    ({ test, recipe, label, measured, estimated }): Datum => ({
      series: recipe,
      colour: recipes.indexOf(recipe),
      marker: recipes.indexOf(recipe),
      label,
      x: measured,
      value: estimated / measured,
      source: SOURCE,
      note: test,
    }),
  );
  const ratios: Chart = {
    kind: "scatter",
    title: "Each prover's estimate over its measured time",
    unit: "ratio",
    valueLabel: "Estimate over measured time",
    xUnit: "time",
    xLabel: "Measured time",
    data: points,
    notes: ["On the dotted line, the estimate equals the measurement."],
    guide: extent(trials, ({ measured }) => measured).map((x = 1) => ({ x, value: 1 })),
  };
  return (
    <>
      <Figure chart={ratios} answer="Below the dotted line, the estimate was too low." />
      <Figure
        id="2"
        chart={{
          kind: "bars",
          title: "Median error of each back-test of zkgauge's estimates",
          unit: "percent",
          valueLabel: "Median error",
          data: medians,
        }}
      />
    </>
  );
}
