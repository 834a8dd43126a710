import { formatAmount, formatValue } from "../base/format.ts";
import type { Amount, Figure, Included, Unit } from "../base/types.ts";

/** In the order that they are shown in. */
export const FIGURES: Record<Figure, { label: string; unit: Unit }> = {
  prove: { label: "Proving", unit: "time" },
  start: { label: "Start-up", unit: "time" },
  key_loading: { label: "Key loading", unit: "time" },
  witness: { label: "Witness", unit: "time" },
  setup: { label: "Set-up", unit: "time" },
  verify: { label: "Verifying", unit: "time" },
  memory: { label: "Memory", unit: "bytes" },
  key: { label: "Proving key", unit: "bytes" },
  verifying_key: { label: "Verifying key", unit: "bytes" },
  proof: { label: "Proof", unit: "bytes" },
  gas: { label: "Gas", unit: "gas" },
  money: { label: "Rent per proof", unit: "money" },
};

/** What a proving time can include besides the proof. */
export const PARTS: Record<Included, { figure: Figure; text: string }> = {
  start: { figure: "start", text: "starting the process" },
  key: { figure: "key_loading", text: "loading the key" },
  witness: { figure: "witness", text: "generating the witness" },
};

export const partsText = (parts: Included[]): string =>
  parts.map((part) => PARTS[part].text).join(" and ");

export const ALL_FIGURES = Object.keys(FIGURES) as Figure[];

/** Marked as a bound or as an estimate, unless it is measured or counted. */
export function figureText(amount: Amount): string {
  const isEstimate = amount.basis !== "measured" && amount.low < amount.high;
  if (amount.basis === "at_least")
    return `≥ ${isEstimate ? "about " : ""}${formatValue(amount.value, amount.unit)}`;
  // An estimate that was capped, as memory is by a run that finished, is at the top of its interval.
  if (isEstimate && amount.value === amount.high) return `≤ ${formatAmount(amount)}`;
  return `${isEstimate ? "≈ " : ""}${formatAmount(amount)}`;
}

export function basisText({ basis, low, high }: Amount): string {
  if (basis === "at_least") return "a lower bound";
  return basis === "interpolated" && low === high ? "counted" : basis;
}

export const times = (amount: Amount, factor: number): Amount => ({
  ...amount,
  value: amount.value * factor,
  low: amount.low * factor,
  high: amount.high * factor,
});
