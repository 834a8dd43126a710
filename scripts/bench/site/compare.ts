// How long Compare takes to redraw, with the dataset and with ten times as much.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { range } from "d3-array";
import type { BenchRecord } from "../../../web/core/base/types.ts";
import type { Device } from "../../../web/core/dataset/devices.ts";
import { MOST_MODELS } from "../../../web/core/submissions/paths.ts";
import { serve } from "../../../web/node/server.ts";
import { readSources, type Sources } from "../../ingest/sources.ts";
import { inRoot } from "../../tools/paths.ts";
import { upstreamFolder } from "../../tools/upstream.ts";
import { type Redraw, redrawTime, selectTimes } from "./redraw.ts";

const TABS: [path: string, lists: string[]][] = [
  ["charts/", ["Rank by", "Curve", "Machine", "Size"]],
  ["provers/", ["Rank by", "Statement", "Machine", "Size", "Trusted setup"]],
  ["devices/", ["Rank by", "Results"]],
];
/** A heading that ranks, a checkbox of a row, and a figure. */
const CLICKED = ["thead th:nth-child(4) button", "tbody input", "tbody td button"];

const READING = 3000;

// Made-up records only load the page. They never leave this benchmark.
const onOtherMachine = (record: BenchRecord, copy: number): BenchRecord => ({
  ...record,
  machine: {
    ...record.machine,
    id: `${record.machine.id}_${copy}`,
    label: `${record.machine.id} ${copy}`,
  },
});

const byOtherPrograms = (record: BenchRecord, copy: number): BenchRecord => ({
  ...record,
  series: record.series.map((one) => ({ ...one, library: `${one.library}_${copy}` })),
  provers: record.provers.map((run) => ({
    ...run,
    prover: `${run.prover}_${copy}`,
    label: `${run.prover} ${copy}`,
  })),
});

const DATASETS = {
  "the dataset": undefined,
  "10 times the machines": onOtherMachine,
  "10 times the libraries and provers": byOtherPrograms,
};

const MANY_DEVICES = range(MOST_MODELS).map(
  (i): Device => ({
    id: `${i}`,
    label: `Made-up ${i}`,
    kind: "submitted",
    source: "bench:site",
    runs: [{ workload: "merkle/poseidon2-a7", ns: (i + 300) * 1e6 }],
  }),
);

async function tabTimes(page: Page, url: string, lists: string[]): Promise<Redraw[]> {
  await page.goto(url);
  await page.locator(".chart svg").first().waitFor();
  // A visitor reads the table first, and the page prepares its formulas meanwhile.
  await page.waitForTimeout(READING);
  const times: Redraw[] = [];
  for (const label of lists) times.push(...(await selectTimes(page, label)));
  for (const selector of CLICKED)
    times.push(await redrawTime(page.locator(`.ranking ${selector}`).first()));
  return times;
}

export type DatasetWriter = (folder: string, sources: Sources) => void;

export async function compareTimes(
  page: Page,
  writeDataset: DatasetWriter,
): Promise<[name: string, times: Redraw[]][]> {
  const [folder, sources] = [
    mkdtempSync(join(tmpdir(), "zkgauge-")),
    await readSources(upstreamFolder()),
  ];
  cpSync(inRoot("dist/site"), folder, { recursive: true });
  const rows: [string, Redraw[]][] = [];
  try {
    for (const [name, copied] of Object.entries(DATASETS)) {
      const copies = copied
        ? range(1, 10).flatMap((copy) => sources.records.map((one) => copied(one, copy)))
        : [];
      writeDataset(join(folder, "data"), { ...sources, records: [...sources.records, ...copies] });
      const { server, url } = await serve(folder, 0);
      try {
        for (const [path, lists] of TABS)
          rows.push([
            `A control of /${path}, with ${name}`,
            await tabTimes(page, url + path, lists),
          ]);
        if (copied) continue;
        await page.route(
          "**/submissions/devices.json",
          (route) => route.fulfill({ json: MANY_DEVICES }),
          { times: 1 },
        );
        rows.push([
          `A control of /devices/, with ${MOST_MODELS} models`,
          await tabTimes(page, `${url}devices/`, ["Rank by", "Results"]),
        ]);
      } finally {
        server.close();
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return rows;
}
