// The formats that tables are exported in. Whatever users wrote stays text in each.
import { csvFormatRows } from "d3-dsv";
import { sourceTitles } from "../base/sources.ts";
import type { Table } from "../base/table.ts";
import { printable } from "../base/text.ts";

export const footnotes = ({ legend, notes }: Table): string[] =>
  legend ? [legend, ...notes] : notes;

/** What a chart's file says beside the chart. */
export interface Context {
  headline?: string;
  /** The link that reproduces it. */
  url?: string;
}

/** Names each source once, by its title. The places in it are left to the CSV. */
export function credit(sources: string[] = []): string {
  const titles = sourceTitles(sources);
  const from =
    titles.length > 0 ? `${titles.length > 1 ? "Sources" : "Source"}: ${titles.join("; ")}. ` : "";
  return `${from}Made with zkgauge.`;
}

/** JSON that is safe on a terminal, and that parses to the same value. */
export const jsonText = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A spreadsheet would run a cell that starts like a formula. */
function inert(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = printable(value);
  return /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
}

export function toCsv(data: Table["data"]): string {
  const fields = new Set<string>();
  for (const row of data) for (const field in row) fields.add(field);
  const headings = [...fields];
  return `${csvFormatRows([headings.map(inert), ...data.map((row) => headings.map((field) => inert(row[field])))])}\n`;
}

export function toText({ columns, rows, best }: Pick<Table, "columns" | "rows" | "best">): string {
  const marked = rows.map((row, i) =>
    row.map((cell, j) => (best?.[i]?.includes(j) ? `* ${cell}` : cell)),
  );
  const all = [columns.map(({ heading }) => heading), ...marked];
  const widths = columns.map((_, i) =>
    all.reduce((width, row) => Math.max(width, row[i]?.length ?? 0), 0),
  );
  const pad = (cell: string, i: number) =>
    columns[i]?.isNumeric ? cell.padStart(widths[i] ?? 0) : cell.padEnd(widths[i] ?? 0);
  return printable(
    all.map((row) => row.map(pad).join("  ").replaceAll("\n", " ").trimEnd()).join("\n"),
  );
}

export const citationKey = (dataset: string): string => `zkgauge-${dataset}`;

export interface Program {
  version: string;
  url?: string;
}

/** `own` is LaTeX. */
export function toBibtex(
  dataset: string,
  today: Date,
  url?: string,
  own?: string,
  program?: Program,
): string {
  const fields = {
    title: "{zkgauge}: What Zero-Knowledge Cryptography Costs",
    author: "{The zkgauge project}",
    year: String(today.getUTCFullYear()),
    howpublished: program && `The zkgauge command, version ${program.version}`,
    // A URL's own escapes keep braces and backslashes out of it.
    url: (url ?? program?.url)?.replace(/[{}\\]/g, encodeURIComponent),
    note: `Estimate from dataset ${dataset}${own ? ` and the authors' ${own}` : ""}, retrieved ${today.toISOString().slice(0, 10)}`,
  };
  const lines = Object.entries(fields).flatMap(([field, value]) =>
    value ? [`  ${field} = {${value}},`] : [],
  );
  return `@misc{${citationKey(dataset)},\n${lines.join("\n")}\n}\n`;
}
