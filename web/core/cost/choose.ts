// Holds costs against needs. What is unknown, or only a lower bound, never passes.
import { sort } from "d3-array";
import { formatValue } from "../base/format.ts";
import type {
  Cost,
  CostQuery,
  Figure,
  Judgement,
  Needs,
  ProofSystem,
  Prover,
  Reason,
  Verdict,
} from "../base/types.ts";
import { caveatOf, propertiesOf, proverCalled } from "../catalog/provers.ts";
import { amountOf } from "../formula/analysis.ts";
import { costs } from "./cost.ts";
import { FIGURES, figureText } from "./figures.ts";
import type { Evidence } from "./setting.ts";

export type Choice = Cost & Judgement;

export const PROPERTIES = {
  post_quantum: "Post-quantum",
  zero_knowledge: "Zero knowledge",
  on_chain: "On-chain verifier",
};
export type Property = keyof typeof PROPERTIES;

export const SETUPS: Record<string, string> = {
  none: "none",
  universal: "universal",
  circuit: "for each circuit",
};

const LIMITS = {
  max_time: "prove",
  max_memory: "memory",
  max_proof: "proof",
  max_gas: "gas",
  max_money: "money",
} satisfies Partial<Record<keyof Needs, Figure>>;

export const BEST_FIRST: Verdict[] = ["fits", "unsure", "fails"];

export function propertyReasons(system: ProofSystem, needs: Needs): Reason[] {
  const setup = system.trusted_setup.value;
  const isTooTrusting =
    (needs.transparent && setup !== "none") || (needs.universal && setup === "circuit");
  const reasons: Reason[] = isTooTrusting
    ? [
        {
          kind: "property",
          verdict: "fails",
          message: `It needs a trusted setup (${SETUPS[setup]}).`,
        },
      ]
    : [];
  for (const property of Object.keys(PROPERTIES) as Property[]) {
    // Gas is paid to a verifier on the chain.
    if (!needs[property] && !(property === "on_chain" && needs.max_gas)) continue;
    const value = system[property]?.value ?? "unknown";
    const verdict = value === "yes" ? "fits" : value === "no" ? "fails" : "unsure";
    reasons.push({ kind: "property", verdict, message: `${PROPERTIES[property]}: ${value}.` });
  }
  return reasons;
}

function heldTo(cost: Cost, figure: Figure, limit: number, stated: string): Omit<Reason, "kind"> {
  const [amount, { label }] = [cost[figure], FIGURES[figure]];
  if (!amount)
    return { verdict: "unsure", message: `${label}: unknown, so it cannot be held to ${stated}.` };
  const said = `${label}: ${figureText(amount)}`;
  if (amount.value > limit) return { verdict: "fails", message: `${said}, over ${stated}.` };
  if (amount.basis === "at_least")
    return { verdict: "unsure", message: `${said}, a lower bound, which may be over ${stated}.` };
  if (amount.high > limit)
    return { verdict: "unsure", message: `${said}, but its 90% interval reaches past ${stated}.` };
  return { verdict: "fits", message: `${said}, within ${stated}.` };
}

function feasibility({ prove, memory_fit: fit, notes }: Cost, needs: Needs): Reason[] {
  const kind = "feasibility";
  const reasons = notes
    .filter((note) => note.kind === "impossible")
    .map(({ message }): Reason => ({ kind, verdict: "fails", message }));
  if (prove && fit?.verdict === "unsure") reasons.push(fit);
  if (!prove && needs.max_time === undefined)
    reasons.push({ kind, verdict: "unsure", message: "Its time on this machine is unknown." });
  return reasons;
}

/** A proof can be verified on the chain only by a transaction that is within Ethereum's cap on gas. */
function gasCapReasons(cost: Cost, cap: number | undefined): Reason[] {
  if (!cap || !cost.gas || cost.gas.high <= cap) return [];
  const stated = `Ethereum's cap of ${formatValue(cap, "gas")} for a transaction (EIP-7825)`;
  return [{ kind: "limit", ...heldTo(cost, "gas", cap, stated) }];
}

function securityReasons({ security_bits: bits }: Cost, { min_security: least }: Needs): Reason[] {
  if (least === undefined) return [];
  const kind = "property";
  if (!bits) return [{ kind, verdict: "unsure", message: "Security: unknown." }];
  const isEnough = bits >= least;
  const message = `Security: about ${bits} bits, ${isEnough ? "at least" : "under"} your ${least}.`;
  return [{ kind, verdict: isEnough ? "fits" : "fails", message }];
}

export function judgement(all: Reason[]): Judgement {
  const [fails, unsure, fits] = BEST_FIRST.toReversed().map((verdict) =>
    all.filter((reason) => reason.verdict === verdict),
  ) as [Reason[], Reason[], Reason[]];
  if (fails.length > 0) return { verdict: "fails", reasons: fails };
  return { verdict: unsure.length > 0 ? "unsure" : "fits", reasons: [...unsure, ...fits] };
}

function judged(cost: Cost, needs: Needs, gasCap: number | undefined): Choice {
  const limits = Object.entries(LIMITS).flatMap(([name, figure]): Reason[] => {
    const limit = needs[name as keyof typeof LIMITS];
    if (limit === undefined) return [];
    return [
      {
        kind: "limit",
        ...heldTo(cost, figure, limit, `your limit of ${formatValue(limit, FIGURES[figure].unit)}`),
      },
    ];
  });
  const prover = proverCalled(cost.prover);
  const properties = propertyReasons(propertiesOf(prover), needs);
  const caveat = caveatOf(prover);
  if (caveat) properties.push({ kind: "property", verdict: "unsure", message: caveat });
  return {
    ...cost,
    ...judgement([
      ...feasibility(cost, needs),
      ...properties,
      ...securityReasons(cost, needs),
      ...gasCapReasons(cost, gasCap),
      ...limits,
    ]),
  };
}

/** Best first: by verdict, and then by proving time. */
export async function choose(
  evidence: Evidence,
  query: CostQuery,
  needs: Needs,
  among?: Prover[],
): Promise<Choice[]> {
  const gasCap =
    needs.on_chain || needs.max_gas
      ? (await amountOf(evidence.estimator, "transaction_gas_cap()", { formula: "" })).value
      : undefined;
  return sort(
    (await costs(evidence, query, among)).map((row) => judged(row, needs, gasCap)),
    ({ verdict }) => BEST_FIRST.indexOf(verdict),
    ({ prove }) => Number(!prove || prove.basis === "at_least"),
    ({ prove }) => prove?.value ?? Infinity,
  );
}
