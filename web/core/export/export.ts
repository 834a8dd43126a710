// An answer in each of the formats that it can leave in.

import type { Table } from "../base/table.ts";
import { chartSvg } from "../chart/draw.ts";
import type { Chart } from "../chart/types.ts";
import { latexText, toLatex } from "./latex.ts";
import { citationKey, jsonText, toBibtex, toCsv } from "./table.ts";

export const EXPORTS = {
  latex: { label: "LaTeX", file: "zkgauge.tex" },
  csv: { label: "CSV", file: "zkgauge.csv" },
  json: { label: "JSON", file: "zkgauge.json" },
  svg: { label: "SVG", file: "zkgauge.svg" },
  method: { label: "Method sentence", file: "zkgauge-method.tex" },
  bibtex: { label: "BibTeX", file: "zkgauge.bib" },
};
export type ExportFormat = keyof typeof EXPORTS;

export interface Exportable {
  table: Table;
  json: unknown;
  plot?: Chart;
  /** How the figures were found, in a sentence that names zkgauge. */
  method?(): string;
  dataset: string;
  /** The measurements behind it that are not in the dataset. */
  own?: string;
  url?: string;
}

export const formatsOf = ({ plot, method }: Exportable): ExportFormat[] =>
  (Object.keys(EXPORTS) as ExportFormat[]).filter(
    (format) => (format !== "svg" || plot) && (format !== "method" || method),
  );

/** Nothing, for a format that the answer lacks. */
export function exportAs(
  format: ExportFormat,
  { table, json, plot, method, dataset, own, url }: Exportable,
): string | undefined {
  switch (format) {
    case "latex":
      return toLatex(table, url);
    case "csv":
      return toCsv(table.data);
    case "json":
      return `${jsonText(json)}\n`;
    case "svg":
      return plot && chartSvg(plot);
    case "method": {
      const entry = toBibtex(dataset, new Date(), url, own && latexText(own))
        .trimEnd()
        .replace(/^/gm, "% ");
      return (
        method &&
        `${latexText(method()).replace("zkgauge", `zkgauge~\\cite{${citationKey(dataset)}}`)}\n${entry}\n`
      );
    }
    case "bibtex":
      return toBibtex(dataset, new Date(), url, own && latexText(own));
  }
}
