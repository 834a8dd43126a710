// A zkVM reports how many cycles a program ran for. That is neither a circuit nor a benchmark's
// result, but a formula can price it.
import { InputError } from "./errors.ts";
import { formatCount } from "./format.ts";

const COUNT = String.raw`(?<![\d.,])(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?![.,]?\w)`;

/** Only the totals are matched. Both zkVMs also print the cycles of parts of a run. */
const REPORTS = [
  {
    zkvm: "SP1",
    unit: "cycles",
    total: new RegExp(
      String.raw`summary: cycles=${COUNT}|\(totals\): total_cycles=${COUNT}|opcode counts \(${COUNT} total instructions`,
      "g",
    ),
    caveat: "",
  },
  {
    zkvm: "RISC Zero",
    unit: "total cycles",
    total: new RegExp(`risc0.{0,100}? (?:${COUNT} total cycles|total cycles: ${COUNT})`, "g"),
    caveat: " That formula describes SP1's prover, so it is only a rough guide to RISC Zero's.",
  },
];

/** Throws if the text of the file called `name` is a zkVM's report of its cycles. */
export function refuseCycleReport(text: string, name: string): void {
  for (const { zkvm, unit, total, caveat } of REPORTS) {
    const totals = new Set<number>();
    for (const [, ...counts] of text.matchAll(total))
      totals.add(Number(counts.join("").replaceAll(",", "")));
    const [cycles] = totals;
    if (cycles === undefined) continue;
    const others = totals.size > 1 ? ", for the first of several runs" : "";
    const brief = `this is ${zkvm}'s report of ${formatCount(cycles)} ${unit}${others}. Cycles are priced by a formula: put zkvm_prove(cycles = ${cycles}) in the calculator, or run \`zkgauge estimate "zkvm_prove(cycles = ${cycles})"\`.${caveat}`;
    throw new InputError("unsupported", `${name}: ${brief}`, { brief });
  }
}
