// Detects the format of logs and reads them. It has no I/O of its own, so it runs unchanged in the
// command and in the browser.
import { sum } from "d3-array";
import JSON5 from "json5";
import stripAnsi from "strip-ansi";
import { refuseCycleReport } from "../base/cycles.ts";
import { InputError, refusalOf } from "../base/errors.ts";
import { refuseLfsPointer } from "../base/lfs.ts";
import { refuseCircuitFile } from "../compiled/misplaced.ts";
import { Collector } from "./collector.ts";
import { isCriterionFile, isLatestEstimate, readEstimates } from "./formats/criterion-estimates.ts";
import { JSON_FORMATS, LINE_FORMATS } from "./formats/index.ts";
import { namedColumns } from "./formats/tables/columns.ts";
import { type TableFinder, tableFinder } from "./formats/tables/finder.ts";
import { readTables } from "./formats/tables/index.ts";
import { markdownHeading } from "./formats/tables/markup.ts";
import { hasLooseTime, readLoose } from "./loose.ts";
import { checkCount, checkSize } from "./parsing/limits.ts";
import { cleanLines, decode, isJson, jsonText } from "./parsing/text.ts";
import type { InputFile, Line, Log, ReadOptions } from "./parsing/types.ts";
import { sectionAfter, TOP } from "./runs.ts";

const MAX_CONSOLE_LINE = 5000;
const lineBreaksIn = (text: string) => text.length - text.replaceAll("\n", "").length;

/** One pass for every format that has lines. Tables get those that no other format takes. */
function readLines(text: string, collector: Collector, tables?: TableFinder): void {
  const formats = LINE_FORMATS.filter(({ markers }) => markers.some((one) => text.includes(one)));
  if (formats.length === 0 && !tables) return;
  const readers = formats.map((format) => format.start(collector.output(format.name)));
  const longLineReaders = readers.filter((_, i) => formats[i]?.hasLongLines);
  collector.line = 0;
  for (const line of cleanLines(text)) {
    collector.line++;
    collector.section = sectionAfter(markdownHeading(line), collector.section);
    let isTaken = false;
    for (const read of line.length > MAX_CONSOLE_LINE ? longLineReaders : readers)
      isTaken = read(line, false) === true || isTaken;
    if (isTaken || collector.lastUsedLine === collector.line) tables?.interrupt();
    else tables?.read({ text: line, line: collector.line, section: collector.section });
  }
  for (const read of readers) read("", true);
  // This closes an HTML table that is cut short.
  tables?.read({ text: "</table>", line: collector.line, section: TOP });
  tables?.interrupt();
  [collector.line, collector.section] = [undefined, TOP];
}

/** Reads each fenced block. Returns why one is not JSON, where it looks as if it should be. */
function readJson(text: string, path: string, collector: Collector): string | undefined {
  let [fault, above]: [string | undefined, number] = [undefined, 0];
  for (const block of isJson(text) ? [text] : text.split("```")) {
    const { json, line = 0 } = jsonText(block) ?? {};
    try {
      // Google Benchmark writes NaN and Infinity bare, which only the slower parser takes.
      const document = json && (/: *-?(?:NaN|Infinity)\b/.test(json) ? JSON5 : JSON).parse(json);
      const before = collector.met;
      for (const format of json ? JSON_FORMATS : [])
        if (collector.met === before) format.read(document, collector.output(format.name), path);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const [, position, within] = /position (\d+)|^JSON5: .* at (\d+):/.exec(error.message) ?? [];
      const read = json?.slice(0, position ? Number(position) : undefined).trimEnd() ?? "";
      const at = above + line - 1 + Number(within ?? lineBreaksIn(read) + 1);
      fault ??= `${path}, line ${at}: the JSON is cut short or not valid (${error.message.slice(0, 120).replace(/\s+/g, " ")}).`;
    }
    if (block !== text) above += lineBreaksIn(block);
  }
  return fault;
}

function unknownFormat(text: string, path: string): InputError {
  const at = text.search(/\S/);
  if (at < 0) return new InputError("empty", `${path}: the file is empty, so it has no results.`);
  const [first = ""] = cleanLines(text.slice(at, at + 200));
  const line = lineBreaksIn(text.slice(0, at)) + 1;
  const formats = [...LINE_FORMATS, ...JSON_FORMATS].map(({ name }) => name).join(", ");
  const brief = `no benchmark results in a known format, from line ${line} (${JSON.stringify(first.trim().slice(0, 60))}) to the end. The formats are ${formats}, zk-harness, gnark's log, lines such as "prove: 12 ms", and tables with a header.`;
  const message = `${path}: ${brief} A table with no header needs --columns.`;
  return new InputError("malformed", message, { brief });
}

