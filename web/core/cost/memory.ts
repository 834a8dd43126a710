// Whether a proof fits in a machine's memory, by its estimate and by the runs that finished there.
import { max } from "d3-array";
import { formatBytes } from "../base/format.ts";
import type { Amount, Note, Reason, Verdict } from "../base/types.ts";
import { completed } from "../circuits/shape.ts";
import type { Run } from "../dataset/runs.ts";
import { isRefused } from "../formula/estimator.ts";
import { estimatedFigure } from "./figure.ts";
import { figureText, times } from "./figures.ts";
import { runsOfCircuit } from "./from-run.ts";
import { type MemoryLimits, memoryLimits } from "./limits.ts";
import { circuitOf, measuredFigure } from "./measured.ts";
import { type Evidence, hasCircuit, type OpenSetting, type Setting } from "./setting.ts";

/** Any machine that runs a prover has this much. */
const LITTLE_MEMORY = 2 ** 29;
/**
 * An estimate that may be far too high rules a prover out only from this many times the limit.
 * This is a margin of judgement, and not a fitted number.
 */
const MARGIN = 4;

/** Why an estimate that is over the limit may be too high, and the estimate from which it surely is not. */
interface Doubt {
  text: string;
  ruledOutAbove: number;
}

const reason = (verdict: Verdict, message: string): Reason => ({
  kind: "feasibility",
  verdict,
  message,
});

export function fitWithin(
  memory: Amount | undefined,
  { most, usual, isKnown }: MemoryLimits,
  doubt?: Doubt,
): Reason {
  if (!memory) return reason("unsure", "Its memory is unknown.");
  const said = `Memory: ${figureText(memory)}`;
  const limit = `the ${formatBytes(most)} that it can have here`;
  if (memory.value > (doubt?.ruledOutAbove ?? most))
    return reason("fails", `${said}, over ${limit}.`);
  const reasonToDoubt = doubt ? ` ${doubt.text}` : "";
  const lowest = usual && usual.bytes < most ? usual : undefined;
  if (memory.high > (lowest?.bytes ?? most)) {
    const within = lowest ? `the ${formatBytes(lowest.bytes)} ${lowest.text}` : limit;
    return reason("unsure", `${said}, which may not fit in ${within}.${reasonToDoubt}`);
  }
  if (memory.basis === "at_least")
    return reason("unsure", `${said}, which is only a lower bound, so it may not fit.`);
  if (!isKnown && memory.high > LITTLE_MEMORY)
    return reason("unsure", `${said}, and this machine's memory is unknown.`);
  return reason("fits", `${said}, which fits.`);
}

/** The highest estimate for any circuit that this prover has finished on this machine. */
async function highestFinished(evidence: Evidence, setting: Setting): Promise<number | undefined> {
  const estimates = [];
  for (const circuit of setting.runs.flatMap((run) => circuitOf(run) ?? [])) {
    if (circuit.kind !== setting.circuit.kind) continue;
    const theirs = { ...setting, circuit: completed(circuit) };
    const priced = await estimatedFigure(evidence, theirs, "memory");
    if (!isRefused(priced)) estimates.push(priced.amount.value);
  }
  return max(estimates);
}

/** For a prover in a browser, if only runs outside one have measured its memory. */
function doubtInBrowser(
  { runs }: Evidence,
  { prover, machine, runtime }: OpenSetting,
  { value, low }: Amount,
  { most }: MemoryLimits,
): Doubt | undefined {
  const isMeasurement = (run: Run) =>
    run.prover === prover.id &&
    run.machine.runtime.kind === "browser" &&
    measuredFigure(run, "memory");
  if (runtime !== "browser" || runs.some(isMeasurement)) return undefined;
  // JavaScript's garbage depends on its engine. Compiled code holds the same data in any runtime, so
  // there only the estimate's own interval leaves room for doubt.
  const margin = prover.keeps_data_outside_wasm ? MARGIN : value / low;
  return {
    text: "The estimate is from runs outside a browser, since none in a browser measured its memory.",
    ruledOutAbove: Math.min(margin * most, machine.hardware.memory_bytes ?? Infinity),
  };
}

export interface Memory {
  /** The figure to show, which finished runs may have lowered. */
  amount?: Amount;
  fit: Reason;
  notes: Note[];
}

export async function memoryOn(
  evidence: Evidence,
  setting: OpenSetting,
  figure: Amount | undefined,
): Promise<Memory> {
  const limits = memoryLimits(setting.prover, setting.machine.hardware, setting.runtime);
  const unmeasured = figure && doubtInBrowser(evidence, setting, figure, limits);
  const alone = { amount: figure, fit: fitWithin(figure, limits, unmeasured), notes: [] };
  if (alone.fit.verdict === "fits") return alone;
  const hasRun = runsOfCircuit(setting).length > 0;
  const proved = reason("fits", "It has proved this circuit here, so its memory fits.");
  if (!figure || figure.basis === "measured" || !hasCircuit(setting))
    return hasRun ? { ...alone, fit: proved } : alone;

  // A run that finished had no more than the limit. If its own estimate is higher, then estimates are
  // too high here by at least that ratio. They stay at the limit up to that run, and grow from there.
  const finished = (await highestFinished(evidence, setting)) ?? 0;
  const isLowered = figure.value > limits.most && finished > limits.most;
  const lowered = isLowered
    ? times(figure, limits.most / Math.min(figure.value, finished))
    : figure;
  const message = `The recipe gives ${figureText(figure)}. That is lowered, because a circuit for which it gives ${formatBytes(finished)} was proved here within ${formatBytes(limits.most)}.`;
  const notes: Note[] = isLowered ? [{ kind: "runs", message }] : [];
  if (figure.value > finished && !hasRun) {
    const doubt = isLowered
      ? { text: "It may take less.", ruledOutAbove: MARGIN * limits.most }
      : unmeasured;
    return { amount: lowered, fit: fitWithin(lowered, limits, doubt), notes };
  }
  const capped = (end: number) => Math.min(end, limits.most);
  const amount = { ...lowered, value: capped(lowered.value), high: capped(lowered.high) };
  // That run may have had more than the usual limit allows.
  if (!hasRun && limits.usual && amount.value > limits.usual.bytes)
    return { amount, fit: fitWithin(amount, limits), notes };
  const vouched = `Memory: ${figureText(amount)}, which fits: a circuit that needs as much was proved here.`;
  return { amount, fit: hasRun ? proved : reason("fits", vouched), notes };
}
