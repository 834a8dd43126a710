// The estimator's answers as tables and sentences, the same on the page and in the command.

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
import { listed } from "../base/prose.ts";
import { joinSources } from "../base/sources.ts";
import type { Table } from "../base/table.ts";
import type {
  Amount,
  ConfigurationId,
  DatasetIndex,
  Estimate,
  Note,
  PricedOn,
  Query,
  Term,
} from "../base/types.ts";
import { atAnyVersion, curveLabel, libraryLabel, MACHINES } from "../catalog/catalog.ts";
import { securityOfCurve } from "../catalog/security.ts";
import { arithmeticLook, machineLook } from "../chart/palette.ts";
import { BASE_UNITS } from "../chart/text.ts";
import type { Chart, Look } from "../chart/types.ts";
import { keyOf } from "../dataset/merge.ts";
import { ownText } from "../dataset/own.ts";
import {
  type Comparison,
  DIMENSIONS,
  fixedIn,
  lacksMemory,
  type NamedSweep,
  sourcesOf,
} from "./analysis.ts";
import { idOf } from "./estimator.ts";
import { givenTexts } from "./given.ts";
import { configurationData, idsOf } from "./rows.ts";
import type { Crossovers, Largest } from "./solve.ts";

const NAMED_IN_A_NOTE = 3;

export function machineLabel(index: DatasetIndex, id: string): string {
  const [hardware, browser] = id.split("@");
  const listed = MACHINES.find((machine) => machine.id === hardware)?.label;
  const unmeasured = listed && browser ? `${listed}, in a browser` : listed;
  return index.machines.find((machine) => machine.id === id)?.label ?? unmeasured ?? id;
}

export function labelsOf(
  index: DatasetIndex,
  { curve, library, machine }: ConfigurationId,
): ConfigurationId {
  return {
    curve: curveLabel(curve),
    library: libraryLabel(library),
    machine: machineLabel(index, machine),
  };
}

export const describe = (index: DatasetIndex, id: ConfigurationId): string =>
  Object.values(labelsOf(index, id)).join(", ");

/** The library, with its version where that is known. */
export function versionedLabel(index: DatasetIndex, id: ConfigurationId): string {
  const library = atAnyVersion(id.library);
  const { library_version: version } =
    index.configurations.find(
      (one) => one.library === id.library && one.machine === id.machine && one.curve === id.curve,
    ) ?? {};
  return version ? `${libraryLabel(library)} ${version}` : libraryLabel(id.library);
}

/** Each configuration named only by what sets it apart from the others, its library's version included. */
export function distinctNames(index: DatasetIndex, ids: ConfigurationId[]): string[] {
  const versioned = ids.map((id) => versionedLabel(index, id));
  const labels = ids.map((id, i) => {
    const isOneOfSeveral = ids.some(
      (other, j) =>
        atAnyVersion(other.library) === atAnyVersion(id.library) && versioned[j] !== versioned[i],
    );
    return { ...labelsOf(index, id), ...(isOneOfSeveral && { library: versioned[i] as string }) };
  });
  const differing = DIMENSIONS.filter((dimension) =>
    [ids, labels].some((all) => new Set(all.map((one) => one[dimension])).size > 1),
  );
  return labels.map((one) => differing.map((dimension) => one[dimension]).join(", ") || "Estimate");
}

export const onOneLine = (formula: string): string =>
  formula
    .split(/[\r\n]+/)
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean)
    .join("; ");

/** Where `on` has put a line, such as "Curve25519, curve25519-dalek". The machine is named if it is not `base`'s. */
export function whereText(index: DatasetIndex, base: ConfigurationId, on: PricedOn[]): string {
  const texts = on.map((one) => {
    const { curve, library, machine } = labelsOf(index, one);
    const threads = one.threads ? [plural(one.threads, "thread")] : [];
    const isMoved = one.curve !== base.curve || one.library !== base.library;
    const isOnlyThreads = !isMoved && one.machine === base.machine && threads.length > 0;
    return [
      ...(isOnlyThreads ? [] : [curve, library]),
      ...(one.machine === base.machine ? [] : [machine]),
      ...threads,
    ].join(", ");
  });
  return texts.join("; ");
}

/** An answer's name, followed by where it is priced if `on` has moved it. */
export const nameWithWhere = (
  index: DatasetIndex,
  name: string,
  { configuration, on }: Pick<Estimate, "configuration" | "on">,
): string => (on ? `${name} (${whereText(index, configuration, on)})` : name);

/** A longer formula is named by its result, and not written out. */
const LONGEST_SUBJECT = 100;

/** What a caption says of an estimate or a sweep. */
export type Captioned = Pick<NamedSweep, "configuration" | "on" | "line" | "fixed">;

