// Our own measurements, to stand beside a publication's.
import { greatest, group } from "d3-array";
import type { RuntimeKind } from "../../../core/base/types.ts";
import type { Run } from "../../../core/dataset/runs.ts";
import { proverName } from "../../../core/views/provers.ts";

export const NOT_OURS =
  "zkgauge has no such measurement. Add one on the run page, or with npm run measure.";

export const SENT_BYTES = "Our sizes are the bytes that a verifier is sent.";

/** The measurements of the machine that has the most series. One chart never mixes machines. */
export function onFullestMachine<T>(
  measurements: T[],
  machineOf: (one: T) => string,
  seriesOf: (one: T) => string,
): T[] {
  const byMachine = group(measurements, machineOf).values();
  return greatest(byMachine, (own) => new Set(own.map(seriesOf)).size) ?? [];
}

/** Of the wanted runs that zkgauge measured, those of the machine with the most series. */
export function ourRuns(
  runs: Run[],
  runtime: RuntimeKind,
  isWanted: (run: Run) => boolean,
  seriesOf: (run: Run) => string = proverName,
): Run[] {
  const ours = runs.filter(
    (run) => run.kind === "measured" && run.machine.runtime.kind === runtime && isWanted(run),
  );
  return onFullestMachine(ours, ({ machine }) => machine.id, seriesOf);
}

export const ourTitle = (what: string, machine: string | undefined): string =>
  machine ? `Ours: ${what}, on ${machine}` : `Ours: ${what}`;
