// Detects the format of logs and reads them. It has no I/O of its own, so it runs unchanged in the
// command and in the browser.
import { sum } from "d3-array";
import JSON5 from "json5";
import { InputError, messageOf } from "../base/errors.ts";
import { refuseLfsPointer } from "../base/lfs.ts";
import { Collector } from "./collector.ts";
import {
  isCriterionFile,
  isLatestEstimate,
  readCriterionFolder,
} from "./formats/criterion-estimates.ts";
import { JSON_FORMATS, LINE_FORMATS } from "./formats/index.ts";
import { TableFinder } from "./formats/tables/finder.ts";
import { readHarnessTable } from "./formats/tables/zk-harness.ts";
import { checkSize } from "./parsing/limits.ts";
import { cleanLines, decode, isJson, jsonText } from "./parsing/text.ts";
import type { InputFile, Log, ReadOptions } from "./parsing/types.ts";
import { sectionAfter, TOP } from "./runs.ts";

export { checkSize };

const MAX_CONSOLE_LINE = 5000;

/** One pass for every format that has lines. Tables get those that no other format takes. */
function readLines(text: string, collector: Collector, tables?: TableFinder): void {
  const formats = LINE_FORMATS.filter(({ markers }) => markers.some((one) => text.includes(one)));
  if (formats.length === 0 && !tables) return;
  const readers = formats.map((format) => format.start(collector.output(format.name)));
  const longLineReaders = readers.filter((_, i) => formats[i]?.hasLongLines);
  collector.line = 0;
  for (const line of cleanLines(text)) {
    collector.line++;
    collector.section = sectionAfter(line, collector.section);
    let isTaken = false;
    for (const read of line.length > MAX_CONSOLE_LINE ? longLineReaders : readers)
      isTaken = read(line, false) === true || isTaken;
    if (isTaken || collector.lastUsedLine === collector.line) tables?.interrupt();
    else tables?.read(line, collector.line, collector.section);
  }
  for (const read of readers) read("", true);
  [collector.line, collector.section] = [undefined, TOP];
}

/** Google Benchmark writes NaN and Infinity bare, which only the slower parser takes. */
const parseJson = (json: string): unknown =>
  /: *-?(?:NaN|Infinity)\b/.test(json) ? JSON5.parse(json) : JSON.parse(json);

/** Returns why the text is not JSON, where it looks as if it should be. */
function readJson(text: string, path: string, collector: Collector): string | undefined {
  const found = jsonText(text);
  if (!found) return undefined;
  let document: unknown;
  try {
    document = parseJson(found.json);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? found.json.length);
    const within = /^JSON5: .* at (\d+):/.exec(messageOf(error))?.[1];
    const before = found.json.slice(0, position).trimEnd().split("\n").length;
    const line = found.line + Number(within ?? before) - 1;
    return `${path}, line ${line}: the JSON is cut short or not valid (${messageOf(error).slice(0, 120).replace(/\s+/g, " ")}).`;
  }
  for (const format of JSON_FORMATS) {
    if (!collector.isRecognised) format.read(document, collector.output(format.name), path);
  }
  return undefined;
}

function unknownFormat(text: string, path: string): InputError {
  let number = 0;
  for (const line of cleanLines(text)) {
    number++;
    if (!line.trim()) continue;
    const formats = [...LINE_FORMATS, ...JSON_FORMATS].map(({ name }) => name).join(", ");
    return new InputError(
      "malformed",
      `${path}: no benchmark results in a known format, from line ${number} (${JSON.stringify(line.trim().slice(0, 60))}) to the end. ` +
        `The formats are ${formats}, zk-harness, and tables whose times have a unit or a heading such as "time (ms)".`,
    );
  }
  return new InputError("empty", `${path}: the file is empty, so it has no results.`);
}

export function readText(text: string, path: string, options: ReadOptions = {}): Log {
  const collector = new Collector(path);
  const provers = readHarnessTable(text, path, collector.output("zk-harness"), options);
  let jsonFault: string | undefined;
  if (!provers) {
    const tables = isJson(text) ? undefined : new TableFinder(path, options);
    readLines(text, collector, tables);
    if (collector.formats.size === 0) jsonFault = readJson(text, path, collector);
    tables?.finish(collector.output("table"), collector.formats.size > 0);
  }
  const entries = collector.finish();
  if (entries.length === 0 && !provers?.length) {
    const cause = collector.skipped[0]
      ? `${collector.skipped[0]}. There are no results.`
      : jsonFault;
    throw cause ? new InputError("malformed", cause) : unknownFormat(text, path);
  }
  const format = [...collector.formats].join(" + ") || "zk-harness";
  return { format, entries, provers: provers ?? [], skipped: collector.skipped };
}

async function readFolder(files: InputFile[]): Promise<Log> {
  const collector = new Collector("target/criterion");
  const output = collector.output("criterion-estimates");
  for (const entry of await readCriterionFolder(files)) output.add(entry);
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

async function readFile({ path, bytes }: InputFile, options: ReadOptions): Promise<Log> {
  const text = decode(await bytes(), path);
  refuseLfsPointer(text, path);
  return readText(text, path, options);
}

/** Reads files as one log. If any is refused, all are. */
export async function readLog(files: InputFile[], options: ReadOptions = {}): Promise<Log> {
  const logs: Log[] = [];
  for (const own of logsAmong(files)) {
    const isFolder = own.some(isLatestEstimate);
    logs.push(await (isFolder ? readFolder(own) : readFile(own[0] as InputFile, options)));
  }
  return joinLogs(logs);
}
