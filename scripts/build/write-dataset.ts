// Writes a dataset as the site serves it.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shortHash, slug } from "../../web/core/base/hash.ts";
import type { Configuration } from "../../web/core/base/types.ts";
import { datasetDate } from "../../web/core/catalog/provers.ts";
import { buildDataset, byPart } from "../../web/core/dataset/dataset.ts";
import { devicesIn } from "../../web/core/dataset/devices.ts";
import { datasetFile } from "../../web/core/dataset/published.ts";
import { toCsv } from "../../web/core/export/table.ts";
import {
  POINT_BYTES,
  REFERENCE_FOLDER,
  SERVED_POINTS,
} from "../../web/core/site/reference-string.ts";
import { type MethodReport, publishersIn } from "../../web/core/views/method.ts";
import { writeAtomically } from "../../web/node/files.ts";
import { loadEstimator } from "../../web/node/host.ts";
import { backtest, type Result } from "../bench/accuracy/report.ts";
import type { Reference } from "../ingest/reference-string.ts";
import type { Sources } from "../ingest/sources.ts";
import { agreements } from "../ingest/zk-bench/agreement.ts";
import { inRoot } from "../tools/paths.ts";
import { proverRows, seriesRows } from "./rows.ts";

function writeMethod(folder: string, sources: Sources, results: Result[]): void {
  const { records, papers, corrections, doubts, skipped, disturbed } = sources;
  const { index } = buildDataset(records);
  const report: MethodReport = {
    upstream: index.upstream,
    dataset: index.version,
    accuracy: results.map(({ row }) => row),
    trials: results.flatMap(({ row: { test }, recipe, trials }) =>
      (recipe ? trials : []).map(({ label, actual, amount }) => ({
        test,
        recipe: recipe as string,
        label,
        measured: actual,
        estimated: Math.round(amount.value),
      })),
    ),
    publishers: publishersIn(records),
    corrections,
    doubts,
    skipped,
    disturbed,
    agreements: agreements(papers, records),
  };
  writeAtomically(join(folder, "method.json"), JSON.stringify(report));
}

function writeReference(folder: string, { g1, g2 }: Reference): void {
  mkdirSync(folder);
  writeFileSync(join(folder, "g1.dat"), g1.subarray(0, SERVED_POINTS * POINT_BYTES));
  writeFileSync(join(folder, "g2.dat"), g2);
}

/** Adds them to a written dataset. They take longer than all the rest, so the site does not wait for them. */
export async function writeBacktests(folder: string, sources: Sources): Promise<void> {
  loadEstimator();
  writeMethod(folder, sources, await backtest(sources.records, sources.papers));
}

/** Upstream's files state no dates, so they take those of `data/datasets/`. A series' source starts with its dataset's id. */
function withDates(configuration: Configuration): Configuration {
  const series = configuration.series.map((one) =>
    one.kind === "upstream"
      ? { ...one, date: one.date ?? datasetDate(one.source.split(":")[0], configuration.library) }
      : one,
  );
  return { ...configuration, series };
}

export function writeDataset(folder: string, sources: Sources): void {
  const { records, papers } = sources;
  rmSync(folder, { recursive: true, force: true });
  const write = (path: string, value: unknown) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), JSON.stringify(value));
  };

  const built = buildDataset(records);
  const [{ index }, configurations] = [built, built.configurations.map(withDates)];
  for (const [part, own] of byPart({ index, configurations })) {
    // The hash keeps a cached file from being read with a newer index.
    index.files[part] = `libraries/${slug(part)}-${shortHash(JSON.stringify(own))}.json`;
    write(index.files[part], own);
  }
  write("index.json", index);
  write(
    "provers.json",
    records
      .filter(({ provers }) => provers.length > 0)
      .map((record) => ({ ...record, series: [] })),
  );
  write("dataset.json", datasetFile({ index, configurations }));
  writeFileSync(join(folder, "dataset.csv"), toCsv(seriesRows(configurations)));
  writeFileSync(join(folder, "provers.csv"), toCsv(proverRows(records)));
  write("papers.json", papers);
  write("devices.json", devicesIn(records, "measured"));
  writeMethod(folder, sources, []);
  if (sources.reference) writeReference(join(folder, REFERENCE_FOLDER), sources.reference);
}

/** Adds it to a written dataset. Its generator is slow to compile, so the site does not wait for it. */
export function writeRecordSchema(folder: string): void {
  copyFileSync(inRoot("generated/record.schema.json"), join(folder, "record.schema.json"));
}
