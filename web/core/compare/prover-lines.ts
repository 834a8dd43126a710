// The Provers tab's rows: each entrant's runs as a line against size, and what it has at one size.
import { greatest, group } from "d3-array";
import { plural } from "../base/format.ts";
import { partsText } from "../cost/figures.ts";
import type { Run } from "../dataset/runs.ts";
import { METRICS, runDatum, runNames } from "../views/provers.ts";
import { pointAt, sizesIn, usefulSize } from "../views/sizes.ts";
import { type Cell, detailOf, type Entrant, type Measure } from "./contest.ts";
import { traitCells } from "./needs.ts";

export type MetricId = keyof typeof METRICS;

/** A time that has more in it than a warm proof and its witness is not like the others. */
function extraTimed({ includes = [] }: Run, id: MetricId): string | undefined {
  const timed = {
    prove: ["start", "key"],
    cost: ["start", "key"],
    setup: ["start"],
    verify: ["start"],
  };
  const extra = includes.filter((part) => timed[id as keyof typeof timed]?.includes(part));
  return extra.length > 0 ? `The time includes ${partsText(extra)}.` : undefined;
}

/** One entrant's runs, by ascending size, and its line for each metric. */
interface Line {
  name: string;
  runs: Run[];
  pointsOf(id: string): Cell[];
}

function linesOf(runs: Run[]): Line[] {
  const nameOf = runNames(runs);
  return [...group(runs, (run) => nameOf(run).series)].map(([name, own]) => {
    const look = nameOf(own[0] as Run);
    const points = new Map<string, Cell[]>(
      Object.entries(METRICS).map(([id, metric]) => [
        id,
        own.flatMap((run): Cell[] => {
          const datum = runDatum(run, look, metric);
          return datum ? [{ ...datum, caveat: extraTimed(run, id as MetricId) }] : [];
        }),
      ]),
    );
    const pointsOf = (id: string) => points.get(id) ?? [];
    return { name, runs: own, pointsOf };
  });
}

export interface Measured {
  lines: Line[];
  sizes: number[];
  usualSize?: number;
}

export function measuredIn(runs: Run[]): Measured {
  const lines = linesOf(runs);
  return {
    lines,
    sizes: sizesIn(runs.map(({ size }) => ({ x: size }))),
    usualSize: usefulSize(lines.map((line) => line.pointsOf("prove"))),
  };
}

/** The run that a row's version and properties are of. */
export const runAt = ({ runs }: Line, size: number): Run =>
  greatest(runs, (run) => -Math.abs(Math.log(run.size / size)) - (run.failure ? 99 : 0)) as Run;

export function entrantOf(line: Line, measures: Measure[], size: number): Entrant {
  const [cells, gaps] = [new Map<string, Cell>(), new Map<string, string>()];
  for (const { id } of measures) {
    const points = line.pointsOf(id);
    const point = pointAt(points, size);
    if (point) cells.set(id, point);
    else if (points.some(({ value }) => value)) gaps.set(id, "not measured at this size");
  }
  const run = runAt(line, size);
  return {
    name: line.name,
    detail: detailOf(
      run.framework_version,
      run.threads && plural(run.threads, "thread"),
      run.date?.slice(0, 4),
    ),
    isOwn: run.kind === "imported",
    cells,
    gaps,
    properties: traitCells(run),
  };
}