export function readText(text: string, path: string, options: ReadOptions = {}): Log {
  refuseLfsPointer(text, path);
  const [collector, loose] = [new Collector(path), [] as Line[]];
  const finder = tableFinder(
    (line) => hasLooseTime(line.text) && checkCount(loose.push(line), path),
    (row) => namedColumns(options.columns, path, row),
  );
  readLines(text, collector, isJson(text) ? undefined : finder);
  const jsonFault = readJson(text, path, collector);
  // Beside a benchmark tool's results, tables and other times are only asides.
  const isAside = [...collector.formats].some((one) => one !== "gnu-time" && one !== "shell-time");
  const { provers, faults } = readTables(finder.grids, path, collector.output, options);
  const sure = faults.find(({ isSure }) => isSure);
  if (sure && !isAside) throw sure.error;
  const cause = collector.skipped[0] ? `${collector.skipped[0]}. There are no results.` : jsonFault;
  readLoose(loose, collector, isAside, options);
  const entries = collector.finish();
  if (entries.length === 0 && provers.length === 0) {
    refuseCycleReport(stripAnsi(text), path);
    if (faults[0]) throw faults[0].error;
    throw cause ? new InputError("malformed", cause) : unknownFormat(text, path);
  }
  const format = [...collector.formats].join(" + ") || "zk-harness";
  return { format, entries, provers, skipped: collector.skipped };
}

async function readFolder(files: InputFile[]): Promise<Log> {
  const collector = new Collector("target/criterion");
  const output = collector.output("criterion-estimates");
  for (const entry of await readEstimates(files)) output.add(entry);
  const entries = collector.finish();
  if (entries.length === 0)
    throw new InputError("empty", `${collector.skipped[0]}. There are no results.`);
  return { format: "criterion-estimates", entries, provers: [], skipped: collector.skipped };
}

/** Sorts files into logs: those of a criterion folder are one log, and any other file is its own. */
export function logsAmong(files: InputFile[]): InputFile[][] {
  const [first] = files;
  if (!first) throw new InputError("empty", "There are no files to read.");
  const hasFolder = files.some(isLatestEstimate);
  // criterion's plots can outweigh its results many times over, and are never read.
  const weighed = files.filter(({ path }) => !(hasFolder && /\.(?:svg|html)$/.test(path)));
  const bytes = sum(weighed, ({ size }) => size);
  checkSize(bytes, files.length === 1 ? first.path : "The input");
  const others = weighed.filter((file) => !(hasFolder && isCriterionFile(file)));
  return [...(hasFolder ? [weighed.filter(isCriterionFile)] : []), ...others.map((one) => [one])];
}

export function joinLogs(logs: Log[]): Log {
  if (logs.length === 1) return logs[0] as Log;
  return {
    format: [...new Set(logs.flatMap(({ format }) => format.split(" + ")))].join(" + "),
    entries: logs.flatMap(({ entries }) => entries),
    provers: logs.flatMap(({ provers }) => provers),
    skipped: logs.flatMap(({ skipped }) => skipped),
  };
}

async function readFile(file: InputFile, options: ReadOptions): Promise<Log> {
  const bytes = await file.bytes();
  try {
    return readText(decode(bytes, file.path), file.path, options);
  } catch (error) {
    // A malformed file has a brief cause only where nothing in it was recognised.
    const { kind, brief } = refusalOf(error);
    if (kind === "malformed" || kind === "needs_columns")
      await refuseCircuitFile(bytes, file.path, kind === "malformed" && brief !== undefined);
    throw error;
  }
}

/** Reads files as one log. If any is refused, all are. */
export async function readLog(files: InputFile[], options: ReadOptions = {}): Promise<Log> {
  const logs: Log[] = [];
  for (const own of logsAmong(files)) {
    const file = own[0] as InputFile;
    if (own.some(isLatestEstimate)) logs.push(await readFolder(own));
    else logs.push(await readFile(file, { isOneOfSeveral: files.length > 1, ...options }));
  }
  return joinLogs(logs);
}
