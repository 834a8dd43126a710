// The estimator's answers as tables, the same on the page and in the command.

import { max, sum } from "d3-array";
import {
  formatAmount,
  formatBasis,
  formatCount,
  formatEstimateBasis,
  formatInterval,
  formatSize,
  formatTerm,
  formatTime,
  isPlainNumber,
  plural,
} from "../base/format.ts";
import type { Table } from "../base/table.ts";
import type { Amount, DatasetIndex, Estimate, Query, Term } from "../base/types.ts";
import { securityOfCurve } from "../catalog/security.ts";
import { BASE_UNITS } from "../chart/text.ts";
import { type Comparison, lacksMemory, type NamedSweep, sourcesOf } from "./analysis.ts";
import { caption, captioned, shortened } from "./caption.ts";
import { distinctNames, nameWithWhere } from "./labels.ts";
import { leftOutNotes, notesForATable, oneMachineNotes, sharedWarnings } from "./notes.ts";
import { configurationData } from "./rows.ts";

export function amountData({ value, low, high, unit, basis }: Amount): Table["data"][0] {
  return { value, low, high, unit: BASE_UNITS[unit], basis };
}

const AMOUNT_COLUMNS = [
  { heading: "Estimate", isNumeric: true },
  { heading: "90% interval", isNumeric: true },
  { heading: "Basis" },
];

function amountCells(amount: Amount): string[] {
  if (amount.basis === "at_least")
    return [formatAmount(amount), formatInterval(amount), "a lower bound"];
  const isCounted = amount.low === amount.high && amount.unit !== "time";
  return [
    formatAmount(amount),
    formatInterval(amount),
    isCounted ? "counted" : formatEstimateBasis(amount.basis),
  ];
}

/** The formula's lines that are worth a row: all but plain variables, and a name that is only repeated. */
const shownResults = ({ results }: Estimate) =>
  results.filter(
    ({ name, amount }, i, all) =>
      !isPlainNumber(amount) &&
      all.findIndex((other) => other.name === name && other.amount.value === amount.value) === i,
  );

export function resultsTable(estimate: Estimate): Pick<Table, "columns" | "rows"> {
  return {
    columns: [{ heading: "Result" }, ...AMOUNT_COLUMNS],
    rows: shownResults(estimate).map(({ name, amount }) => [name, ...amountCells(amount)]),
  };
}

const BELOW_TERMS =
  "A lower bound is the low end of the interval of what is counted, so it is less than the sum of the terms.";

export const FIXED_TIME = "Time that is no operation's";

/** The part of a time that its terms leave, such as the 5 ms of `fft(n) + 5 ms`. */
export function fixedTime({ ns, basis, terms }: Estimate): number | undefined {
  const rest = (ns ?? 0) - sum(terms, (term) => term.ns);
  const isRounding = Math.abs(rest) <= 1e-9 * sum(terms, (term) => Math.abs(term.ns));
  return ns === undefined || basis === "at_least" || terms.length === 0 || isRounding
    ? undefined
    : rest;
}

export function estimateTable(index: DatasetIndex, query: Query, estimate: Estimate): Table {
  const { terms, results, configuration, warnings } = estimate;
  // A query that names its line asks for that line's terms.
  const lines = query.line ? [] : shownResults(estimate);
  const hasLines = lines.length > 1;
  const ofTerm = ({ on }: Term) => ({ configuration, on: on && [on] });
  const termRows = terms.map((term) => [
    nameWithWhere(index, `${formatTerm(term)}${term.step ? ` (${term.step})` : ""}`, ofTerm(term)),
    formatTime(term.ns),
    "",
    formatBasis(term),
  ]);
  const fixed = fixedTime(estimate);
  if (fixed) termRows.push([FIXED_TIME, formatTime(fixed), "", "given"]);
  return {
    caption: hasLines
      ? caption(
          index,
          query,
          lines.map(({ on }) => ({ ...captioned(estimate), on })),
          plural(lines.length, "line"),
        )
      : caption(index, query, [captioned(estimate)]),
    columns: [{ heading: hasLines ? "Line" : "Term" }, ...AMOUNT_COLUMNS],
    rows: hasLines
      ? lines.map(({ name, on, amount }) => [
          nameWithWhere(index, name, { configuration, on }),
          ...amountCells(amount),
        ])
      : [...termRows, ["Total", ...amountCells(estimate.amount)]],
    data: [
      ...results.map(({ name, on, amount }) => ({
        row: "result",
        name,
        ...amountData(amount),
        ...configurationData(index, { configuration, on }),
      })),
      ...terms.map((term) => ({
        row: "term",
        name: formatTerm(term),
        value: term.ns,
        unit: "ns",
        basis: term.basis,
        ...configurationData(index, ofTerm(term)),
        step: term.step,
        source: term.source,
      })),
      ...(fixed
        ? [{ row: "term", name: FIXED_TIME, value: fixed, unit: "ns", ...configuration }]
        : []),
    ],
    sources: sourcesOf([estimate]),
    notes:
      estimate.basis === "at_least" && !hasLines && terms.length > 0
        ? [...warnings, BELOW_TERMS]
        : warnings,
  };
}

/** A ratio to a lower bound could be anything, and a lower bound's ratio is one too. */
function againstBest({ value, basis }: Amount, best?: Amount): string {
  if (!best || best.value <= 0 || best.basis === "at_least") return "";
  const ratio = formatCount(Number((value / best.value).toPrecision(3)));
  return `${basis === "at_least" ? "≥ " : ""}${ratio}×`;
}

