// The proving time with the parts that a question includes. Each part is a positive term that does not
// depend on the others, so asking for more work never gives less time.
import { sum } from "d3-array";
import type { Amount, Basis, Included, Note } from "../base/types.ts";
import type { Run } from "../dataset/runs.ts";
import { isRefused, type Refused } from "../formula/estimator.ts";
import { figureOf, NO_RECIPE, noCircuit } from "./figure.ts";
import { PARTS, partsText } from "./figures.ts";
import { figureOfRun, partsTimed, provingRun } from "./from-run.ts";
import { ALL_PARTS, type ProvingTime } from "./parts.ts";
import { estimatedTime } from "./proving.ts";
import type { Priced } from "./recipe.ts";
import { type Evidence, hasCircuit, type OpenSetting } from "./setting.ts";

const SUREST_FIRST: Basis[] = ["measured", "interpolated", "extrapolated", "scaled", "at_least"];

const leastSure = (terms: Priced[]) =>
  SUREST_FIRST.findLast((basis) => terms.some(({ amount }) => amount.basis === basis)) as Basis;

const total = (terms: Priced[], end: "value" | "low" | "high") =>
  sum(terms, ({ amount }) => amount[end]);

/** The figure of each of these parts that has one. */
async function figuresOfParts(
  evidence: Evidence,
  setting: OpenSetting,
  parts: Included[],
): Promise<Map<Included, Priced>> {
  const found = new Map<Included, Priced>();
  for (const part of parts) {
    const priced = await figureOf(evidence, setting, PARTS[part].figure);
    if (!isRefused(priced)) found.set(part, priced);
  }
  return found;
}

async function warmEstimate(
  evidence: Evidence,
  setting: OpenSetting,
): Promise<ProvingTime | Refused> {
  if (!hasCircuit(setting)) return noCircuit(setting);
  return setting.version.recipes.prove ? estimatedTime(evidence, setting) : NO_RECIPE;
}

/** A run's time, less the estimated share of the parts that it timed and that are not wanted. */
async function timeOfRun(
  evidence: Evidence,
  setting: OpenSetting,
  run: Run,
  wanted: Included[],
): Promise<ProvingTime> {
  const measured = { ...(figureOfRun(run, "prove") as Priced), includes: partsTimed(setting, run) };
  const separable = measured.includes.filter((part) => !setting.prover.includes.includes(part));
  // A statement's runs are ranked as they were measured, as in Compare.
  if (run === setting.stated || separable.every((part) => wanted.includes(part))) return measured;
  const parts = [...(await figuresOfParts(evidence, setting, separable))];
  const unwanted = new Map(parts.filter(([part]) => !wanted.includes(part)));
  const warm = unwanted.size > 0 && (await warmEstimate(evidence, setting));
  if (!warm || isRefused(warm)) return measured;

  const kept = [warm, ...parts.flatMap(([part, priced]) => (unwanted.has(part) ? [] : [priced]))];
  const share = (end: "value" | "low" | "high", opposite: typeof end) =>
    total(kept, end) / (total(kept, end) + total([...unwanted.values()], opposite));
  const { value, low, high } = measured.amount;
  const message = `That run also timed ${partsText([...unwanted.keys()])}, whose estimated share is taken off.`;
  return {
    amount: {
      unit: "time",
      value: value * share("value", "value"),
      low: low * share("low", "high"),
      high: high * share("high", "low"),
      basis: warm.amount.basis,
    },
    notes: [...measured.notes, { kind: "includes", message }],
    includes: measured.includes.filter((part) => !unwanted.has(part)),
  };
}

function added(terms: Priced[]): Priced {
  const [first, second] = terms as [Priced, Priced?];
  if (!second) return first;
  const amount: Amount = {
    unit: "time",
    value: total(terms, "value"),
    low: total(terms, "low"),
    high: total(terms, "high"),
    basis: leastSure(terms),
  };
  const notes = new Map(terms.flatMap((term) => term.notes).map((note) => [note.message, note]));
  const calls = terms.map(({ call }) => call);
  return {
    amount,
    notes: [...notes.values()],
    call: calls.every(Boolean) ? `(${calls.join(" + ")})` : undefined,
  };
}

/** It says where it includes more than is wanted. Where it includes less, it is a lower bound. */
export async function totalTime(
  evidence: Evidence,
  setting: OpenSetting,
  wanted: Included[],
): Promise<Priced | Refused> {
  const run = provingRun(evidence, setting);
  const base = await (run
    ? timeOfRun(evidence, setting, run, wanted)
    : warmEstimate(evidence, setting));
  if (isRefused(base)) return base;
  const lacking = ALL_PARTS.filter(
    (part) => wanted.includes(part) && !base.includes.includes(part),
  );
  const parts = await figuresOfParts(evidence, setting, lacking);
  const { amount, notes, call } = added([base, ...parts.values()]);

  const more = ALL_PARTS.filter((part) => base.includes.includes(part) && !wanted.includes(part));
  const less = lacking.filter((part) => !parts.has(part));
  const remarks = [
    more.length > 0 && `The time includes ${partsText(more)}, since that is not timed apart.`,
    less.length > 0 && `The time is a lower bound: nothing here prices ${partsText(less)}.`,
  ].flatMap((message): Note[] => (message ? [{ kind: "includes", message }] : []));
  return less.length > 0
    ? { amount: { ...amount, basis: "at_least" }, notes: [...notes, ...remarks] }
    : { amount, notes: [...notes, ...remarks], call };
}
