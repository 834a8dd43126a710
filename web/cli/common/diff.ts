// What `zkgauge diff` does.
import { InputError } from "../../core/base/errors.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { diff, pastLimit, type Question } from "../../core/diff/diff.ts";
import { type Side, sideOfLog, sideOfRecords } from "../../core/diff/measured.ts";
import { percent, reportOf, toMarkdown } from "../../core/diff/report.ts";
import { toText } from "../../core/export/table.ts";
import { type Mapped, mapEntries } from "../../core/logs/mapping.ts";
import { readLog } from "../../core/logs/read.ts";
import { inRun, unusedFiles } from "../../core/logs/record.ts";
import { loadEstimator } from "../../node/host.ts";
import { recordsAndLogs } from "./data.ts";
import { type LogOptions, rulesOf } from "./ingest.ts";
import { formulaIn } from "./open.ts";
import { print, printJson, warn } from "./output.ts";

export interface DiffOptions extends LogOptions, Omit<Question, "formulas"> {
  formula?: string[];
  failAbove?: number;
  allowMissing?: boolean;
  machine?: string;
  run?: string;
  json?: boolean;
  format?: "text" | "markdown" | "json";
}

async function sideAt(path: string, options: DiffOptions): Promise<Side> {
  const [parsed, files] = await recordsAndLogs(path);
  if (parsed.length === 0) {
    const log = await readLog(files, { ...options, isOneOfSeveral: true });
    for (const skipped of log.skipped) warn(`Skipped ${skipped}`);
    const mapped = mapEntries(log.entries, await rulesOf(options), options.sizes);
    const chosen = inRun(mapped, options.run, () => true);
    const isKept = ({ isSkipped }: Mapped) => !isSkipped;
    for (const unused of unusedFiles(log, chosen, isKept)) warn(unused);
    return sideOfLog(chosen.filter(isKept), options);
  }
  if (files[0])
    throw new InputError(
      "arguments",
      `${path} has both records and logs, such as ${files[0].path}. Give one kind.`,
    );
  const { machine } = options;
  const records = parsed
    .map(({ record }) => record)
    .filter((record) => !machine || [record.machine.id, machineOf(record).id].includes(machine));
  if (records.length === 0) throw new InputError("empty", `${path} has no record of ${machine}.`);
  return sideOfRecords(records, path);
}

export async function printDiff(old: string, now: string, options: DiffOptions): Promise<void> {
  const {
    curve,
    library,
    threads,
    set,
    failAbove,
    format = options.json ? "json" : "text",
  } = options;
  const sides = [await sideAt(old, options), await sideAt(now, options)] as const;
  const formulas =
    options.formula &&
    (await Promise.all(options.formula.map(async (one) => (await formulaIn(one)).formula)));
  loadEstimator();
  const found = await diff(...sides, { curve, library, threads, set, formulas });
  const failed = failAbove === undefined ? [] : pastLimit(found, failAbove);
  const report = reportOf(found);
  if (failed.length > 0) {
    process.exitCode = 1;
    report.headline += ` Past the limit of ${percent(failAbove ?? 0)}: ${failed.length}, such as ${failed[0]}.`;
  }
  if (failAbove !== undefined && found.only_old.length > 0 && !options.allowMissing) {
    process.exitCode = 1;
    report.headline +=
      " A missing benchmark fails the check. If it was removed on purpose, give --allow-missing.";
  }
  if (format === "json") printJson({ ...found, past_limit: failed });
  else if (format === "markdown") print(toMarkdown(report).trimEnd());
  else print([report.headline, ...report.tables.map(toText), report.notes.join("\n")].join("\n\n"));
}
