// What "Prove it here" needs of the files, and what it says before and after.
import { formatInterval, formatTime } from "../../core/base/format.ts";
import type { Amount, Circuit, Cost } from "../../core/base/types.ts";
import { proverCalled } from "../../core/catalog/provers.ts";
import { isConsistent } from "../../core/compiled/combine.ts";
import { changeOf } from "../../core/cost/advice.ts";
import { cost } from "../../core/cost/cost.ts";
import { figureText } from "../../core/cost/figures.ts";
import { memoryLimits } from "../../core/cost/limits.ts";
import { measuredFigure } from "../../core/cost/measured.ts";
import { fitWithin } from "../../core/cost/memory.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { browserRuntime, reportedMemory, thisDevice } from "../../runner/device.ts";
import type { Case, OwnCircuit } from "../../runner/jobs/job.ts";
import { isRecorded, type Outcome } from "../../runner/outcome.ts";
import { toProverRun } from "../../runner/record.ts";
import type { Files, Kept } from "../../ui/circuit/worker.ts";

/** The files needed to prove, or a message that names the missing ones. */
export function provable({ kept, reading }: Files): OwnCircuit | string {
  const file = (role: string) => kept.find((one) => one.role === role);
  const [key, witness, calculator, input] = ["zkey", "witness", "calculator", "input"].map(file);
  const made =
    witness?.blob ?? (calculator && input && { calculator: calculator.blob, input: input.blob });
  if (key?.role === "zkey" && reading && made) {
    // A PLONK key is of gates, though the .r1cs beside it is of constraints.
    const { witness: shares } = { witness: undefined, ...reading.circuit };
    const shape =
      key.circuit.kind === reading.circuit.kind
        ? reading.circuit
        : { ...key.circuit, witness: shares };
    return { shape, key: key.blob, witness: made };
  }
  const witnessing = calculator
    ? "the calculator's input"
    : "a .wtns, or the witness calculator (.wasm) and its input";
  return `To prove it here, add ${[!key && "its .zkey", !made && witnessing].filter(Boolean).join(", and ")}.`;
}

export const proverOf = ({ run }: Case): string => run?.prover as string;

/**
 * What the page shows for the circuit whose key it holds: the last run's arithmetic and failures,
 * and each prover's latest proof of that circuit.
 */
export function outcomesOf(kept: Kept[], earlier: Outcome[], last: Outcome[]): Outcome[] {
  const key = kept.find(({ role }) => role === "zkey");
  const isOfKey = ({ case: { own } }: Outcome) =>
    own !== undefined && key?.role === "zkey" && isConsistent(own.shape, key.circuit);
  const proofs = [...earlier, ...last].filter((one) => isOfKey(one) && isRecorded(one));
  return [
    ...last.filter((one) => !one.case.own || (isOfKey(one) && !isRecorded(one))),
    ...new Map(proofs.map((proof) => [proof.case.workload.id, proof])).values(),
  ];
}

/** How many times a lower bound on memory must fit, for a proof to start without a warning. */
const HEADROOM = 4;

/** Why the proof may not fit in this browser. */
export async function memoryWarning(evidence: Evidence, proof: Case): Promise<string | undefined> {
  const { shape, key } = proof.own as OwnCircuit;
  const question = {
    prover: proverOf(proof),
    circuit: shape,
    runtime: "browser",
    cores: proof.threads,
  } as const;
  const bound: Amount = {
    unit: "bytes",
    basis: "at_least",
    value: key.size,
    low: key.size,
    high: key.size,
  };
  const { memory = bound } = await cost(evidence, question, ["memory"]);
  const device = { ...thisDevice(), memory_bytes: reportedMemory() };
  // Trying a proof costs little, so a lower bound is worth a warning only near the limit.
  const likely: Amount =
    memory.basis === "at_least"
      ? { ...memory, basis: "extrapolated", high: HEADROOM * memory.value }
      : memory;
  const fit = fitWithin(likely, memoryLimits(proverCalled(question.prover), device, "browser"));
  return fit.verdict === "fits" ? undefined : fit.message;
}

/** From this device's arithmetic alone, and from no proof. Nothing, until that is measured. */
export async function predictedHere(
  { estimator }: Evidence,
  proof: Case,
  circuit: Circuit,
): Promise<Cost["prove"]> {
  const machine = machineOf({ machine: thisDevice(), runtime: browserRuntime() }).id;
  if (!estimator.index.machines.some(({ id }) => id === machine)) return undefined;
  return (
    await cost({ estimator, runs: [] }, { prover: proverOf(proof), circuit, machine }, ["prove"])
  ).prove;
}

export async function measuredBesidePredicted(
  evidence: Evidence,
  outcome: Outcome,
): Promise<string | undefined> {
  const [proof, run] = [outcome.case, toProverRun(outcome)];
  const measured = measuredFigure(run, "prove");
  if (!run.shape || !measured) return undefined;
  if (run.partial)
    return "The run was stopped before it had all of its proofs, so it gives no time.";
  const predicted = await predictedHere(evidence, proof, run.shape);
  const [first, witness, verify] = [
    run.phases.find(({ name }) => name === "prove")?.cold,
    measuredFigure(run, "witness")?.value,
    measuredFigure(run, "verify")?.value,
  ];
  const change = predicted ? changeOf(measured, predicted) : 0;
  return [
    `Measured: ${formatTime(measured.value)} once warm, with ${proverCalled(proverOf(proof)).label}, and the proof verifies.`,
    predicted
      ? `Predicted: ${figureText(predicted)} (${formatInterval(predicted)}), which is ${Math.abs(change)}% ${change < 0 ? "under" : "over"}.`
      : "There is no prediction, since this device's arithmetic was not measured.",
    first &&
      `The first proof took ${formatTime(first)}, with start-up${witness ? " and the witness" : ""}.`,
    witness && `The witness took ${formatTime(witness)}, which a warm time leaves out.`,
    verify && `Verifying took ${formatTime(verify)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
