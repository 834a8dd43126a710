// The measured runs to hold an estimate against.
import { sort } from "d3-array";
import type { NearRun } from "../base/types.ts";
import { sizeOf } from "../circuits/shape.ts";
import { phaseOf, type Run } from "../dataset/runs.ts";
import type { Evidence, OpenSetting } from "./setting.ts";

const SHOWN = 2;

/** On the machine itself before the same hardware, and that before any other. Then by size, and with the most threads. */
export function nearestRuns(
  { runs }: Evidence,
  { prover, machine, curve, circuit }: OpenSetting,
): NearRun[] {
  if (!circuit) return [];
  const timed = runs.flatMap((run) => {
    const ns = run.prover === prover.id && run.shape && phaseOf(run, "prove")?.time;
    return ns && run.shape ? [{ run, ns, constraints: run.constraints ?? sizeOf(run.shape) }] : [];
  });
  const distance = (run: Run) =>
    [
      run.machine.id !== machine.id,
      run.machine.hardware.id !== machine.hardware.id,
      run.machine.hardware.class !== machine.hardware.class,
    ].filter(Boolean).length;
  const size = (circuit.kind === "plonkish" && circuit.used_rows) || sizeOf(circuit);
  const ordered = sort(
    timed,
    ({ run }) => distance(run),
    ({ run }) => Number(run.curve !== curve),
    ({ constraints }) => Math.abs(Math.log(constraints / size)),
    ({ run }) => -(run.threads ?? 0),
  );
  return ordered.slice(0, SHOWN).map(({ run, ns, constraints }) => {
    const { statement: id, size, circuit, threads, includes, source, url, date } = run;
    return {
      statement: { id, size },
      circuit,
      constraints,
      machine: run.machine.id,
      threads,
      ns,
      includes,
      source,
      url,
      date,
    };
  });
}
