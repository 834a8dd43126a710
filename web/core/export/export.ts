// An answer in each of the formats that it can leave in.

import type { Table } from "../base/table.ts";
import type { Chart } from "../chart/types.ts";
import { latexText, toLatex } from "./latex.ts";
import { citationKey, jsonText, type Program, toBibtex, toCsv } from "./table.ts";

/** The formats of a plot are in picture.ts and pgfplots.ts, which load only when they are asked for. */
export const EXPORTS = ["latex", "csv", "json", "method", "bibtex"] as const;
export type ExportFormat = (typeof EXPORTS)[number];

export interface Exportable {
  table: Table;
  json: unknown;
  plot?: Chart;
  /** How the figures were found, in a sentence that names zkgauge. */
  method?(): string;
  dataset: string;
  /** The measurements behind it that are not in the dataset. */
  own?: string;
  /** The link that reproduces it. */
  url?: string;
  /** The command that made it, for a citation that has no such link. */
  program?: Program;
}

/** Nothing, for a format that the answer lacks. */
export function exportAs(
  format: ExportFormat,
  { table, json, method, dataset, own, url, program }: Exportable,
): string | undefined {
  const bibtex = () => toBibtex(dataset, new Date(), url, own && latexText(own), program);
  switch (format) {
    case "latex":
      return toLatex(table, url);
    case "csv":
      return toCsv(table.data);
    case "json":
      return `${jsonText(json)}\n`;
    case "method": {
      const entry = bibtex().trimEnd().replace(/^/gm, "% ");
      return (
        method &&
        `${latexText(method()).replace("zkgauge", `zkgauge~\\cite{${citationKey(dataset)}}`)}\n${entry}\n`
      );
    }
    case "bibtex":
      return bibtex();
  }
}
