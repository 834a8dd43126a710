// A sweep as a chart.
import { range } from "d3-array";
import { joinSources } from "../base/sources.ts";
import type { ConfigurationId } from "../base/types.ts";
import { arithmeticLook, machineLook, PALETTE, printColour } from "../chart/palette.ts";
import type { Chart, Look } from "../chart/types.ts";
import { keyOf } from "../dataset/merge.ts";
import { DIMENSIONS, type NamedSweep } from "./analysis.ts";
import { idOf } from "./estimator.ts";
import { sharedWarnings } from "./notes.ts";
import { idsOf } from "./rows.ts";

const mainlyOn = ({ on, configuration }: NamedSweep) => idOf(on?.[0] ?? configuration);

/** A line has the look of its machine if only machines differ, and otherwise that of its library and curve. */
function lookOf(configuration: ConfigurationId, all: ConfigurationId[]): Required<Look> {
  const [curves, libraries, machines] = DIMENSIONS.map((dimension) =>
    all.some((other) => other[dimension] !== configuration[dimension]),
  );
  const machine = machineLook(configuration.machine);
  const { colour, marker = 0 } =
    machines && !curves && !libraries ? machine : arithmeticLook(configuration);
  const shift = machines && (curves || libraries) ? (machine.marker ?? 0) : 0;
  return { colour, marker: marker + shift };
}

/** The further lines of one configuration take the next colours that no other line has, while there are any. */
function looksOf(sweeps: NamedSweep[]): Look[] {
  const ids = sweeps.map(mainlyOn);
  const looks = ids.map((id) => lookOf(id, ids));
  const taken = new Set(looks.map(({ colour }) => printColour(colour)));
  return looks.map(({ colour, marker }, i) => {
    const place = ids
      .slice(0, i)
      .filter((id) => keyOf(id) === keyOf(ids[i] as ConfigurationId)).length;
    if (place === 0) return { colour, marker };
    const free =
      range(colour, colour + PALETTE.length).find((one) => !taken.has(printColour(one))) ??
      colour + place;
    taken.add(printColour(free));
    return { colour: free, marker: marker + 3 * place };
  });
}

export function sweepPlot(
  title: string,
  variable: string,
  values: number[],
  sweeps: NamedSweep[],
): Chart {
  const looks = looksOf(sweeps);
  return {
    kind: "lines",
    title,
    xLabel: variable,
    unit: sweeps.flatMap(({ amounts }) => amounts).find(Boolean)?.unit ?? "time",
    data: sweeps.flatMap((sweep, line) => {
      const { name: series, amounts, sources = [] } = sweep;
      const common = {
        series,
        about: idsOf(sweep),
        source: joinSources(["zkgauge's estimator", ...sources]),
        ...(looks[line] as Look),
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
