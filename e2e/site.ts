// Serves copies of the built site, so that tests do not depend on which dataset it was built with.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { writeBacktests, writeDataset, writeRecordSchema } from "../scripts/build/write-dataset.ts";
import { writeSubmissions } from "../scripts/build/write-submissions.ts";
import { readSources } from "../scripts/ingest/sources.ts";
import { inRoot } from "../scripts/tools/paths.ts";
import { HAS_SHARED, SHARED } from "../test-support/shared.ts";
import { collector, ROUTE } from "../web/node/collector.ts";
import { serve } from "../web/node/server.ts";

async function withCopy(upstream, use) {
  const folder = mkdtempSync(join(tmpdir(), "zkgauge-"));
  const site = join(folder, "zkgauge");
  cpSync(inRoot("dist/site"), site, { recursive: true });
  const sources = await readSources(upstream);
  writeDataset(join(site, "data"), sources);
  writeRecordSchema(join(site, "data"));
  await writeSubmissions(site, sources.records, []);
  await writeBacktests(join(site, "data"), sources);
  const { server, url } = await serve(site, 0);
  await use({ url, folder });
  server.close();
  rmSync(folder, { recursive: true });
}

/** As a plain static host serves it: under a sub-path, with no isolation headers. */
async function onPlainHost({ folder }, use) {
  const server = createServer(sirv(folder, { dev: true }));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  await use(`http://127.0.0.1:${server.address().port}/zkgauge/`);
  server.close();
}

export const test = base.extend({
  own: [({ playwright: _ }, use) => withCopy(undefined, use), { scope: "worker" }],
  full: [
    ({ playwright: _ }, use) => (HAS_SHARED ? withCopy(`${SHARED}/upstream`, use) : use(undefined)),
    { scope: "worker" },
  ],
  plainHost: ({ own }, use) => onPlainHost(own, use),
  plainFull: ({ full }, use) => (full ? onPlainHost(full, use) : use(undefined)),
  /** The site with a collector, and the folder that it writes to. */
  collecting: async ({ own }, use) => {
    const folder = mkdtempSync(join(own.folder, "submissions-"));
    const site = join(own.folder, "zkgauge");
    const { server, url } = await serve(site, 0, { routes: { [ROUTE]: collector(folder, site) } });
    await use({ url, folder });
    server.close();
  },
  /** Builds submissions into a copy of the site, and gives its address. */
  withSubmissions: async ({ own }, use) => {
    const site = mkdtempSync(join(own.folder, "merged-"));
    cpSync(join(own.folder, "zkgauge"), site, { recursive: true });
    const { server, url } = await serve(site, 0);
    await use(async (submissions) => {
      await writeSubmissions(site, (await readSources(undefined)).records, submissions);
      return url;
    });
    server.close();
  },
  baseURL: ({ own }, use) => use(own.url),
  page: async ({ page }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on(
      "request",
      (request) =>
        !/^(?:blob:)?https?:\/\/127\.0\.0\.1:/.test(request.url()) && problems.push(request.url()),
    );
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** Adds `[key, record]` pairs to the browser's stored records, and returns all of the records. */
export function inStore(page, entries) {
  return page.evaluate(
    (added) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("zkgauge");
        opening.onupgradeneeded = () => opening.result.createObjectStore("records");
        opening.onsuccess = () => {
          const store = opening.result.transaction("records", "readwrite").objectStore("records");
          for (const [key, record] of added) store.put(record, key);
          store.getAll().onsuccess = ({ target }) => resolve(target.result);
        };
      }),
    entries,
  );
}

/** `button` is a button's name, or its locator. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    (button.click ? button : page.getByRole("button", { name: button, exact: true })).click(),
  ]);
  return (await (await download.createReadStream()).toArray()).join("");
}

export { expect };
