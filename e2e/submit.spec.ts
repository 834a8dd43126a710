import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { collector, ROUTE } from "../web/node/collector.ts";
import { serve } from "../web/node/server.ts";
import { BRIEF, finished, run } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

const NAME = "<img src=x> & “my” phone";

test("nothing is sent before the click, and then exactly what was shown", async ({
  page,
  collecting: { url, folder },
}) => {
  const posts = [];
  page.on("request", (request) => request.method() !== "GET" && posts.push(request.postDataJSON()));
  await page.goto(`${url}run/?${BRIEF}`);
  await run(page);
  await finished(page);
  const submit = page.getByRole("button", { name: "Submit", exact: true });
  await expect(submit).toBeDisabled();
  await page.getByLabel("Device model").fill(NAME);
  await page.getByText("All that will be sent").click();
  await expect(submit).toBeEnabled();
  const shown = JSON.parse(await page.locator("pre").innerText());
  expect([shown.machine.label, posts]).toEqual([NAME, []]);
  await submit.click();
  await expect(page.getByText("Submitted.")).toBeVisible();
  await submit.click();
  await expect(page.getByText("already has this run")).toBeVisible();
  const kept = readdirSync(folder).map((file) => JSON.parse(readFileSync(join(folder, file))));
  expect([posts, kept]).toEqual([[shown, shown], [{ ...shown, received_at: expect.any(String) }]]);

  // Whoever reads the published record and posts it back with other times is another device.
  const [series] = shown.series;
  const slower = { ...series, points: [{ size: 256, time: 9e9, samples: [9e9] }] };
  const { file } = await (
    await page.request.post(`${url}submissions/`, {
      data: { ...shown, series: [slower] },
      headers: { origin: new URL(url).origin },
    })
  ).json();
  expect(JSON.parse(readFileSync(join(folder, file))).machine.id).not.toBe(shown.machine.id);
  await page.goto(`${url}devices/`);
  const rows = page.getByRole("region", { name: "Newest submissions" }).locator("tbody tr");
  await expect(rows).toHaveText([/9\.00 s/, /“my” phone(?!.*9\.00 s)/]);
});

test("a copied link shows the run as self-reported, and a cut one says so", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`run/?${BRIEF}`);
  await run(page);
  await finished(page);
  await page.getByLabel("Device model").fill(NAME);
  await expect(page.locator("pre")).toContainText("phone");
  await expect(page.getByRole("button", { name: "Submit", exact: true })).toBeHidden();
  await page.getByRole("button", { name: "Copy a link" }).click();
  await expect(page.getByText("The link is copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const median = await page.locator(".times strong").innerText();

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByText(`${NAME}, in Chromium (self-reported)`)).toBeVisible();
  await expect(other.locator(".times strong")).toHaveText(median);
  const linked = JSON.parse(await downloaded(other, "Download the linked run"));
  expect([linked.signature, linked.machine.device]).toEqual([undefined, undefined]);
  await other.goto(link.slice(0, -20));
  await expect(other.getByRole("alert")).toContainText("cut short");
});

test("two runs under one name are one device, and each answer of a collector is put plainly", async ({
  page,
  collecting: { url, folder },
}) => {
  const submit = page.getByRole("button", { name: "Submit", exact: true });
  const send = async (name) => {
    await page.getByLabel("Device model").fill(name);
    await submit.dblclick();
  };
  for (const remembered of ["", "Phone"]) {
    await page.goto(`${url}run/?${BRIEF}`);
    await run(page);
    await finished(page);
    await expect(page.getByLabel("Device model")).toHaveValue(remembered);
    await send("Phone");
    await expect(page.getByText("Submitted.")).toBeVisible();
  }
  await page.route("**/submissions/", (route) => route.fulfill({ body: "Welcome" }), { times: 1 });
  await send("Corrected");
  await expect(page.getByRole("alert")).toContainText("does not say that it has the run");
  await send("Corrected");
  await expect(page.getByText("as “Phone”, and keeps that name")).toBeVisible();
  // A run that is not sent is no submission.
  const link = await page
    .getByRole("link", { name: "See it among the devices" })
    .getAttribute("href");
  await run(page);
  await finished(page);
  await page.goto(link);
  const rows = page.getByRole("region", { name: "Newest submissions" }).locator("tbody tr");
  await expect(rows).toHaveText([1, 2].map(() => /Phone, in Chromium.*fft\(2\^8\)/));
  const kept = readdirSync(folder).map((file) => JSON.parse(readFileSync(join(folder, file))));
  expect(new Set(kept.map(({ machine }) => machine.id)).size).toBe(1);

  page.removeAllListeners("console");
  await page.route("**/submissions/devices.json", (route) => route.abort());
  await page.reload();
  await expect(page.getByText("Visitors' submissions are left out")).toBeVisible();
  await expect(page.getByRole("status")).toContainText("devices");
});

test("a run outlives the next, if that is cancelled or cannot be downloaded", async ({
  page,
  context,
}) => {
  await page.goto(`run/?${BRIEF}`);
  await run(page);
  await finished(page);
  const first = await downloaded(page, "Download the record");
  page.removeAllListeners("console");
  await context.route("**/index_bg-*.wasm", (route) => route.abort());
  await run(page);
  await expect(page.getByRole("alert")).toContainText("Could not download");
  expect(await downloaded(page, "Download the record")).toBe(first);
  await context.unrouteAll();
  await run(page);
  await finished(page);
  await page.getByLabel("Kept in this browser").selectOption({ index: 1 });
  await expect(page.getByRole("region", { name: "The earlier run", exact: true })).toContainText(
    "fft(2^8)",
  );
  await expect(page.getByLabel("Kept in this browser").locator("option")).toHaveCount(2);
});

test.describe(() => {
  test.use({ ignoreHTTPSErrors: true });

  test("over HTTPS the page has threads, and the collector takes its run", async ({
    page,
    own,
  }, info) => {
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => info.outputPath(name));
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
    const made = spawnSync("openssl", [...request, "-out", cert, "-keyout", key]);
    test.skip(made.error?.code === "ENOENT", "openssl is needed to make a certificate");
    const folder = info.outputPath("submissions");
    const { server, url } = await serve(join(own.folder, "zkgauge"), 0, {
      routes: { [ROUTE]: collector(folder) },
      tls: { cert: readFileSync(cert), key: readFileSync(key) },
    });
    await page.goto(`${url}run/?${BRIEF}&threads=2`);
    await run(page);
    await finished(page);
    await page.getByLabel("Device model").fill("Phone");
    await page.getByRole("button", { name: "Submit", exact: true }).click();
    await expect(page.getByText("Submitted.")).toBeVisible();
    const [file] = readdirSync(folder);
    const { series } = JSON.parse(readFileSync(join(folder, file)));
    expect([new URL(url).protocol, series[0].threads]).toEqual(["https:", 2]);
    server.close();
  });
});
