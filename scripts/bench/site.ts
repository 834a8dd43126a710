// `npm run bench:site`: how long people wait for the pages and the command.
import { execFileSync } from "node:child_process";
import { chromium, type Page } from "@playwright/test";
import { max, median, range } from "d3-array";
import { toText } from "../../web/core/export/table.ts";
import { serve } from "../../web/node/server.ts";
import { chromiumPath, QUIET_FLAGS } from "../tools/browser.ts";
import { inRoot } from "../tools/paths.ts";
import { FIRST_PROOF, timeRunUntil } from "./run-page.ts";
import { compareTimes, type DatasetWriter } from "./site/compare.ts";
import { keystrokeTimes } from "./site/keystroke.ts";
import { selectTimes } from "./site/redraw.ts";

const FILTERS: [page: string, labels: string[]][] = [
  ["studies/", ["Figure", "Study"]],
  ["choose/", ["Device", "Trusted setup"]],
];

async function firstProofTime(page: Page, url: string, workload: string): Promise<number> {
  await page.goto(`${url}run/?only=${workload}&samples=1`);
  return (await timeRunUntil(page, [FIRST_PROOF, "Finished"]))[0] as number;
}

function commandTime(): number {
  const start = performance.now();
  execFileSync(process.execPath, [
    inRoot("dist/cli/zkgauge.js"),
    "estimate",
    "2*msm_G1(2^20) + fft(2^21)",
  ]);
  return performance.now() - start;
}

export async function benchSite(writeDataset: DatasetWriter): Promise<void> {
  const rows: [string, number[], string][] = [
    ["zkgauge estimate", range(9).map(commandTime), "200"],
  ];
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });
  const { server, url } = await serve(inRoot("dist/site"), 0);
  try {
    const page = await browser.newPage();
    for (const [name, times] of await keystrokeTimes(page, url)) rows.push([name, times, "50"]);
    for (const [name, times] of await compareTimes(page, writeDataset))
      rows.push(
        [name, times.map(([answer]) => answer), "100"],
        ["  and its charts", times.map(([, all]) => all), ""],
      );
    for (const [path, labels] of FILTERS) {
      await page.goto(url + path);
      const times: number[] = [];
      for (const label of labels)
        times.push(...(await selectTimes(page, label)).map(([, all]) => all));
      rows.push([`A control of /${path}`, times, "100"]);
    }
    const firsts = { "merkle/poseidon2-a7": [] as number[], "merkle/best": [] as number[] };
    for (const _ of range(3))
      for (const [id, times] of Object.entries(firsts))
        times.push(await firstProofTime(page, url, id));
    for (const [id, times] of Object.entries(firsts))
      rows.push([`From Run to the first verified ${id}`, times, ""]);
  } finally {
    await browser.close();
    server.close();
  }
  console.log(
    toText({
      columns: ["In ms", "Median", "Worst", "Budget"].map((heading, i) => ({
        heading,
        isNumeric: i > 0,
      })),
      rows: rows.map(([name, times, budget]) => [
        name,
        ...[median(times), max(times)].map((ms) => ms?.toFixed(0) ?? ""),
        budget,
      ]),
    }),
  );
}
