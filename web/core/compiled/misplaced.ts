// Names a circuit's file that was given where a log of benchmarks was expected.
import { InputError } from "../base/errors.ts";
import { readOrSetAside, whatCostReads } from "./read.ts";
import { sourceOf } from "./source.ts";

const ADVICE =
  "It has no benchmark results. For a circuit's cost, use the Circuit page or `zkgauge cost`.";

/**
 * Throws if `cost` reads the file. With `mayGuess`, it also throws for the files that lie beside a
 * circuit, which are recognised less surely.
 */
export async function refuseCircuitFile(bytes: Uint8Array, name: string, mayGuess: boolean) {
  const source = sourceOf(name, bytes);
  const what = await whatCostReads(source);
  const part = !what && mayGuess ? await readOrSetAside(source) : undefined;
  const guess =
    part?.role === "unused" && part.refusal.kind === "unsupported" && part.refusal.brief;
  const cause = what ? `this is ${what}.` : guess;
  if (!cause) return;
  throw new InputError("unsupported", `${name}: ${cause} ${ADVICE}`, {
    brief: `${cause} ${ADVICE}`,
  });
}
