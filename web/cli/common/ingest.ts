// What `zkgauge ingest` does. It is apart from the command's options, so that other commands start
// without the readers.
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/base/errors.ts";
import { formatTime, plural } from "../../core/base/format.ts";
import { shortHash, slug } from "../../core/base/hash.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { importedNow } from "../../core/dataset/merge.ts";
import { misspellings } from "../../core/dataset/names.ts";
import { effectsOf } from "../../core/dataset/own.ts";
import { jsonText, toCsv, toText } from "../../core/export/table.ts";
import { entryRows, meaningText } from "../../core/logs/describe.ts";
import { type Mapped, mapEntries } from "../../core/logs/mapping.ts";
import type { Log, ReadOptions } from "../../core/logs/parsing/types.ts";
import { readLog } from "../../core/logs/read.ts";
import { type Details, inRun, toRecord, unusedFiles } from "../../core/logs/record.ts";
import { parseRule, parseRules, type Rule } from "../../core/logs/rules.ts";
import { runsOf } from "../../core/logs/runs.ts";
import { recordText } from "../../core/records/records.ts";
import { writeAtomically } from "../../node/files.ts";
import { loadValidator } from "../../node/host.ts";
import { inputFiles, readTextFile } from "../../node/input.ts";
import { recordsUnder } from "./data.ts";
import { print, warn } from "./output.ts";

export interface LogOptions extends ReadOptions {
  map?: string[];
  mapFile?: string;
}

export interface IngestOptions extends Partial<Details>, LogOptions {
  out?: string;
  force?: boolean;
  json?: boolean;
  csv?: boolean;
}

const ENTRIES_AT_ONCE = 500;
const ROWS_ON_A_TERMINAL = 500;

export const rulesOf = async ({ map = [], mapFile }: LogOptions): Promise<Rule[]> => [
  ...map.map(parseRule),
  ...(mapFile ? parseRules(await readTextFile(mapFile)) : []),
];

/** Whether a file holds this record, apart from its time of import. */
function holds(path: string, record: BenchRecord): boolean {
  try {
    const { recorded_at: _, ...held } = JSON.parse(readFileSync(path, "utf8"));
    return isDeepStrictEqual(held, record);
  } catch {
    return false;
  }
}

async function write(
  log: Log,
  mapped: Mapped[],
  details: Details & { force?: boolean },
  out: string,
  inputs: string[],
): Promise<string> {
  loadValidator();
  const { record: untimed, doubts } = toRecord(log, mapped, details);
  const path = out.endsWith(".json")
    ? out
    : join(out, `${slug(details.machine)}-${shortHash(recordText(untimed))}.json`);
  if (
    existsSync(path) &&
    inputs.filter(existsSync).some((input) => realpathSync(input) === realpathSync(path))
  ) {
    throw new InputError("arguments", `${path} is one of the logs. Choose another --out.`);
  }
  if (existsSync(path) && !details.force && !holds(path, untimed)) {
    throw new InputError(
      "arguments",
      `${path} is already there. Choose another --out, or a folder to keep both, or replace it with --force.`,
    );
  }
  const earlier = path !== out && existsSync(out) ? await recordsUnder(out) : [];
  const record = importedNow(untimed, earlier);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, recordText(record));
  for (const effect of effectsOf(record, earlier)) warn(effect);
  for (const { field, given, meant } of misspellings(details, earlier))
    warn(`The ${field} "${given}" is kept as a new one. Did you mean ${meant}?`);
  for (const doubt of doubts) warn(`Doubtful: ${doubt}`);
  return path;
}

function summary(log: Log, mapped: Mapped[]): string {
  const runs = runsOf(log.entries);
  const rows = mapped
    .slice(0, ROWS_ON_A_TERMINAL)
    .map((one) => [
      ...(runs.length > 1 ? [String(runs.indexOf(one.entry.run ?? "") + 1 || "")] : []),
      one.entry.name,
      formatTime(one.entry.ns),
      meaningText(one),
    ]);
  const columns = [
    ...(runs.length > 1 ? [{ heading: "Run" }] : []),
    { heading: "Benchmark" },
    { heading: "Time", isNumeric: true },
    { heading: "Read as" },
  ];
  const leftOut = mapped.filter(({ reason }) => reason).length;
  return [
    toText({ columns, rows }),
    ...(mapped.length > rows.length
      ? [`… and ${mapped.length - rows.length} more: --json or --csv prints all.`]
      : []),
    "",
    ...(runs.length > 1
      ? runs.slice(0, ROWS_ON_A_TERMINAL).map((run, i) => `Run ${i + 1}: ${run}`)
      : []),
    `${log.format}: ${plural(mapped.length, "benchmark")}, ${leftOut} left out${log.skipped.length > 0 ? `, and ${log.skipped.length} skipped` : ""}.`,
  ].join("\n");
}

/** In pieces, since the whole of a large log's JSON would double the memory in use. */
function printEntries(
  { format, skipped }: Log,
  mapped: Mapped[],
  written: string | undefined,
): void {
  process.stdout.write(`${jsonText({ format, skipped, written }).slice(0, -1)},"entries":[`);
  for (let start = 0; start < mapped.length; start += ENTRIES_AT_ONCE) {
    const rows = jsonText(entryRows(mapped.slice(start, start + ENTRIES_AT_ONCE)));
    process.stdout.write(`${start > 0 ? "," : ""}${rows.slice(1, -1)}`);
  }
  process.stdout.write("]}\n");
}

export async function ingest(paths: string[], options: IngestOptions): Promise<void> {
  const { machine, out, run } = options;
  const rules = await rulesOf(options);
  const files = await inputFiles(paths);
  const log = await readLog(files, options);
  const all = mapEntries(log.entries, rules, options.sizes);
  const mapped = run === undefined ? all : inRun(all, run);
  const inputs = files.map(({ path }) => path);
  const written =
    out === undefined || machine === undefined
      ? undefined
      : await write(log, all, { ...options, machine }, out, inputs);

  if (written) for (const unused of unusedFiles(log, mapped)) warn(unused);

  if (options.json) return printEntries(log, mapped, written);
  if (options.csv) process.stdout.write(toCsv(entryRows(mapped)));
  else print(summary(log, mapped));
  for (const skipped of log.skipped.slice(0, ROWS_ON_A_TERMINAL)) warn(`Skipped ${skipped}`);
  if (written)
    (options.csv ? warn : print)(`Wrote ${written}. Price a formula on it with --data ${written}.`);
}
