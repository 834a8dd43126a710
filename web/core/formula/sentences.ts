import { formatAmount, formatCount } from "../base/format.ts";
import type { Amount } from "../base/types.ts";
import type { Crossovers, Largest } from "./solve.ts";

export function largestSentence(
  variable: string,
  budget: Amount,
  largest: Largest | undefined,
): string {
  const within = `within ${formatAmount(budget)}`;
  if (!largest) return `No ${variable} from 1 up is ${within}.`;
  const { value, amount, safe, limit, warnings } = largest;
  const cautious =
    safe === undefined
      ? "No value's whole 90% interval is within it."
      : `The whole 90% interval is within it up to ${formatCount(safe)}.`;
  const estimate =
    amount.basis === "at_least"
      ? `${formatAmount(amount)}, a lower bound, so it may not be within it`
      : `an estimated ${formatAmount(amount)}, ${amount.basis}`;
  return [
    `The largest ${variable} ${within} is ${formatCount(value)} (${estimate}).`,
    safe === value || amount.basis === "at_least" ? "" : cautious,
    limit ?? "",
    ...warnings,
  ]
    .filter(Boolean)
    .join(" ");
}

export function crossoverSentences(
  variable: string,
  names: [string, string],
  { first, changes, uncertain, unsearched }: Crossovers,
): string[] {
  if (first === undefined) return [`${names[0]} and ${names[1]} cost the same throughout.`];
  const sentences = changes.map(
    ({ value, cheaper, amount }) =>
      `${names[cheaper]} overtakes ${names[1 - cheaper]} at ${variable} = ${formatCount(value)}, at ${amount.basis === "at_least" ? "" : "an estimated "}${formatAmount(amount)}.`,
  );
  const overlap = [...new Set(uncertain?.map(formatCount))];
  return [
    `${names[first]} is cheaper ${changes.length > 0 ? "at first" : "throughout this range"}.`,
    ...sentences,
    ...(overlap.length > 0
      ? [
          overlap.length > 1
            ? `Between ${variable} = ${overlap.join(" and ")} the 90% intervals overlap in places, so the order there is uncertain.`
            : `At ${variable} = ${overlap[0]} the 90% intervals overlap, so the order there is uncertain.`,
        ]
      : []),
    ...(unsearched === undefined
      ? []
      : [
          `From ${variable} = ${formatCount(unsearched)} on, the two are so close in places that they may cross more often than this.`,
        ]),
  ];
}
