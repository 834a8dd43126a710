// An empty page in a fresh Chromium, with the site's headers, so that it can start threads.
import type { RequestListener } from "node:http";
import { chromium, type Page } from "@playwright/test";
import { chromiumPath, QUIET_FLAGS } from "../../scripts/tools/browser.ts";
import { serve } from "../../web/node/server.ts";

export const sending =
  (type: string, body: string | Buffer): RequestListener =>
  (_, response) =>
    response.writeHead(200, { "Content-Type": type }).end(body);

/** The page's server has the folder and the routes at `url`. */
export async function openPage(
  folder: string,
  routes: Record<string, RequestListener>,
): Promise<{ page: Page; url: string; stop(): Promise<void> }> {
  const empty = { "/bench/page": sending("text/html", "<!doctype html><title>Benchmark</title>") };
  const { server, url } = await serve(folder, 0, { routes: { ...empty, ...routes } });
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });
  const page = await browser.newPage();
  await page.goto(`${url}bench/page`);
  async function stop() {
    await browser.close();
    server.close();
  }
  return { page, url, stop };
}
