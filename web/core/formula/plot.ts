import { joinSources } from "../base/sources.ts";
import { arithmeticLook, machineLook } from "../chart/palette.ts";
import type { Chart, Look } from "../chart/types.ts";
import { keyOf } from "../dataset/merge.ts";
import { DIMENSIONS, type NamedSweep } from "./analysis.ts";
import { idOf } from "./estimator.ts";
import { sharedWarnings } from "./notes.ts";
import { idsOf } from "./rows.ts";

const mainlyOn = ({ on, configuration }: NamedSweep) => idOf(on?.[0] ?? configuration);

/** A line has the look of its machine if only machines differ, and otherwise that of its library and curve. */
function lookOf(own: NamedSweep, all: NamedSweep[]): Look {
  const configuration = mainlyOn(own);
  const [curves, libraries, machines] = DIMENSIONS.map((dimension) =>
    all.some((other) => mainlyOn(other)[dimension] !== configuration[dimension]),
  );
  const machine = machineLook(configuration.machine);
  const { colour, marker = 0 } =
    machines && !curves && !libraries ? machine : arithmeticLook(configuration);
  // The named results of one configuration follow it in the palette.
  const place = all.filter((other) => keyOf(mainlyOn(other)) === keyOf(configuration)).indexOf(own);
  const shift = machines && (curves || libraries) ? (machine.marker ?? 0) : 0;
  return { colour: colour + place, marker: marker + 3 * place + shift };
}

export function sweepPlot(
  title: string,
  variable: string,
  values: number[],
  sweeps: NamedSweep[],
): Chart {
  return {
    kind: "lines",
    title,
    xLabel: variable,
    unit: sweeps.flatMap(({ amounts }) => amounts).find(Boolean)?.unit ?? "time",
    data: sweeps.flatMap((sweep) => {
      const { name: series, amounts, sources = [] } = sweep;
      const common = {
        series,
        about: idsOf(sweep),
        source: joinSources(["zkgauge's estimator", ...sources]),
        ...lookOf(sweep, sweeps),
      };
      return amounts.flatMap((amount, i) => {
        if (!amount) return [];
        const { value, low, high, basis } = amount;
        return [{ ...common, x: values[i], value, low, high, estimate: basis }];
      });
    }),
    notes: sharedWarnings(sweeps),
  };
}
