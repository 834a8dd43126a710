// Reads every record that the dataset is built from.
import { readFileSync } from "node:fs";
import { basename, relative } from "node:path";
import { group } from "d3-array";
import { InputError } from "../../web/core/base/errors.ts";
import type { BenchRecord, Paper } from "../../web/core/base/types.ts";
import { DATASETS } from "../../web/core/catalog/provers.ts";
import type { InputFile } from "../../web/core/logs/parsing/types.ts";
import { parseRecord } from "../../web/core/records/records.ts";
import type { DisturbedRecord, Imported } from "../../web/core/views/method.ts";
import { filesUnder } from "../../web/node/files.ts";
import { loadValidator } from "../../web/node/host.ts";
import { folderFiles } from "../../web/node/input.ts";
import { FILE_NAME } from "../../web/node/submissions.ts";
import { inRoot } from "../tools/paths.ts";
import { screenDisturbed } from "./disturbed.ts";
import { type Reference, readReference } from "./reference-string.ts";

export interface Sources extends Imported {
  papers: Paper[];
  doubts: string[];
  disturbed: DisturbedRecord[];
  reference?: Reference;
}

/** Each dataset's reader is `READER/index.ts`. It gets the files of all that name it, under their ids. */
async function importDatasets(files: InputFile[]): Promise<Imported> {
  const all: Imported = { records: [], corrections: [], skipped: [] };
  for (const [reader, datasets] of group(DATASETS, (dataset) => dataset.reader)) {
    const { readDatasets } = await import(`./${reader}/index.ts`);
    const own = files.filter(({ path }) => datasets.some(({ id }) => path.startsWith(`${id}/`)));
    const { records, corrections, skipped }: Imported = await readDatasets(own);
    all.records.push(...records);
    all.corrections.push(...corrections);
    all.skipped.push(...skipped);
  }
  return all;
}

const RESULTS = inRoot("data/results");

const read = (path: string) => readFileSync(path, "utf8");
const isSubmitted = ({ source }: BenchRecord) => source.kind === "submitted";

/** The merged submissions, one at a time, since there may be too many to hold. */
export function* readSubmissions(folder = RESULTS): Generator<BenchRecord> {
  loadValidator();
  for (const path of filesUnder(folder)) {
    const { record } = parseRecord(read(path), path);
    if (isSubmitted(record)) yield record;
    else if (FILE_NAME.test(basename(path)))
      throw new InputError(
        "invalid",
        `${path} is named as a submission, but its source is not one.`,
      );
  }
}

/**
 * Submissions are no part of these, so that merging one changes no estimate and no test. A broken file
 * stops the build: it is never skipped.
 */
export async function readSources(upstreamFolder: string | undefined): Promise<Sources> {
  loadValidator();
  const upstream = await importDatasets(upstreamFolder ? folderFiles(upstreamFolder) : []);
  if (upstreamFolder && upstream.records.length === 0) {
    throw new InputError(
      "empty",
      `${upstreamFolder} has no upstream data: it should hold ${DATASETS.map(({ id }) => `${id}/`).join(", ")}.`,
    );
  }
  const named = ({ source, machine }: BenchRecord) => `${source.title}, ${machine.id}`;
  const imported = upstream.records.map((one) => parseRecord(JSON.stringify(one), named(one)));
  const committed = filesUnder(RESULTS)
    .filter((path) => !FILE_NAME.test(basename(path)))
    .map((path) => ({ file: relative(RESULTS, path), ...parseRecord(read(path), path) }))
    .filter(({ record }) => !isSubmitted(record));
  const { records, disturbed } = screenDisturbed(
    new Map(committed.map(({ file, record }) => [file, record])),
  );
  return {
    ...upstream,
    records: [...imported.map(({ record }) => record), ...records],
    disturbed,
    doubts: [...imported, ...committed].flatMap(({ record, doubts }) =>
      doubts.map((doubt) => `${named(record)}: ${doubt}`),
    ),
    reference: readReference(upstreamFolder),
    papers: filesUnder(inRoot("data/papers")).map((path) => JSON.parse(read(path))),
  };
}
