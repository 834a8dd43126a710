// What was saved from the calculator gives the same figures: as a link, a snapshot or a .zkg file.
import { execFileSync } from "node:child_process";
import { inRoot } from "../scripts/tools/paths.ts";
import { released } from "../test-support/release.ts";
import { downloaded, expect, inStore, test } from "./site.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";
const editor = (page) => page.getByRole("textbox", { name: "Formula" });
const total = (page) => page.locator("output");
const results = (page) => page.locator(".result b");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (state) => `?${new URLSearchParams(state)}`;
const give = (page, text) =>
  page
    .getByLabel("A .zkg file or a snapshot")
    .setInputFiles({ name: "saved", mimeType: "text/plain", buffer: Buffer.from(text) });

const SCHEME =
  "n = 1023\nours = kzg_commit(n)\nbaseline = on(msm_G1(4n), curve = curve25519)\nsize = 48 B";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function copiedLink(page) {
  await button(page, "Copy link").click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** From now on the site has another version of the dataset, in which everything takes twice as long. */
async function changeDataset(page) {
  await page.route("**/data/{index.json,libraries/*}", async (route) => {
    const changed = JSON.parse(await (await route.fetch()).text(), (key, value) =>
      key === "times" ? value.map((ns) => 2 * ns) : value,
    );
    if (changed.version) changed.version = "0123456789ab";
    await route.fulfill({ json: changed });
  });
  await page.goto("licences/");
}

test("a copied link gives the same figures after the dataset has changed", async ({ page }) => {
  await page.goto(link({ f: SCHEME, line: "ours", view: "table", sizes: "63, 255" }));
  const rows = page.getByRole("region", { name: "Lines" }).locator("tbody tr");
  await expect(rows).toHaveCount(2);
  const [figures, cells] = [await results(page).allTextContents(), await rows.allTextContents()];
  const address = await copiedLink(page);
  expect(address).toContain("#snapshot=");

  // While the data is the same, the link opens on all of it.
  await page.goto("licences/");
  await page.goto(address);
  await expect(results(page)).toHaveText(figures);
  await expect(page).not.toHaveURL(/snapshot/);

  await changeDataset(page);
  await page.addInitScript(() => {
    window.totals = new Set();
    new MutationObserver(() =>
      window.totals.add(document.querySelector("output")?.textContent || undefined),
    ).observe(document, { childList: true, subtree: true, characterData: true });
  });
  await page.goto(address);
  await expect(page.getByText("These figures come from a snapshot")).toBeVisible();
  await expect(results(page)).toHaveText(figures);
  await expect(rows).toHaveText(cells);
  expect(await page.evaluate(() => [...window.totals].filter(Boolean))).toEqual([figures[1]]);

  await button(page, "Price on today's data").click();
  await expect(total(page)).toHaveText(/ms/);
  await expect(total(page)).not.toHaveText(figures[1]);
  await expect(page.getByText(/a snapshot/)).toHaveText(["Save a snapshot"]);
});

test("a saved snapshot reopens with its picked line, and a damaged one is refused", async ({
  page,
}) => {
  await page.goto(link({ f: SCHEME, line: "baseline", curve: "bls12_381", library: "blstrs" }));
  await expect(results(page)).toHaveCount(4);
  const figures = await results(page).allTextContents();
  const file = await downloaded(page, "Save a snapshot");

  await changeDataset(page);
  await page.goto(link({ f: "7 B" }));
  await give(page, file.slice(0, 500));
  await expect(page.getByRole("alert")).toContainText("The snapshot is damaged");
  await expect(total(page)).toHaveText("7 B");
  await give(page, file);
  await expect(results(page)).toHaveText(figures);
  await expect(total(page)).toHaveText(figures[2]);
  await page.reload();
  await expect(results(page)).toHaveText(figures);

  const cut = page.url().slice(0, -50);
  await page.goto("licences/");
  await page.goto(cut);
  await expect(page.getByRole("alert")).toContainText("cut short");
  await button(page, "Price on today's data").click();
  await expect(results(page)).toHaveCount(4);
});

test("the page opens the command's snapshot with the command's digits", async ({ page }) => {
  const command = (...flags) =>
    execFileSync(
      process.execPath,
      [
        inRoot("dist/cli/zkgauge.js"),
        "estimate",
        "n = 8; 3*msm_G1(n)",
        "--set",
        "n=5000",
        ...flags,
      ],
      { encoding: "utf8", stdio: "pipe" },
    );
  await changeDataset(page);
  await page.goto("");
  await give(page, command("--format", "snapshot"));
  await expect(editor(page)).toHaveText("n = 5000; 3*msm_G1(n)");
  await expect(total(page)).toHaveText(/[\d.]+ ms/.exec(command())[0]);
});

test("a link carries a machine that lives in the sender's browser, and says so", async ({
  page,
  browser,
}) => {
  await page.goto("licences/");
  await inStore(page, [["2026-12-25T00:00:00.000Z 0123456789ab", released("harness.json")]]);
  await page.goto(link({ f: "msm_G1(4096)", machine: "released" }));
  await expect(page.getByText("Your measurements live only in this browser")).toBeVisible();
  const address = await copiedLink(page);
  await expect(page.getByText("your own among them")).toBeVisible();
  const reader = await browser.newPage();
  await reader.goto(address);
  await expect(reader.getByText("These figures come from a snapshot")).toBeVisible();
  await expect(total(reader)).toHaveText(await total(page).innerText());
  await reader.close();
});

test("a formula of 7,000 Cyrillic characters survives a reload and a copied link", async ({
  page,
}) => {
  await page.goto("");
  await editor(page).fill(`# ${"я".repeat(7000)}\n5 ms + 2 ms`);
  await expect(page).toHaveURL(/#f=/);
  await page.reload();
  await expect(total(page)).toHaveText("7.00 ms");
  const address = await copiedLink(page);
  expect(new URL(address).search.length).toBeLessThan(200);
  await page.goto("licences/");
  await page.goto(address);
  await expect(total(page)).toHaveText("7.00 ms");
  expect(await downloaded(page, "Save as .zkg")).toContain("я".repeat(7000));
  await editor(page).fill("1 ms");
  await expect(page).toHaveURL(/\?[^#]*f=1\+ms[^#]*$/);
});

test("a .zkg file keeps its configuration", async ({ page }) => {
  const chosen = { curve: "bls12_381", library: "arkworks", machine: GENOA, threads: "1" };
  await page.goto(link({ f: "a = msm_G1(2^14)\nb = 48 B", line: "a", ...chosen }));
  await expect(results(page)).toHaveCount(2);
  const [figure, file] = [await total(page).innerText(), await downloaded(page, "Save as .zkg")];
  await page.goto(link({ f: "1 ms", cores: "16" }));
  await give(page, file);
  await expect(total(page)).toHaveText(figure);
  await expect(page.getByLabel("Library")).toHaveValue("arkworks");
  await expect(editor(page)).not.toContainText("#:");
});

test("the visitor's own timings scale the lines, and are in the link", async ({ page }) => {
  await page.goto(link({ f: "one = pairing\nten = 10 * pairing" }));
  await page.getByText("Your own timings, cores and price").click();
  await page.getByLabel("Your own timings").fill("pairing");
  await expect(page.getByRole("alert")).toContainText('"pairing" is not a timing');
  await expect(results(page)).toHaveCount(0);
  await page.getByLabel("Your own timings").fill("pairing = 486 us");
  await expect(results(page)).toHaveText(["486 µs", "4.86 ms"]);
  await expect(page).toHaveURL(/given=pairing.*486/);
  // The first answer comes before the rest of the page.
  page.removeAllListeners("console");
  await page.route("**/page-*.js", (route) => route.abort());
  await page.reload();
  await expect(total(page)).toHaveText("4.86 ms");
});

test("the settings of a pasted file are offered, and never passed over in silence", async ({
  page,
}) => {
  await page.goto(`?${new URLSearchParams({ f: "# A paper\n#: curve bls12_381\npairing" })}`);
  await page.getByRole("button", { name: "Use them" }).click();
  await expect(page.getByRole("combobox", { name: "Curve" })).toHaveValue("bls12_381");
  await expect(page.locator(".cm-line")).toHaveText(["# A paper", "pairing"]);
});
