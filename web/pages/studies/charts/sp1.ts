// Three BN254 libraries inside the SP1 zkVM, with and without precompiles.
import type { Datum } from "../../../core/chart/types.ts";
import { METRICS } from "../../../core/views/provers.ts";
import { byValue } from "../../../core/views/winners.ts";
import { type Panel, type Sources, withVerdict } from "./panel.ts";
import { column, rowsOf } from "./published.ts";

const MINUTE = 60e9;
const HOUR = 60 * MINUTE;

export function sp1Panels({ paper }: Sources, id: "prove" | "verify"): Panel[] {
  const { label } = METRICS[id];
  const machine = String(rowsOf(paper, "machine")[0]?.device);
  const { unit, cells } = column(paper, "configurations", id);
  const crates = [...new Set(cells.map(({ row }) => row.crate))];
  const data = cells
    .map(({ row, figure }): Datum => {
      const hasPrecompile = row.precompile !== "none";
      return {
        ...figure,
        // The report gives times above an hour to the minute, and the others to the second.
        resolution: (figure.value ?? 0) > HOUR ? MINUTE : figure.resolution,
        series: `${row.crate}, ${hasPrecompile ? row.precompile : "no"} precompile`,
        colour: crates.indexOf(row.crate),
        marker: hasPrecompile ? 1 : 0,
        x: Number(row.cycles),
        about: { configuration: String(row.configuration), library: String(row.crate), machine },
      };
    })
    .sort(byValue);
  const shared = { unit, valueLabel: label, notes: ["The report gives each time as approximate."] };
  return [
    withVerdict({
      ...shared,
      kind: "bars",
      title: `Published: ${label} for a key exchange in SP1, on ${machine}`,
      data: data.map(({ x: _, ...datum }) => datum),
    }),
    {
      chart: {
        ...shared,
        kind: "scatter",
        title: `Published: ${label} against SP1's cycles, on ${machine}`,
        xLabel: "Cycles",
        xUnit: "count",
        data,
      },
    },
  ];
}
