// Whether a proof fits in a machine's memory, by its estimate and by the runs that finished there.
import { max } from "d3-array";
import { formatBytes } from "../base/format.ts";
import type { Amount, Note, Reason, Verdict } from "../base/types.ts";
import { completed } from "../circuits/shape.ts";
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
 * An estimate that no measurement in this runtime supports rules a prover out only from this many times
 * the limit. This is a margin of judgement, and not a fitted number.
 */
const UNTESTED_MARGIN = 4;

const reason = (verdict: Verdict, message: string): Reason => ({
  kind: "feasibility",
  verdict,
  message,
});

/** `untested` says why the estimate may be far too high, if it may. */
export function fitWithin(
  memory: Amount | undefined,
  { most, usual, isKnown }: MemoryLimits,
  untested?: string,
): Reason {
  if (!memory) return reason("unsure", "Its memory is unknown.");
  const said = `Memory: ${figureText(memory)}`;
  const limit = `the ${formatBytes(most)} that it can have here`;
  if (memory.value > most * (untested ? UNTESTED_MARGIN : 1))
    return reason("fails", `${said}, over ${limit}.`);
  const reasonToDoubt = untested ? ` ${untested}` : "";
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

function isMeasuredInBrowsers({ runs }: Evidence, { prover }: OpenSetting): boolean {
  return runs.some(
    (run) =>
      run.prover === prover.id &&
      run.machine.runtime.kind === "browser" &&
      measuredFigure(run, "memory"),
  );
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
  const unmeasured =
    setting.runtime === "browser" && !isMeasuredInBrowsers(evidence, setting)
      ? "The estimate is from runs outside a browser, since none in a browser measured its memory."
      : undefined;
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
    const untested = unmeasured ?? (isLowered ? "It may take less." : undefined);
    return { amount: lowered, fit: fitWithin(lowered, limits, untested), notes };
  }
  const capped = (end: number) => Math.min(end, limits.most);
  const amount = { ...lowered, value: capped(lowered.value), high: capped(lowered.high) };
  // That run may have had more than the usual limit allows.
  if (!hasRun && limits.usual && amount.value > limits.usual.bytes)
    return { amount, fit: fitWithin(amount, limits), notes };
  const vouched = `Memory: ${figureText(amount)}, which fits: a circuit that needs as much was proved here.`;
  return { amount, fit: hasRun ? proved : reason("fits", vouched), notes };
}
