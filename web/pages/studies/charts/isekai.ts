// isekai's five proof systems on nine circuits.
import type { Chart, Look } from "../../../core/chart/types.ts";
import { comparedSize } from "../../../core/views/verdict.ts";
import { type Panel, type Sources, withNotes, withVerdict } from "./panel.ts";
import { column, rowsOf } from "./published.ts";

/** No other chart has these implementations, so their looks are set here. */
const SYSTEMS: Record<string, Look & { series: string; library: string }> = {
  groth16: { series: "Groth16", library: "libsnark", colour: 0, marker: 0 },
  bctv14a: { series: "BCTV14a", library: "libsnark", colour: 1, marker: 1 },
  bulletproofs: { series: "Bulletproofs", library: "dalek", colour: 2, marker: 2 },
  ligero: { series: "Ligero", library: "libiop", colour: 3, marker: 3 },
  aurora: { series: "Aurora", library: "libiop", colour: 4, marker: 4 },
};

export const ISEKAI_METRICS = {
  prove: { label: "Proving time", table: "prove", suffix: "", best: "fastest" },
  verify: { label: "Verifying time", table: "verify", suffix: "", best: "fastest" },
  proof: { label: "Proof size", table: "proof_size", suffix: "", best: "smallest" },
  setup: { label: "Set-up time", table: "setup", suffix: "_time", best: "fastest" },
  key: { label: "Set-up size", table: "setup", suffix: "_size", best: "smallest" },
};
export type IsekaiMetric = keyof typeof ISEKAI_METRICS;

export function isekaiPanel({ paper }: Sources, id: IsekaiMetric): Panel {
  const { label, table, suffix, best } = ISEKAI_METRICS[id];
  const machine = String(rowsOf(paper, "machine")[0]?.cpu);
  const circuits = rowsOf(paper, "circuits");
  const data = Object.entries(SYSTEMS).flatMap(([system, { library, ...shown }]) =>
    column(paper, table, system + suffix)
      .cells.map(({ row, figure }) => ({
        ...figure,
        ...shown,
        x: Number(circuits.find(({ test }) => test === row.test)?.constraints),
        about: { circuit: String(row.test), library, machine },
      }))
      .sort((a, b) => a.x - b.x),
  );
  const { unit } = column(paper, table, `groth16${suffix}`);
  const chart: Chart = {
    kind: "lines",
    title: `Published: ${label} on nine circuits, on ${machine}`,
    unit,
    valueLabel: label,
    xLabel: "Constraints",
    sizeUnit: "constraints",
    data,
  };
  const { test: compared } = circuits.find((row) => row.constraints === comparedSize(chart)) ?? {};
  return withVerdict(
    withNotes(
      chart,
      `The marked size is the circuit ${compared}. The circuits differ in how complex their constraints are, so the lines are not smooth.`,
      unit === "time" && "The laptop swapped on the largest circuits, which slowed them.",
      id === "proof" && "The sizes are as published. The paper does not state their encodings.",
      data.some(({ failure }) => failure) && "Ligero's failed runs ran out of memory.",
      data.some(({ value }) => value === 0) &&
        "Times are published to a tenth of a second, and the shortest as “0.0 s”.",
    ),
    best,
  );
}
