// Results go to standard output, and everything else to standard error.
import { Option } from "commander";
import { version } from "../../../package.json";
import { InputError } from "../../core/base/errors.ts";
import { printable } from "../../core/base/text.ts";
import type { Query, Refusal } from "../../core/base/types.ts";
import { EXPORTS, type Exportable, type ExportFormat, exportAs } from "../../core/export/export.ts";
import { footnotes, jsonText, toText } from "../../core/export/table.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import type { SnapshotTable } from "../../core/formula/snapshot.ts";

const PLOT_FORMATS = ["svg", "pgfplots"] as const;
type PlotFormat = (typeof PLOT_FORMATS)[number];

export interface FormatOptions {
  json?: boolean;
  format?: ExportFormat | PlotFormat | "text" | "snapshot";
}

export const jsonOption = (): Option => new Option("--json", "print JSON");

export const formatOption = (...more: "snapshot"[]): Option =>
  new Option("--format <format>", "how to print the answer")
    .choices(["text", ...EXPORTS, ...PLOT_FORMATS, ...more])
    .conflicts("json");

export const wantsJson = ({ json, format }: FormatOptions): boolean =>
  json === true || format === "json";

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${jsonText(value)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Observable Plot and its DOM load only here, so that they do not slow the command's start. */
async function plotText({ plot }: Exportable, format: PlotFormat): Promise<string> {
  if (!plot)
    throw new InputError(
      "arguments",
      `Only a sweep has a plot to export as ${format === "svg" ? "SVG" : format}: use \`zkgauge sweep\`, with lines of one unit.`,
    );
  if (format === "pgfplots")
    return (await import("../../core/export/pgfplots.ts")).toPgfplots(plot);
  const [{ parseHTML }, { chartSvg }] = await Promise.all([
    import("linkedom"),
    import("../../core/export/picture.ts"),
  ]);
  return chartSvg(parseHTML("<html></html>").document, plot);
}

export async function printSnapshot(
  estimator: Estimator,
  query: Query,
  table?: SnapshotTable,
): Promise<void> {
  const { takeSnapshot } = await import("../../core/formula/snapshot.ts");
  printJson(await takeSnapshot(estimator, query, table));
}

/** A citation needs an address. The command has one if it was built for a repository. */
declare const REPOSITORY: string | undefined;
const ADDRESS =
  typeof REPOSITORY === "string" && REPOSITORY ? `https://github.com/${REPOSITORY}` : undefined;

export async function printAnswer(answer: Exportable, options: FormatOptions): Promise<void> {
  const format = options.json ? "json" : (options.format ?? "text");
  const { table } = answer;
  if (format === "text") {
    print(
      [
        table.caption,
        "",
        toText(table),
        ...footnotes(table).map((note, i) => (i ? note : `\n${note}`)),
      ].join("\n"),
    );
    return;
  }
  const isPlot = format === "svg" || format === "pgfplots";
  const text = isPlot
    ? await plotText(answer, format)
    : exportAs(format as ExportFormat, { ...answer, program: { version, url: ADDRESS } });
  if (text === undefined)
    throw new InputError("arguments", "Only a formula's estimate has a sentence of method.");
  process.stdout.write(text);
}

/** The line of the formula that the span starts in, and carets under the span. */
function underline(formula: string, { start, end }: NonNullable<Refusal["span"]>): string {
  const lineStart = formula.lastIndexOf("\n", start - 1) + 1;
  const [line = ""] = formula.slice(lineStart).split("\n");
  const length = Math.max(Math.min(end, lineStart + line.length) - start, 1);
  return `\n\n  ${line}\n  ${" ".repeat(start - lineStart)}${"^".repeat(length)}`;
}

export function refuse(error: Refusal, asJson: boolean, formula = ""): void {
  process.exitCode = 1;
  if (asJson) printJson({ error });
  else {
    // Only a replacement for the underlined text is added. An unknown name's message already has it.
    const isSaid = error.suggestion === undefined || !error.span || error.kind === "unknown_name";
    warn(
      `zkgauge: ${error.message}${error.span && formula ? underline(formula, error.span) : ""}${isSaid ? "" : ` try ${error.suggestion}`}`,
    );
  }
}
