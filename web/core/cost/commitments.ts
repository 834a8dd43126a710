// gnark adds a commitment to a circuit with lookups or range checks, and its log does not say so.
import { formatAmount } from "../base/format.ts";
import type { Amount, CostNote, Figure } from "../base/types.ts";
import { isRefused } from "../formula/estimator.ts";
import { estimatedFigure } from "./figure.ts";
import type { Evidence, Setting } from "./setting.ts";

/** The figures that a commitment changes most. */
const CHANGED = [
  ["gas", "verifying takes"],
  ["proof", "the proof is"],
] as const;

/** For a circuit that gnark would compile and whose commitments are not given: the figures with one. */
export async function commitmentNotes(
  evidence: Evidence,
  setting: Setting,
  amounts: Partial<Record<Figure, Amount>>,
): Promise<CostNote[]> {
  const { prover, circuit, needsRewrite } = setting;
  if (!prover.reads?.includes("gnark") || needsRewrite) return [];
  if (circuit.kind === "plonkish" || circuit.kind === "air") return [];
  if (circuit.commitments !== undefined) return [];
  const committed = { ...setting, circuit: { ...circuit, commitments: 1 } };
  const others: string[] = [];
  for (const [figure, words] of CHANGED.filter(([figure]) => amounts[figure])) {
    const priced = await estimatedFigure(evidence, committed, figure);
    if (!isRefused(priced)) others.push(`${words} ${formatAmount(priced.amount)}`);
  }
  const effect = others.length > 0 ? `, and then ${others.join(" and ")}` : "";
  const message = `The circuit is taken to have no commitment. With lookups or range checks gnark adds one${effect}.`;
  return [{ kind: "assumption", message }];
}
