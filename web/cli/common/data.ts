// `--data`: the user's own records and logs, or a file that holds a whole dataset.
import { statSync } from "node:fs";
import { basename, extname } from "node:path";
import { InputError, refusalOf } from "../../core/base/errors.ts";
import type { BenchRecord, Note, Selection } from "../../core/base/types.ts";
import { importedNow } from "../../core/dataset/merge.ts";
import { readDataset } from "../../core/dataset/published.ts";
import { Estimator, inMemory } from "../../core/formula/estimator.ts";
import { openSnapshot, readSnapshot, type Snapshot } from "../../core/formula/snapshot.ts";
import { isLatestEstimate } from "../../core/logs/formats/criterion-estimates.ts";
import { mapEntries } from "../../core/logs/mapping.ts";
import type { InputFile } from "../../core/logs/parsing/types.ts";
import { readLog } from "../../core/logs/read.ts";
import { recordInFile, toRecord, unusedFiles } from "../../core/logs/record.ts";
import { apartByDevice } from "../../core/records/identity.ts";
import { parseRecord } from "../../core/records/records.ts";
import { Pooling } from "../../core/submissions/pooling.ts";
import { builtExpected } from "../../node/built-tally.ts";
import { filesUnder } from "../../node/files.ts";
import { builtDataset, loadValidator } from "../../node/host.ts";
import { byAge, inputFiles, textOf } from "../../node/input.ts";
import { warn } from "./output.ts";

export interface Data {
  estimator: Estimator;
  /** The user's own. */
  records: BenchRecord[];
  snapshot?: Snapshot;
  /** What to know of the data, whatever is asked of it. */
  notes: Note[];
}

async function fromLog(
  files: InputFile[],
  path: string,
  { machine, ...selection }: Selection,
): Promise<ReturnType<typeof toRecord>> {
  const log = await readLog(files);
  const mapped = mapEntries(log.entries);
  try {
    const { curve, library = mapped.find((one) => one.library)?.library ?? "unnamed" } = selection;
    const imported = toRecord(log, mapped, {
      machine: machine ?? basename(path, extname(path)),
      curve,
      library,
    });
    const leftOut = mapped.filter(({ reason }) => reason).length + log.skipped.length;
    if (leftOut > 0) warn(`${path}: ${leftOut} left out; \`zkgauge ingest\` says which.`);
    for (const unused of unusedFiles(log, mapped)) warn(unused);
    return imported;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.refusal.kind,
      `${path}: ${error.message} \`zkgauge ingest\` has those options, and writes a record for --data.`,
    );
  }
}

type Parsed = ReturnType<typeof parseRecord>;

/** Gives `take` the records in a file or a folder one at a time, and resolves to its other files. */
async function readRecords(path: string, take: (parsed: Parsed) => void): Promise<InputFile[]> {
  loadValidator();
  const files = await inputFiles([path]);
  if (files.some(isLatestEstimate)) return files;
  const logs = new Set(files);
  for (const file of byAge(files)) {
    const json = await recordInFile(file);
    if (json && logs.delete(file)) take(parseRecord(json, file.path));
  }
  return [...logs];
}

export async function recordsAndLogs(
  path: string,
): Promise<[records: Parsed[], logs: InputFile[]]> {
  const records: Parsed[] = [];
  return [records, await readRecords(path, (parsed) => records.push(parsed))];
}

/** Those that can be read, since a folder to write to may hold anything. */
export async function recordsUnder(folder: string): Promise<BenchRecord[]> {
  const found: BenchRecord[] = [];
  const files = await inputFiles(filesUnder(folder).filter((path) => path.endsWith(".json")));
  for (const file of byAge(files)) {
    try {
      found.push(parseRecord(await textOf(file), file.path).record);
    } catch (error) {
      refusalOf(error);
    }
  }
  return found;
}

/** A log becomes the selected machine, or else one named after its file. */
async function readData(paths: string[], selection: Selection): Promise<BenchRecord[]> {
  const found: BenchRecord[] = [];
  let pooling: Pooling | undefined;
  const take = ({ record, doubts }: Parsed) => {
    for (const doubt of doubts) warn(`Doubtful: ${doubt}`);
    if (record.source.kind !== "submitted") return found.push(record);
    pooling ??= new Pooling(builtExpected(), selection.machine);
    pooling.add(record);
  };
  for (const path of paths) {
    const logs = await readRecords(path, take);
    if (logs.length === 0) continue;
    const { record, doubts } = await fromLog(logs, path, selection);
    take({ record: importedNow(record, found), doubts });
  }
  const { records = [], warnings = [] } = pooling?.result() ?? {};
  for (const warning of warnings) warn(warning);
  return apartByDevice([...found, ...records]);
}

/** A snapshot, or the site's dataset.json. Either takes the place of the built dataset. */
async function wholeData(path: string): Promise<Data | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const [file] = (await inputFiles([path])) as [InputFile];
  // What is not text is for the readers of logs to refuse.
  const text = await textOf(file).catch(() => "");
  try {
    const snapshot = readSnapshot(text);
    if (snapshot) return { ...(await openSnapshot(snapshot)), snapshot, records: [] };
    const dataset = readDataset(text);
    return dataset && { estimator: new Estimator(inMemory(dataset)), records: [], notes: [] };
  } catch (error) {
    const refusal = refusalOf(error);
    throw InputError.of({ ...refusal, message: `${path}: ${refusal.message}` });
  }
}

export async function openData(paths: string[], selection: Selection): Promise<Data> {
  for (const path of paths) {
    const whole = await wholeData(path);
    if (whole && paths.length > 1)
      throw new InputError(
        "arguments",
        `${path} takes the place of the whole dataset, so no other data can be added to it.`,
      );
    if (whole) return whole;
  }
  const records = await readData(paths, selection);
  return { estimator: new Estimator(builtDataset(), records), records, notes: [] };
}
