// Links that release 6d55907 gave out, and what it left in visitors' browsers.
import { released, releasedText } from "../test-support/release.ts";
import { downloaded, expect, inStore, test } from "./site.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";

test("stored records of format 1 open whole, and one of a later format is kept and named", async ({
  page,
}) => {
  const stored = [released("harness.json"), released("browser.json"), { format: 99, runs: [] }];
  await page.goto("licences/");
  await inStore(
    page,
    stored.map((record, i) => [`2026-12-25T00:00:0${i}.000Z 0123456789ab`, record]),
  );

  await page.goto("?f=msm_G1(4096)&machine=released");
  await expect(page.getByRole("region", { name: "Result" })).toContainText("from measured sizes");
  await page.goto("provers/?circuit=mimc&machine=released");
  await expect(page.getByRole("region", { name: /^Ranking/ })).toContainText("gnark PLONK");
  await page.goto("choose/?machine=released");
  await expect(page.getByLabel("Device", { exact: true })).toHaveValue("released");
  await expect(page.getByRole("region", { name: "These meet" })).toContainText("gnark Groth16");
  await page.goto("devices/");
  await expect(page.locator("main")).toContainText("Released phone");

  await page.goto("import/");
  await expect(page.getByText("1 record in a later format")).toBeVisible();
  await page
    .locator(".machine")
    .last()
    .evaluate((card) => card.remove());
  expect(JSON.parse(await downloaded(page, "Export JSON"))).toMatchObject({
    ...stored[0],
    format: 3,
  });
  expect(await inStore(page, [])).toEqual(stored);
});

test("a shared run opens", async ({ page }) => {
  await page.goto(releasedText("link.txt").trim());
  await expect(page.getByText(/From this link: Released phone/)).toBeVisible();
  const { provers } = JSON.parse(await downloaded(page, "Download the linked run"));
  expect(provers).toMatchObject(released("browser.json").provers);
});

for (const [link, shown] of [
  [
    `?f=gnark_groth16_prove(n)&curve=bn254&library=gnark_crypto&machine=${GENOA}&view=sweep&x=n&from=2^10&to=2^12&lines=curve&threads=1`,
    "svg",
  ],
  [
    `?f=plonk_prove(n)&machine=${GENOA}&view=solve&within=1+s&method=paper`,
    "text=The largest n within 1.00 s",
  ],
  ["?f=halo2_kzg_prove(10,3,4)&view=compare&across=library", "[aria-label=Ranking]"],
  [
    `choose/?n=2^12&public=3&machine=${GENOA}@chromium&setup=universal&post_quantum=no&zero_knowledge=yes&on_chain=no&time=60&memory=900&bytes=9000&money=1`,
    ".system dl",
  ],
  [
    `provers/?circuit=sha256&machine=${GENOA}&recipe=show`,
    "text=A dashed line is a recipe's estimate",
  ],
])
  test(`${link} shows what it asks for`, async ({ page }) => {
    await page.goto(link);
    await expect(page.locator(shown).first()).toBeVisible();
    await expect(page.getByText("this link asks for")).toHaveCount(0);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
