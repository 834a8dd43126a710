// Imports csp-benchmarks: a record for each file of collected results.
import { sort } from "d3-array";
import { InputError, messageOf } from "../../../web/core/base/errors.ts";
import type { BenchRecord, Machine, OutsideDataset } from "../../../web/core/base/types.ts";
import { MACHINES } from "../../../web/core/catalog/catalog.ts";
import { DATASETS } from "../../../web/core/catalog/provers.ts";
import type { InputFile } from "../../../web/core/logs/parsing/types.ts";
import { RECORD_HEADER } from "../../../web/core/records/records.ts";
import type { Imported } from "../../../web/core/views/method.ts";
import { correctionsOf } from "./corrections.ts";
import { commitmentOf, labelsOf, withoutClaims } from "./labels.ts";
import { type Collected, collectedIn } from "./layouts.ts";
import { runOf } from "./runs.ts";

const DATASET = DATASETS.find(({ id }) => id === "csp-benchmarks") as OutsideDataset;
/** The number is that of the job that made the file, which grows with time. */
const RESULTS = /^[^/]+\/(results\/collected_benchmarks_(\d+)\.json)$/;
/** The job that the dataset's date is known for. */
const DATED_JOB = 19_450_978_214;
/** The newest job at the pinned commit. A partial copy of the repository may lack its file. */
const NEWEST_JOB = 26_644_954_256;

interface ResultsFile extends Required<Collected> {
  path: string;
  /** The path within the repository. */
  origin: string;
  job: number;
  note?: string;
}

async function contentsOf(file: InputFile): Promise<Collected> {
  try {
    const collected = collectedIn(JSON.parse(new TextDecoder().decode(await file.bytes())));
    if (collected) return collected;
    throw new Error("it is neither a list of results, nor has it `measurements`");
  } catch (error) {
    throw new InputError("malformed", `${file.path}: ${messageOf(error)}.`);
  }
}

async function readResults(file: InputFile): Promise<ResultsFile> {
  const [, origin = "", digits] = RESULTS.exec(file.path) ?? [];
  const [{ date, rows }, job] = [await contentsOf(file), Number(digits)];
  const note =
    date || job === DATED_JOB
      ? undefined
      : "Its file states no date. This is the date of another file in the same layout.";
  return { path: file.path, origin, job, date: date ?? DATASET.date, rows, note };
}

function recordOf(file: ResultsFile, later: ResultsFile[], skipped: Set<string>): BenchRecord {
  const { path, origin, date, rows, note } = file;
  const provers = rows.flatMap((row, index) => {
    try {
      const run = { ...runOf(row, origin), ...labelsOf(row, later), note };
      if (!run.trusted_setup)
        skipped.add(
          `${path}: ${row.name} commits with "${commitmentOf(row)}", which is no known scheme, so its trusted setup is unknown.`,
        );
      return [run];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.add(`${path}, result ${index + 1}: ${error.message}.`);
      return [];
    }
  });
  const url = `${DATASET.url}/blob/${DATASET.commit}/${origin}`;
  return {
    ...RECORD_HEADER,
    date,
    machine: MACHINES.find(({ id }) => id === DATASET.machines[0]) as Machine,
    runtime: { kind: "native" },
    source: { kind: "upstream", title: DATASET.id, url, dataset: DATASET.id },
    series: [],
    provers,
  };
}

export async function readDatasets(files: InputFile[]): Promise<Imported> {
  const results = sort(
    await Promise.all(files.filter(({ path }) => RESULTS.test(path)).map(readResults)),
    ({ job }) => job,
  );
  const hasNewest = results.some(({ job }) => job >= NEWEST_JOB);
  const skipped = new Set<string>();
  const records = results
    .map((file, i) => recordOf(file, results.slice(i + 1), skipped))
    .filter(({ provers }) => provers.length > 0)
    .map((record) =>
      hasNewest ? record : { ...record, provers: record.provers.map(withoutClaims) },
    );
  const runs = records.flatMap(({ provers }) => provers);
  const corrections = runs.length > 0 ? correctionsOf(DATASET.id, runs, hasNewest) : [];
  return { records, corrections, skipped: [...skipped] };
}
