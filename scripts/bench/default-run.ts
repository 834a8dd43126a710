// `npm run bench:run`: how long the default run takes, and whether its figures can be trusted, on an idle
// machine, on a quarter of it, and beside other work.
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { type BrowserContext, chromium } from "@playwright/test";
import { extent, median, range } from "d3-array";
import { formatTime } from "../../web/core/base/format.ts";
import type { BenchRecord } from "../../web/core/base/types.ts";
import { bestProofs } from "../../web/core/dataset/devices.ts";
import { phaseOf } from "../../web/core/dataset/runs.ts";
import { toText } from "../../web/core/export/table.ts";
import { serve } from "../../web/node/server.ts";
import { STOCK_PROOF, TUNED_PROOF } from "../../web/runner/plan.ts";
import { chromiumPath, QUIET_FLAGS } from "../tools/browser.ts";
import { thisMachine } from "../tools/machine.ts";
import { inRoot } from "../tools/paths.ts";
import { SetupError } from "../tools/process.ts";
import { downloadedRecord, FIRST_PROOF, timeRunUntil } from "./run-page.ts";

/** It starts a disturbance of the browser whose process it is given, and returns the function that ends it. */
type Disturbance = (pid: number) => () => unknown;

/** Lets the browser's processes run for 25 ms of every 100, which is the period of a Linux CPU quota. */
const quarter: Disturbance = (pid) => {
  let isOver = false;
  const cycling = (async () => {
    while (!isOver) {
      await pause(25);
      process.kill(-pid, "SIGSTOP");
      await pause(75);
      process.kill(-pid, "SIGCONT");
    }
  })();
  return () => {
    isOver = true;
    return cycling;
  };
};

function bursts(cores: number, onMs: number, offMs: number): [string, Disturbance] {
  const program = `(function burst() { for (const end = Date.now() + ${onMs}; Date.now() < end; ); setTimeout(burst, ${offMs}); })()`;
  const start = () => {
    const children = range(cores).map(() => spawn(process.execPath, ["-e", program]));
    return () => children.map((child) => child.kill());
  };
  return [`${cores} × ${onMs} ms on, ${offMs} off`, start];
}

const CONDITIONS: Record<string, [name: string, disturb?: Disturbance][]> = {
  idle: range(10).map(() => ["idle"]),
  quarter: range(3).map(() => ["a quarter", quarter]),
  bursts: [
    [10, 40],
    [100, 300],
    [200, 1800],
    [1000, 3000],
    [2000, 10_000],
    [5000, 5000],
  ].flatMap(([on = 0, off = 0]) => [1, 2].map((cores) => bursts(cores, on, off))),
};

/** What the site has kept in the browser's `localStorage`. */
type Storage = Awaited<ReturnType<BrowserContext["storageState"]>>;

/** Each run has a new browser with an empty cache, as a first visit has, but with what the run before has kept. */
async function measure(url: string, storageState?: Storage, disturb?: Disturbance) {
  const launched = await chromium.launchServer({
    executablePath: chromiumPath(),
    args: QUIET_FLAGS,
  });
  try {
    const page = await (await chromium.connect(launched.wsEndpoint())).newPage({ storageState });
    await page.goto(`${url}run/`, { waitUntil: "networkidle" });
    const end = disturb?.(launched.process().pid as number);
    const [first = 0, whole = 0] = await timeRunUntil(page, [FIRST_PROOF, "Finished"]).finally(end);
    const record: BenchRecord = JSON.parse((await downloadedRecord(page)) as string);
    const times = [STOCK_PROOF, TUNED_PROOF].map((id) => {
      const run = bestProofs(record).find(({ circuit }) => circuit === id);
      return (run && phaseOf(run, "prove")?.time) as number;
    });
    const storage = await page.context().storageState();
    return { first, whole, times, marks: record.marks?.join(", "), storage };
  } finally {
    await launched.close();
  }
}

export async function benchDefaultRun(names: string[]): Promise<void> {
  const conditions = (names.length > 0 ? names : Object.keys(CONDITIONS)).flatMap((name) => {
    if (CONDITIONS[name]) return CONDITIONS[name];
    throw new SetupError(`there is no condition "${name}". There are idle, quarter and bursts.`);
  });
  const { server, url } = await serve(inRoot("dist/site"), 0);
  const runs: (Awaited<ReturnType<typeof measure>> & { name: string })[] = [];
  try {
    for (const [name, disturb] of conditions)
      runs.push({ name, ...(await measure(url, runs.at(-1)?.storage, disturb)) });
  } finally {
    server.close();
  }
  const quiet = runs.filter(({ name, marks }) => name === "idle" && !marks);
  const usual = [0, 1].map((i) => median(quiet, ({ times }) => times[i]));
  const against = (ns: number, i: number) =>
    usual[i] ? ` (${(100 * (ns / usual[i] - 1)).toFixed(1)}%)` : "";
  const headings = ["Machine", "First proof", "Whole run", "Stock", "Tuned", "Marks"];
  const rows = runs.map(({ name, first, whole, times, marks = "" }) => [
    name,
    ...[first, whole].map((ms) => formatTime(ms * 1e6)),
    ...times.map((ns, i) => formatTime(ns) + against(ns, i)),
    marks,
  ]);
  console.log(
    `On ${thisMachine().label}. Percentages are against the median of the unmarked idle runs.`,
  );
  console.log(toText({ columns: headings.map((heading) => ({ heading })), rows }));
  for (const [i, name] of headings.slice(3, 5).entries()) {
    const [least, most] = extent(quiet, ({ times }) => times[i]);
    if (least && most)
      console.log(
        `${name}: the slowest of ${quiet.length} unmarked idle runs is ${(100 * (most / least - 1)).toFixed(1)}% over the fastest.`,
      );
  }
}