export function comparisonTable(
  index: DatasetIndex,
  query: Query,
  { ranked, refused }: Comparison,
): Table {
  const ids = [...ranked, ...refused].map(({ configuration }) => configuration);
  const names = distinctNames(index, ids);
  const isSubstituted = ({ notes }: Estimate) => notes.some(({ kind }) => kind === "substitution");
  const runtimes = new Set(
    ranked.map(
      (r) => index.machines.find(({ id }) => id === r.configuration.machine)?.runtime.kind,
    ),
  );
  const threadsOf = ({ terms }: Estimate) => max(terms, ({ threads }) => threads);
  /** A line on several curves is as secure as the weakest. */
  const securityOf = (estimate: Estimate) => {
    const bits = (estimate.on ?? [estimate.configuration]).map(
      (id) => securityOfCurve(id.curve)?.bits,
    );
    return bits.includes(undefined) ? undefined : Math.min(...(bits as number[]));
  };
  return {
    caption: caption(index, query, ranked.length > 0 ? ranked.map(captioned) : ids),
    columns: [
      { heading: "Configuration" },
      ...AMOUNT_COLUMNS,
      { heading: "Against best", isNumeric: true },
      { heading: "Threads", isNumeric: true },
      { heading: "Security", isNumeric: true },
    ],
    rows: ranked.map((estimate, i) => [
      `${nameWithWhere(index, names[i] as string, estimate)}${isSubstituted(estimate) ? " †" : ""}${lacksMemory(estimate) ? " ‡" : ""}`,
      ...amountCells(estimate.amount),
      againstBest(estimate.amount, ranked[0]?.amount),
      `${threadsOf(estimate) ?? "unknown"}`,
      securityOf(estimate) ? `${securityOf(estimate)} bits` : "unknown",
    ]),
    data: [
      ...ranked.map((estimate) => ({
        ...configurationData(index, estimate),
        ...amountData(estimate.amount),
        threads: threadsOf(estimate),
        security_bits: securityOf(estimate),
        warnings: estimate.warnings.join(" "),
      })),
      ...refused.map(({ configuration, error }) => ({ ...configuration, error: error.message })),
    ],
    ratios: ranked.map(({ amount }) => {
      const best = ranked[0]?.amount;
      const isKnown = best && againstBest(amount, best) && amount.basis !== "at_least";
      return [
        undefined,
        isKnown && amount.value >= best.value ? amount.value / best.value : undefined,
      ];
    }),
    sources: sourcesOf(ranked),
    legend:
      [
        ranked.some(isSubstituted) &&
          "† An operation that was not measured is priced from another.",
        ranked.some(lacksMemory) && "‡ It lacks the memory for this proof, and is ranked last.",
      ]
        .filter(Boolean)
        .join(" ") || undefined,
    notes: [
      ...sharedWarnings(
        ranked.map(({ notes }, i) => ({
          name: names[i] ?? "",
          warnings: notesForATable(notes)
            .filter(({ kind }) => !["substitution", "impossible"].includes(kind))
            .map(({ message }) => message),
        })),
      ),
      ...oneMachineNotes(index, query, ids),
      ...(runtimes.size > 1 ? ["Browser and native runs are ranked together."] : []),
      ...(refused.length > 0
        ? [`${refused.length} of ${ids.length} configurations cannot price this, and are left out.`]
        : []),
    ],
  };
}

export const EXTRAPOLATED = "† Extrapolated.";

export const marked = (amount?: Amount | null): string =>
  amount ? `${formatAmount(amount)}${amount.basis === "extrapolated" ? " †" : ""}` : "none";

export function sweepTable(
  index: DatasetIndex,
  query: Query,
  variable: string,
  values: number[],
  sweeps: NamedSweep[],
  leftOut: string[],
): Table {
  const [only] = sweeps.length === 1 && leftOut.length === 0 ? sweeps : [];
  const isExtrapolated = sweeps.some(({ amounts }) =>
    amounts.some((amount) => amount?.basis === "extrapolated"),
  );
  const cells = (i: number) => {
    const amount = only?.amounts[i];
    if (only) return amount ? amountCells(amount) : ["none", "", ""];
    return sweeps.map(({ amounts }) => marked(amounts[i]));
  };
  return {
    caption: caption(
      index,
      query,
      sweeps,
      only?.on && nameWithWhere(index, shortened(only.line ?? ""), only),
    ),
    columns: [
      { heading: variable, isNumeric: true },
      ...(only
        ? AMOUNT_COLUMNS
        : sweeps.map((one) => ({ heading: nameWithWhere(index, one.name, one), isNumeric: true }))),
    ],
    rows: values.map((value, i) => [formatSize(value), ...cells(i)]),
    data: sweeps.flatMap(({ name, amounts, ...sweep }) =>
      amounts.map((amount, i) => ({
        name,
        ...configurationData(index, sweep),
        variable,
        at: values[i],
        ...(amount && amountData(amount)),
      })),
    ),
    sources: sweeps.flatMap(({ sources = [] }) => sources),
    legend: !only && isExtrapolated ? EXTRAPOLATED : undefined,
    notes: [
      ...sweeps.flatMap(({ name, error }) =>
        error ? [only ? error.message : `${name}: ${error.message}`] : [],
      ),
      ...leftOutNotes(leftOut),
      ...oneMachineNotes(
        index,
        query,
        sweeps.map(({ configuration }) => configuration),
      ),
      ...sharedWarnings(sweeps),
    ],
  };
}
