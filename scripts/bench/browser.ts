// `npm run bench:browser`: drives the real run page in headless Chromium.
import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { Command, InvalidArgumentError } from "commander";
import { formatSize, formatTime } from "../../web/core/base/format.ts";
import type { BenchRecord } from "../../web/core/base/types.ts";
import type { Prediction } from "../../web/core/cost/prediction.ts";
import { toText } from "../../web/core/export/table.ts";
import { MARK_TEXTS } from "../../web/core/records/mark-texts.ts";
import { writeAtomically } from "../../web/node/files.ts";
import { serve } from "../../web/node/server.ts";
import type { Settings } from "../../web/runner/jobs/settings.ts";
import { STARK_DEFAULTS } from "../../web/runner/jobs/stark.ts";
import { plan } from "../../web/runner/plan.ts";
import { WORKLOADS } from "../../web/runner/workloads/index.ts";
import { chromiumPath, QUIET_FLAGS } from "../tools/browser.ts";
import { thisMachine } from "../tools/machine.ts";
import { inRoot, USER_DIRECTORY } from "../tools/paths.ts";
import { announce, SetupError } from "../tools/process.ts";
import { build } from "../tools/wireit.ts";
import { downloadedRecord } from "./run-page.ts";
import { type SummaryRow, summaryOf } from "./summary.ts";
import { targetsTable } from "./targets.ts";

interface Options extends Pick<Settings, "only" | "threads" | "curves" | "rounds" | "samples"> {
  minSize: number;
  maxSize: number;
  summary?: string;
  record?: string;
}

const REPORT_EVERY_MS = 5000;

function log2Size(text: string): number {
  const log = text.startsWith("2^") ? Number(text.slice(2)) : Math.log2(Number(text));
  if (Number.isInteger(log)) return log;
  throw new InvalidArgumentError("Give a power of two, such as 2^16.");
}

function parse(args: string[]): Options {
  const words = (text: string) => text.split(",").map((word) => word.trim());
  return new Command("npm run bench:browser --")
    .option(
      "--only <ids>",
      "workloads, with commas",
      words,
      WORKLOADS.map(({ id }) => id),
    )
    .option(
      "--threads <counts>",
      "thread counts, with commas",
      (text) => words(text).map(Number),
      [1, 2],
    )
    .option("--min-size <size>", "the smallest MSM and FFT", log2Size, 8)
    .option("--max-size <size>", "the largest MSM and FFT", log2Size, 16)
    .option("--curves <ids>", "curves of the arithmetic, with commas", words, ["bn254"])
    .option("--rounds <count>", "the most rounds of MiMC", Number, 4095)
    .option("--samples <count>", "samples of each case", Number, 7)
    .option(
      "--summary <file>",
      "write [{id, curve, operation, threads, size, median_ms, checked, predicted_ms?, first_ms?}]",
    )
    .option("--record <file>", "write the run as a record of this machine")
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parse(args, { from: "user" })
    .opts();
}

async function measure(settings: Settings): Promise<{ record?: string; failures: string[] }> {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });
  const { server, url } = await serve(inRoot("dist/site"), 0);
  try {
    const page = await browser.newPage();
    const fields = Object.entries({ ...settings, oversubscribe: true });
    const query = fields.map(([name, value]) => [name, String(value)]);
    await page.goto(`${url}run/?${new URLSearchParams(query)}`);
    await page.getByRole("button", { name: "Run", exact: true }).click();
    for (let status = ""; !status.startsWith("Finished"); ) {
      await page.waitForTimeout(REPORT_EVERY_MS);
      status = await page.getByRole("status").innerText();
      console.error(`  ${status}`);
      if (await page.getByRole("button", { name: "Cancel" }).isHidden()) break;
    }
    const failures = await page.getByRole("alert").allInnerTexts();
    return { record: await downloadedRecord(page), failures };
  } finally {
    await browser.close();
    server.close();
  }
}

/** Imported late: on a fresh clone the estimator exists only after the build. */
async function predict(record: BenchRecord): Promise<Prediction[]> {
  (await import("../../web/node/host.ts")).loadEstimator();
  return (await import("../../web/runner/prediction.ts")).predictionsFor(record);
}

function table(rows: SummaryRow[]): string {
  const numeric = [
    "Size",
    "Threads",
    "Warm median",
    "First proof",
    "Against 1 thread",
    "Estimated",
  ].map((heading) => ({
    heading,
    isNumeric: true,
  }));
  return toText({
    columns: [{ heading: "Workload" }, { heading: "Curve" }, { heading: "Operation" }, ...numeric],
    rows: rows.map(({ id, curve, operation, size, threads, median_ms, first_ms, predicted_ms }) => {
      const single = rows.find(
        (r) =>
          r.id === id &&
          r.curve === curve &&
          r.operation === operation &&
          r.size === size &&
          r.threads === 1,
      );
      const speedup =
        single?.median_ms && median_ms && threads > 1
          ? `${(single.median_ms / median_ms).toFixed(2)}×`
          : "";
      return [
        id,
        curve,
        operation,
        formatSize(size),
        String(threads),
        median_ms ? formatTime(median_ms * 1e6) : "failed",
        first_ms ? formatTime(first_ms * 1e6) : "",
        speedup,
        predicted_ms ? formatTime(predicted_ms * 1e6) : "",
      ];
    }),
  });
}

export async function benchBrowser(args: string[]): Promise<void> {
  const { minSize, maxSize: max, summary, record: recordFile, ...chosen } = parse(args);
  const { only, threads, curves, rounds, samples } = chosen;
  const settings = { ...STARK_DEFAULTS, ...chosen, min: Math.min(minSize, max), max };
  const cases = plan(settings).flat();
  build("all");
  announce("Measuring; keep the machine otherwise idle");
  const { record: text, failures } = await measure(settings);
  const record: BenchRecord | undefined = text === undefined ? undefined : JSON.parse(text);
  const rows = summaryOf(cases, record, record ? await predict(record) : []);
  console.log(table(rows));
  for (const mark of record?.marks ?? []) console.log(MARK_TEXTS[mark].cause);
  const targets = targetsTable(rows);
  if (targets.rows.length > 0) console.log(`\n${toText(targets)}`);
  if (summary)
    writeAtomically(resolve(USER_DIRECTORY, summary), `${JSON.stringify(rows, null, 2)}\n`);
  if (recordFile && record) {
    const { recordText } = await import("../../web/core/records/records.ts");
    const flags = `--only ${only} --threads ${threads} --curves ${curves} --rounds ${rounds} --min-size 2^${settings.min} --max-size 2^${max} --samples ${samples}`;
    const source = { ...record.source, command: `npm run bench:browser -- ${flags}` };
    writeAtomically(
      resolve(USER_DIRECTORY, recordFile),
      recordText({ ...record, machine: thisMachine(), source }),
    );
  }
  if (rows.some(({ checked }) => !checked))
    throw new SetupError(["some cases have no checked result.", ...failures].join("\n"));
}
