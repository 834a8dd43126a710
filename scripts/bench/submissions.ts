// `npm run bench:submissions`: what the pages load, and how long the build, the collector's start and
// `--data` take, with no submissions and with many.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { median, range, sum } from "d3-array";
import { formatCount, formatTime } from "../../web/core/base/format.ts";
import type { BenchRecord } from "../../web/core/base/types.ts";
import { toText } from "../../web/core/export/table.ts";
import { recordText } from "../../web/core/records/records.ts";
import { collector } from "../../web/node/collector.ts";
import { serve } from "../../web/node/server.ts";
import { readSources, readSubmissions } from "../ingest/sources.ts";
import { chromiumPath, QUIET_FLAGS } from "../tools/browser.ts";
import { thisMachine } from "../tools/machine.ts";
import { inRoot } from "../tools/paths.ts";
import { announce } from "../tools/process.ts";
import { oneOfMany } from "./made-up.ts";

export type SubmissionsWriter = (
  site: string,
  records: BenchRecord[],
  submissions: Iterable<BenchRecord>,
) => Promise<void>;

const MODELS = 500;
/** Each page, and the element that holds its first answer. */
const PAGES = {
  Calculator: ["?f=msm_G1(2^20)", "output"],
  "Your circuit": ["circuit/", "[aria-label='The answer']"],
  Devices: ["devices/", ".ranking tbody"],
} as const;

/** The time from a first visit's start to its answer, and the bytes of all that had been asked for by then. */
export async function firstAnswer(
  browser: Browser,
  url: string,
  selector: string,
): Promise<{ ms: number; bytes: number; files: Record<string, number> }> {
  const page = await browser.newPage();
  await page.addInitScript(`new MutationObserver(() => {
    if (/\\d/.test(document.querySelector(${JSON.stringify(selector)})?.textContent ?? ""))
      window.answeredAt ??= performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true })`);
  await page.goto(url, { waitUntil: "networkidle" });
  const ms = (await (await page.waitForFunction("window.answeredAt")).jsonValue()) as number;
  const all = await page.evaluate(() => performance.getEntries().map((entry) => entry.toJSON()));
  await page.close();
  const before = all.filter(({ encodedBodySize, startTime }) => encodedBodySize && startTime < ms);
  return {
    ms,
    bytes: sum(before, (entry) => entry.encodedBodySize),
    files: Object.fromEntries(
      before.map((one) => [new URL(one.name).pathname, one.encodedBodySize]),
    ),
  };
}

async function timed(work: () => unknown): Promise<string> {
  const start = performance.now();
  await work();
  return formatTime((performance.now() - start) * 1e6);
}

async function pageFigures(site: string): Promise<Record<string, string>> {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });
  const { server, url } = await serve(site, 0);
  try {
    const figures: Record<string, string> = {};
    for (const [name, [path, selector]] of Object.entries(PAGES)) {
      const visits = [];
      for (const _ of range(5)) visits.push(await firstAnswer(browser, url + path, selector));
      figures[`${name}, bytes`] = formatCount(median(visits, ({ bytes }) => bytes) as number);
      figures[`${name}, time`] = formatTime(1e6 * (median(visits, ({ ms }) => ms) as number));
    }
    return figures;
  } finally {
    await browser.close();
    server.close();
  }
}

export async function benchSubmissions(args: string[], write: SubmissionsWriter): Promise<void> {
  const counts = args.length > 0 ? args.map(Number) : [0, 10_000, 100_000];
  const scratch = mkdtempSync(join(tmpdir(), "zkgauge-"));
  const [site, folder] = [join(scratch, "site"), join(scratch, "results")];
  const { records } = await readSources(undefined);
  const columns: Record<string, string>[] = [];
  try {
    cpSync(inRoot("dist/site"), site, { recursive: true });
    for (const count of counts) {
      announce(`Making up ${formatCount(count)} submissions`);
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder);
      for (const i of range(count)) {
        const name = `submitted-${i.toString(16).padStart(32, "0")}.json`;
        writeFileSync(join(folder, name), recordText(oneOfMany(i, MODELS)));
      }
      const compare = [
        "compare",
        "msm_G1(2^16)",
        "--across",
        "machine",
        "--library",
        "halo2_curves",
      ];
      const data = count > 0 ? ["--data", folder] : [];
      const command = [inRoot("dist/cli/zkgauge.js"), ...compare, ...data];
      columns.push({
        "The build's summing": await timed(() => write(site, records, readSubmissions(folder))),
        "The collector's start": await timed(() => collector(folder)),
        "compare --data": await timed(() =>
          execFileSync(process.execPath, command, { stdio: "ignore" }),
        ),
        ...(await pageFigures(site)),
      });
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  console.log(`On ${thisMachine().label}, with made-up submissions of ${MODELS} models.`);
  console.log(
    toText({
      columns: ["Submissions", ...counts.map(formatCount)].map((heading, i) => ({
        heading,
        isNumeric: i > 0,
      })),
      rows: Object.keys(columns[0] ?? {}).map((name) => [
        name,
        ...columns.map((one) => one[name] ?? ""),
      ]),
    }),
  );
}
