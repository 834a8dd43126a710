// A comparison in words and tables, the same on the page, on a terminal and in Markdown.
import { greatest } from "d3-array";
import { formatCount, formatTime, plural } from "../base/format.ts";
import type { Table } from "../base/table.ts";
import { curveLabel, isSized, libraryLabel } from "../catalog/catalog.ts";
import { ASSUMED_NOISE, type BenchmarkChange, type Change } from "./changes.ts";
import type { Diff } from "./diff.ts";

export interface Report {
  headline: string;
  tables: (Pick<Table, "columns" | "rows"> & { label: string })[];
  notes: string[];
}

const LISTED = 5;
/** A comment on a pull request holds 65,536 characters. */
const MOST_ROWS = 200;

export const percent = (share: number): string =>
  `${formatCount(Number((100 * Math.abs(share)).toPrecision(Math.abs(share) < 1 ? 2 : 3)))}%`;

const changeText = ({ change, verdict }: Change) =>
  verdict === "noise" ? "within the noise" : `${percent(change)} ${verdict}`;

const cells = (one: Change) => [
  changeText(one),
  formatTime(one.old_ns),
  formatTime(one.new_ns),
  `±${percent(one.noise)}`,
];

const columnsAfter = (first: string, kind = "") =>
  [first, "Change", `Old${kind}`, `New${kind}`, "Noise"].map((heading, i) => ({
    heading,
    isNumeric: i > 0,
  }));

/** With what sets it apart from others of its name. */
function namesOf(rows: BenchmarkChange[]): string[] {
  const isRepeated = new Set(rows.map(({ name }) => name)).size < rows.length;
  return rows.map(({ name, curve, library, operation, threads }) => {
    if (!isRepeated || !operation) return name;
    const cores = isSized(operation) && threads && plural(threads, "thread");
    const more = [curve && curveLabel(curve), library && libraryLabel(library), cores];
    return [name, ...more].filter(Boolean).join(", ");
  });
}

function headlineOf({ rows, formulas, only_old }: Diff, names: string[]): string {
  // One formula that got faster must not hide another that got slower.
  const formula = formulas.find(({ verdict }) => verdict === "slower") ?? formulas[0];
  const missing =
    only_old.length > 0
      ? `The new run lacks ${formatCount(only_old.length)} of the old one's ${plural(only_old.length + rows.length, "benchmark")}. `
      : "";
  const count = (verdict: Change["verdict"]) =>
    rows.filter((row) => row.verdict === verdict).length;
  const largest = greatest(rows, (row) =>
    row.verdict === "noise" ? 0 : Math.abs(Math.log1p(row.change)),
  );
  if (!largest || largest.verdict === "noise")
    return missing
      ? `${missing}The rest ${rows.length === 1 ? "is" : "are"} within the noise.`
      : `Nothing changed beyond the noise, in ${plural(rows.length, "benchmark")}.`;
  const effect = formula
    ? ` In all, ${formula.formula} is ${formula.verdict === "noise" ? "" : "an estimated "}${changeText(formula)}.`
    : "";
  return `${missing}Of ${plural(rows.length, "benchmark")}: ${count("faster")} faster, ${count("slower")} slower, ${count("noise")} within the noise. ${names[rows.indexOf(largest)]} changed most: ${changeText(largest)}.${effect}`;
}

export function reportOf(diff: Diff): Report {
  const { rows, formulas, only_old, only_new } = diff;
  const names = namesOf(rows);
  const only = (side: string, all: string[]) =>
    all.length > 0 &&
    `Only the ${side} has ${all.slice(0, LISTED).join("; ")}${all.length > LISTED ? `; and ${formatCount(all.length - LISTED)} more` : ""}.`;
  const assumed = rows.filter(({ is_noise_assumed }) => is_noise_assumed).length;
  const tables = [
    {
      label: "Formulas",
      columns: columnsAfter("Formula", ", estimated"),
      rows: formulas.map((one) => [`${one.formula}, ${curveLabel(one.curve)}`, ...cells(one)]),
    },
    {
      label: "Benchmarks that were compared",
      columns: columnsAfter("Benchmark"),
      rows: rows.slice(0, MOST_ROWS).map((row, i) => [names[i] as string, ...cells(row)]),
    },
  ];
  const notes = [
    "A percentage is of the old time.",
    rows.length > MOST_ROWS && `The table has the ${MOST_ROWS} largest changes.`,
    assumed > 0 &&
      `Neither side shows a spread for ${plural(assumed, "benchmark")}, so a noise of ${percent(ASSUMED_NOISE)} is assumed there.`,
    only("old", only_old),
    only("new", only_new),
    ...diff.notes,
    ...new Set(formulas.flatMap(({ warnings }) => warnings)),
  ];
  return {
    headline: headlineOf(diff, names),
    tables: tables.filter((table) => table.rows.length > 0),
    notes: notes.filter((note) => note !== false),
  };
}

/** A word joiner keeps GitHub from taking `@name` for a mention, and `#1` for an issue. */
const markdownText = (text: string) =>
  text
    .replace(/\s+/g, " ")
    .replace(/[\\`*[\]<>|~$&]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&")
    .replace(/[@#]|:(?=\/\/)/g, "$&\u2060");

export function toMarkdown({ headline, tables, notes }: Report): string {
  const line = (row: string[]) => `| ${row.join(" | ")} |`;
  const drawn = tables.map(({ columns, rows }) =>
    [
      line(columns.map(({ heading }) => heading)),
      line(columns.map(({ isNumeric }) => (isNumeric ? "--:" : "---"))),
      ...rows.map((row) => line(row.map(markdownText))),
    ].join("\n"),
  );
  const listed = notes.map((note) => `- ${markdownText(note)}`).join("\n");
  return `${[markdownText(headline), ...drawn, listed].join("\n\n")}\n`;
}