/** `subject` says what is estimated. By default that is the formula, or its result if it is long. */
export function caption(
  index: DatasetIndex,
  query: Query,
  priced: (Captioned | ConfigurationId)[],
  subject?: string,
): string {
  const { formula, line, set = {}, method, threads, cores } = query;
  const answers = priced.map((one) => ("configuration" in one ? one : { configuration: one }));
  const [unmoved, moved] = [false, true].map((is) =>
    answers.filter((one: Captioned) => !!one.on === is),
  ) as [Captioned[], Captioned[]];
  const used = [...unmoved, ...moved].flatMap((one) => one.on ?? one.configuration);
  // The lines that `on` has moved say so themselves.
  const ids = unmoved.length > 0 ? unmoved.map(({ configuration }) => configuration) : used;
  const [first] = ids;
  const shared = DIMENSIONS.filter((dimension) =>
    ids.every((id) => id[dimension] === first?.[dimension]),
  );
  const given = givenTexts(query);
  const context = [
    ...(first ? shared.map((dimension) => labelsOf(index, first)[dimension]) : []),
    ...(threads ? [`at most ${plural(threads, "thread")}`] : []),
    ...(cores ? [`with ${plural(cores, "core")}`] : []),
    ...(method === "paper" ? ["zk-Bench's method"] : []),
    ...(given.length > 0 ? [`scaled to ${listed(given)}`] : []),
    ...(unmoved.length > 0 && moved.length > 0 ? ["except where another is named"] : []),
  ];
  const whole = onOneLine(formula);
  const isWritten = subject === undefined && !line && whole.length <= LONGEST_SUBJECT;
  const result = line ?? [...unmoved, ...moved].find((one) => one.line)?.line ?? whole;
  const fixed = Object.assign(
    {},
    ...(isWritten ? [] : [...unmoved, ...moved].map((one) => one.fixed)),
  );
  const settings = Object.entries({ ...fixed, ...set }).map(
    ([name, value]) => `${name} = ${typeof value === "number" ? formatSize(value) : value}`,
  );
  const named = subject ?? (isWritten ? whole : shortened(result));
  const where = context.length > 0 ? ` (${context.join(", ")})` : "";
  const own = ownText(index, used);
  return `Estimates of ${[named, ...settings].join("; ")}${where}, from zkgauge dataset ${index.version}${own ? ` and ${own}` : ""}.`;
}

const shortened = (text: string) =>
  text.length > LONGEST_SUBJECT ? `${text.slice(0, LONGEST_SUBJECT)}…` : text;

const captioned = (estimate: Estimate): Captioned => ({ ...estimate, fixed: fixedIn([estimate]) });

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
    notes: warnings,
  };
}

const FALLS =
  "A smaller size of an operation takes longer than the one that is priced, so the library changes its method there, or the measurements are noisy.";

/** An estimate's notes for a table of many. Its cells say what is extrapolated, and its notes must be alike to be shared. */
export const notesForATable = (notes: Note[]): Note[] =>
  notes
    .filter(({ kind }) => kind !== "extrapolated")
    .map((note) => (note.kind === "falls" ? { ...note, message: FALLS } : note));

/** Each warning once, with the names of those that it concerns unless that is all of them. */
export function sharedWarnings(answers: { name: string; warnings: string[] }[]): string[] {
  return [...new Set(answers.flatMap(({ warnings }) => warnings))].map((warning) => {
    const names = answers
      .filter(({ warnings }) => warnings.includes(warning))
      .map(({ name }) => name);
    const more =
      names.length > NAMED_IN_A_NOTE ? `; and ${names.length - NAMED_IN_A_NOTE} more` : "";
    return names.length === answers.length
      ? warning
      : `${warning} (${names.slice(0, NAMED_IN_A_NOTE).join("; ")}${more})`;
  });
}

/** A price and timings are of the query's machine, and the others go without. */
export function oneMachineNotes(
  index: DatasetIndex,
  query: Query,
  ids: ConfigurationId[],
): string[] {
  const { usd_per_hour, given, machine } = query;
  if (!machine || ids.every((id) => id.machine === machine)) return [];
  const label = machineLabel(index, machine);
  return [
    ...(usd_per_hour ? [`The price of $${usd_per_hour} an hour is for ${label} alone.`] : []),
    ...(given ? [`Only ${label} is scaled to your timings. The others are as measured.`] : []),
  ];
}

/** A long list of those that are left out would bury the table. */
export const leftOutNotes = (leftOut: string[]): string[] =>
  leftOut.length > NAMED_IN_A_NOTE
    ? [
        `${leftOut.length} configurations cannot price this, and the JSON names each. For example, ${leftOut[0]}`,
      ]
    : leftOut;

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

const mainlyOn = ({ on, configuration }: NamedSweep) => idOf(on?.[0] ?? configuration);

/** A line has the look of its machine if only machines differ, and otherwise that of its library and curve. */
function lookOf(own: NamedSweep, all: NamedSweep[]): Look {
  const configuration = mainlyOn(own);
  const [curves, libraries, machines] = DIMENSIONS.map((dimension) =>
    all.some((other) => mainlyOn(other)[dimension] !== configuration[dimension]),
  );
  const machine = machineLook(configuration.machine);
  const { colour, marker = 0 } =
    machines && !curves && !libraries ? machine : arithmeticLook(configuration);
  // The named results of one configuration follow it in the palette.
  const place = all.filter((other) => keyOf(mainlyOn(other)) === keyOf(configuration)).indexOf(own);
  const shift = machines && (curves || libraries) ? (machine.marker ?? 0) : 0;
  return { colour: colour + place, marker: marker + 3 * place + shift };
}

export function sweepPlot(
  title: string,
  variable: string,
  values: number[],
  sweeps: NamedSweep[],
): Chart {
  return {
    kind: "lines",
    title,
    xLabel: variable,
    unit: sweeps.flatMap(({ amounts }) => amounts).find(Boolean)?.unit ?? "time",
    data: sweeps.flatMap((sweep) => {
      const { name: series, amounts, sources = [] } = sweep;
      const common = {
        series,
        about: idsOf(sweep),
        source: joinSources(["zkgauge's estimator", ...sources]),
        ...lookOf(sweep, sweeps),
      };
      return amounts.flatMap((amount, i) => {
        if (!amount) return [];
        const { value, low, high, basis } = amount;
        return [{ ...common, x: values[i], value, low, high, estimate: basis }];
      });
    }),
    notes: sharedWarnings(sweeps),
  };
}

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
