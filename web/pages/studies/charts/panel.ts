// What every study draws from, and what it draws.
import type { DatasetIndex, Paper } from "../../../core/base/types.ts";
import type { Chart } from "../../../core/chart/types.ts";
import type { Run } from "../../../core/dataset/runs.ts";
import type { Entry } from "../../../core/views/arithmetic.ts";
import { comparedSize, verdict } from "../../../core/views/verdict.ts";

export interface Sources {
  paper: Paper;
  index: DatasetIndex;
  entries: Entry[];
  runs: Run[];
}

/** A chart, with the sentence above it, and what to say in its place if it has no data. */
export interface Panel {
  chart: Chart;
  answer?: string;
  ifEmpty?: string;
}

/** A chart that names its winner, and marks the size at which it does. */
export function withVerdict(chart: Chart, lowest?: string): Panel {
  const marked = { ...chart, at: comparedSize(chart) };
  return { chart: marked, answer: verdict(marked, lowest) };
}

export const withNotes = (chart: Chart, ...notes: (string | false | undefined)[]): Chart => ({
  ...chart,
  notes: [...(chart.notes ?? []), ...notes.flatMap((note) => note || [])],
});
