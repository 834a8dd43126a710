// Figures that were measured on the very circuit and machine that a question is about.
import { least } from "d3-array";
import { plural } from "../base/format.ts";
import type { Figure, Included } from "../base/types.ts";
import { isSameCircuit } from "../circuits/shape.ts";
import type { Run } from "../dataset/runs.ts";
import { FIGURES } from "./figures.ts";
import { circuitOf, measuredFigure } from "./measured.ts";
import { pricedParts } from "./parts.ts";
import type { Priced } from "./recipe.ts";
import type { Evidence, OpenSetting } from "./setting.ts";

/** The runs of the circuit itself on this machine: the statement's run first, and then the newest. */
export function runsOfCircuit({ stated, runs, circuit }: OpenSetting): Run[] {
  const isOfCircuit = (run: Run) => {
    const proved = circuitOf(run);
    return proved && circuit && isSameCircuit(proved, circuit);
  };
  return [...(stated ? [stated] : []), ...runs.filter(isOfCircuit).toReversed()];
}

/** A run that does not say what it timed is taken to include only what its prover cannot leave out. */
export const partsTimed = ({ prover }: OpenSetting, run: Run): Included[] => [
  ...new Set([...prover.includes, ...(run.includes ?? [])]),
];

function runsWith(evidence: Evidence, setting: OpenSetting, figure: Figure): Run[] {
  if (evidence.estimatesOnly) return [];
  const { machine, cores } = setting;
  const hasOtherCores = ({ threads = machine.hardware.cores }: Run) =>
    FIGURES[figure].unit === "time" && cores && cores !== threads;
  return runsOfCircuit(setting).filter((run) => measuredFigure(run, figure) && !hasOtherCores(run));
}

export function figureOfRun(run: Run, figure: Figure): Priced | undefined {
  const amount = measuredFigure(run, figure);
  const facts = [run.source, run.date, run.threads && plural(run.threads, "thread")];
  const sentences = [
    `From a run of this circuit: ${facts.filter(Boolean).join(", ")}.`,
    run.note,
    run.includes ? undefined : "What its time includes is not known.",
  ];
  const message = sentences.filter(Boolean).join(" ");
  return amount && { amount, notes: [{ kind: "measurement", message }] };
}

/**
 * The run that gives the proving time: the statement's, or else the one that timed the least besides
 * the proof. It is the same run whatever a question includes, so that the answers add up.
 */
export function provingRun(evidence: Evidence, setting: OpenSetting): Run | undefined {
  return least(runsWith(evidence, setting, "prove"), (run) =>
    run === setting.stated ? -1 : pricedParts(setting, partsTimed(setting, run)).length,
  );
}

/** Any figure but the proving time. */
export function fromRun(
  evidence: Evidence,
  setting: OpenSetting,
  figure: Figure,
  wanted: Included[] = [],
): Priced | undefined {
  // Where a process is slow to start, that is much of each of its times.
  const isMostlyStart = (run: Run) =>
    FIGURES[figure].unit === "time" &&
    setting.prover.start_shows_in &&
    run.includes?.includes("start") &&
    !wanted.includes("start");
  const run = runsWith(evidence, setting, figure).find((one) => !isMostlyStart(one));
  return run && figureOfRun(run, figure);
}
