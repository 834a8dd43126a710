// Costs as tables and sentences, the same on the pages and in the command.

import { group } from "d3-array";
import { formatCount, formatInterval, formatTime, formatValue, plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import type { Amount, Cost, CostNote, DatasetIndex, Figure, NearRun } from "../base/types.ts";
import { curveLabel } from "../catalog/catalog.ts";
import { proverCalled } from "../catalog/provers.ts";
import { machineLabel } from "../formula/labels.ts";
import { sharedWarnings } from "../formula/notes.ts";
import type { Choice } from "./choose.ts";
import { ALL_FIGURES, basisText, FIGURES, figureText, partsText } from "./figures.ts";
import { statementText } from "./statement.ts";

type Cells = Pick<Table, "columns" | "rows">;

const NAMED_RIVALS = 3;
const SIDE_BY_SIDE: Figure[] = [
  "verify",
  "memory",
  "key",
  "proof",
  "verifying_key",
  "gas",
  "money",
];

export const proverLabel = ({ prover, needs_rewrite }: Cost): string =>
  `${proverCalled(prover).label}${needs_rewrite ? " (after a rewrite)" : ""}`;

export function intervalText(amount: Amount): string {
  if (amount.low === amount.high) return "";
  return amount.basis === "at_least"
    ? `${formatValue(amount.low, amount.unit)} or more`
    : formatInterval(amount);
}

export function settingText(
  index: DatasetIndex,
  { version, curve, machine, cores, security_bits }: Cost,
): string {
  const security = security_bits ? ` About ${security_bits} bits of security.` : "";
  const on = `${machineLabel(index, machine)}${cores ? `, with ${plural(cores, "core")}` : ""}`;
  return `Version ${version}, on ${curveLabel(curve)} and ${on}.${security}`;
}

/** Without its source, which a page links. */
export function runText(
  index: DatasetIndex,
  { ns, statement, constraints, machine, threads, includes = [] }: NearRun,
): string {
  const parts = partsText(includes);
  const facts = [
    machineLabel(index, machine),
    threads && plural(threads, "thread"),
    parts && `with ${parts}`,
  ];
  return `${formatTime(ns)} for ${statementText(statement)} (size ${formatCount(constraints)}): ${facts.filter(Boolean).join(", ")}.`;
}

export const isAboutProving = ({ figure = "prove" }: CostNote): boolean => figure === "prove";

/** Each message once, after the figures that it is about. */
export function noteTexts(notes: CostNote[]): string[] {
  return [...group(notes, ({ message }) => message)].map(([message, same]) => {
    const figures = same.flatMap(({ figure }) => (figure ? [FIGURES[figure].label] : []));
    return figures.length > 0 ? `${figures.join(", ")}: ${message}` : message;
  });
}

/** A row for each figure. */
export function costTable(cost: Cost): Cells {
  return {
    columns: [
      { heading: "Figure" },
      { heading: "Value", isNumeric: true },
      { heading: "90% interval", isNumeric: true },
      { heading: "Basis" },
    ],
    rows: ALL_FIGURES.map((figure) => {
      const amount = cost[figure];
      return [
        FIGURES[figure].label,
        ...(amount
          ? [figureText(amount), intervalText(amount), basisText(amount)]
          : ["unknown", "", ""]),
      ];
    }),
  };
}

const hasSeveralMachines = (rows: Cost[]) => new Set(rows.map(({ machine }) => machine)).size > 1;

export function rowName(index: DatasetIndex, row: Cost, rows: Cost[]): string {
  return hasSeveralMachines(rows)
    ? `${proverLabel(row)} on ${machineLabel(index, row.machine)}`
    : proverLabel(row);
}

/** Whether a prover has neither a run of a statement on its machine, nor a circuit to estimate it from. */
export const isUnpriced = ({ circuit, prove }: Cost): boolean => !circuit && !prove;

/** A sentence that names those provers, if there are any. */
export function unpricedText(rows: Cost[]): string[] {
  const names = rows.filter(isUnpriced).map(proverLabel);
  return names.length > 0
    ? [`These have no circuit of this statement to be priced on: ${names.join(", ")}.`]
    : [];
}

/** A row for each cost. */
export function costsTable(index: DatasetIndex, rows: Cost[]): Cells {
  const numeric = (heading: string) => ({ heading, isNumeric: true });
  const text = (amount?: Amount) => (amount ? figureText(amount) : "unknown");
  return {
    columns: [
      { heading: "Prover" },
      { heading: "Curve" },
      numeric("Security"),
      numeric(FIGURES.prove.label),
      numeric("90% interval"),
      { heading: "Basis" },
      ...SIDE_BY_SIDE.map((figure) => numeric(FIGURES[figure].label)),
    ],
    rows: rows.map((row) => [
      rowName(index, row, rows),
      curveLabel(row.curve),
      row.security_bits ? `${row.security_bits} bits` : "unknown",
      text(row.prove),
      ...(row.prove ? [intervalText(row.prove), basisText(row.prove)] : ["", ""]),
      ...SIDE_BY_SIDE.map((figure) => text(row[figure])),
    ]),
  };
}

/** What the marks in a table do not already say of the proving times. */
export function provingNotes(index: DatasetIndex, rows: Cost[]): string[] {
  return sharedWarnings(
    rows.map((row) => ({
      name: rowName(index, row, rows),
      warnings: row.notes.filter(isAboutProving).map(({ message }) => message),
    })),
  );
}

/** `rows` are best first. It names no winner while any other's interval overlaps the best one's. */
export function choiceSentence(index: DatasetIndex, rows: Choice[]): string {
  const timed = (verdict: Choice["verdict"]) =>
    rows.flatMap((row) =>
      row.verdict === verdict && row.prove
        ? [{ name: rowName(index, row, rows), time: row.prove }]
        : [],
    );
  const [best, ...others] = timed("fits").filter(({ time }) => time.basis !== "at_least");
  if (!best)
    return "No prover is known to meet all of this. Raise a limit, drop a need, or choose another device.";
  const [next] = others;
  if (!next)
    return `Only ${best.name} is known to meet your needs. It proves in ${figureText(best.time)}.`;
  const rivals = timed("fits").filter(
    ({ name, time }) => name !== best.name && time.low <= best.time.high,
  );
  if (rivals.length === 0)
    return `${best.name} proves fastest of those that meet your needs, in ${figureText(best.time)}. Next is ${next.name}, in ${figureText(next.time)}.`;
  const named = [best, ...rivals.slice(0, NAMED_RIVALS)].map(
    ({ name, time }) => `${name} (${figureText(time)})`,
  );
  const more = rivals.length > NAMED_RIVALS ? [`${rivals.length - NAMED_RIVALS} more`] : [];
  return `Of those that meet your needs, ${listed([...named, ...more])} prove fastest. Their 90% intervals overlap, so ${rivals.length > 1 ? "any" : "either"} may be ahead.`;
}

/** For provers that were given one size, though each has its own way to write a statement. */
export const CIRCUITS_DIFFER =
  "A statement takes other sizes in constraints, gates and rows, and that can reverse this order. Measured statements compare each prover's own circuit.";
