// What a prover's runs say: the circuit that each proved, and its figures.
import { quantile } from "d3-array";
import type { Amount, Circuit, Figure, Included, Prover, ProverRun } from "../base/types.ts";
import { findProver } from "../catalog/provers.ts";
import { phaseOf, type Run } from "../dataset/runs.ts";
import { FIGURES } from "./figures.ts";

/** The recipes' word for each hash that they can price. */
const HASHES = new Map([
  ["blake3_256", "blake3"],
  ["sha3_256", "keccak"],
]);

const STARK_NUMBERS = ["blowup", "queries", "folding", "remainder", "grinding", "extension"];

/** A STARK's parameters change its work as much as its trace does, so they are part of its circuit. */
export function circuitOf({ shape, parameters = {} }: ProverRun): Circuit | undefined {
  if (shape?.kind !== "air") return shape;
  const numbers = STARK_NUMBERS.flatMap((name) =>
    typeof parameters[name] === "number" ? [[name, parameters[name]]] : [],
  );
  const hash =
    parameters.hash === undefined ? shape.hash : (HASHES.get(String(parameters.hash)) ?? "other");
  return { ...shape, ...Object.fromEntries(numbers), hash };
}

/** What the wires hold changes a time several-fold, so a recipe is held only to runs that it can match in that. */
export function isCounted(circuit: Circuit): boolean {
  return circuit.kind === "air" || circuit.kind === "plonkish" || circuit.witness !== undefined;
}

interface MeasuredTime {
  ns: number;
  includes: Included[];
}

/** Where each phase started a process, and one of them does little else. */
export const startTime = ({ start_shows_in }: Prover, run: Run): number | undefined =>
  start_shows_in && run.includes?.includes("start")
    ? phaseOf(run, start_shows_in)?.time
    : undefined;

/** Without the start of the process, where that is not wanted and the run shows how long it took. */
export function provingTime(
  prover: Prover,
  run: Run,
  wanted: Included[] = [],
): MeasuredTime | undefined {
  // A publication that does not say what it timed is still all that there is of its machine.
  const { includes = run.kind === "published" ? prover.includes : undefined } = run;
  const ns = phaseOf(run, "prove")?.time;
  if (ns === undefined || !includes) return undefined;
  const start = startTime(prover, run);
  if (!start || wanted.includes("start")) return { ns, includes };
  return start < ns
    ? { ns: ns - start, includes: includes.filter((part) => part !== "start") }
    : undefined;
}

/** Some runs have the size of a proof in memory, or as text, which is not what a verifier is sent. */
const recordsSentBytes = ({ prover, parameters }: ProverRun): boolean =>
  parameters?.encoding !== "memory" && !findProver(prover)?.writes_proofs_as_text;

/** A time's interval is the central 90% of its samples. */
export function measuredFigure(run: ProverRun, figure: Figure): Amount | undefined {
  if (run.failure) return undefined;
  const { unit } = FIGURES[figure];
  const amount = (value?: number, samples: number[] = []): Amount | undefined => {
    const [low = value, high = value] = [0.05, 0.95].map((p) => quantile(samples, p));
    return value && low && high
      ? { unit, value, low: Math.min(low, value), high: Math.max(high, value), basis: "measured" }
      : undefined;
  };
  switch (figure) {
    case "prove":
    case "key_loading":
    case "witness":
    case "setup":
    case "verify":
      return amount(phaseOf(run, figure)?.time, phaseOf(run, figure)?.samples);
    case "memory":
      return amount(phaseOf(run, "prove")?.peak_memory_bytes);
    case "key":
      return amount(run.key_bytes);
    case "proof":
      return recordsSentBytes(run) ? amount(run.proof_bytes) : undefined;
    case "gas":
      return amount(run.gas);
    default:
      return undefined;
  }
}
