// gnark adds a commitment to a circuit with lookups or range checks, and its log does not say so.
import { formatAmount } from "../base/format.ts";
import type { Amount, Circuit, CostNote, Figure } from "../base/types.ts";
import { proverCalled } from "../catalog/provers.ts";
import { isRefused } from "../formula/estimator.ts";
import { estimatedFigure } from "./figure.ts";
import type { Evidence, Setting } from "./setting.ts";

type Amounts = Partial<Record<Figure, Amount>>;

/** The figures that a commitment changes most. */
export const COMMITTED_FIGURES: Figure[] = ["gas", "proof"];

/** The circuit with one commitment, if this prover is gnark's and the circuit does not give its count. */
export function withCommitment(prover: string, circuit: Circuit): Circuit | undefined {
  const isUnstated =
    (circuit.kind === "r1cs" || circuit.kind === "gates") && circuit.commitments === undefined;
  return isUnstated && proverCalled(prover).reads?.includes("gnark")
    ? { ...circuit, commitments: 1 }
    : undefined;
}

/** States the assumption, with the figures that the circuit would have with a commitment. */
export function commitmentText({ gas, proof }: Amounts): string {
  const effects = [
    gas && `verifying takes ${formatAmount(gas)}`,
    proof && `the proof is ${formatAmount(proof)}`,
  ].filter(Boolean);
  const effect = effects.length > 0 ? `, and then ${effects.join(" and ")}` : "";
  return `The circuit is taken to have no commitment. With lookups or range checks gnark adds one${effect}.`;
}

/** `amounts` are the figures that the cost has without a commitment. */
export async function commitmentNotes(
  evidence: Evidence,
  setting: Setting,
  amounts: Amounts,
): Promise<CostNote[]> {
  const circuit = !setting.needsRewrite && withCommitment(setting.prover.id, setting.circuit);
  if (!circuit) return [];
  const committed: Amounts = {};
  for (const figure of COMMITTED_FIGURES.filter((figure) => amounts[figure])) {
    const priced = await estimatedFigure(evidence, { ...setting, circuit }, figure);
    if (!isRefused(priced)) committed[figure] = priced.amount;
  }
  return [{ kind: "assumption", message: commitmentText(committed) }];
}
