// Compare's three tabs, as a visitor uses them.
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { downloaded, expect, test } from "./site.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";
const table = (page) => page.getByRole("region", { name: /^Ranking/ });
const names = (page) => table(page).locator("tbody th b");
const headline = (page) => page.getByRole("status").locator(".lead");
const heading = (page, name) => table(page).getByRole("button", { name, exact: true });
const list = (page, label) => page.getByRole("combobox", { name: label, exact: true });

test("there are six links, and Compare and Learn have tabs at their old addresses", async ({
  page,
}) => {
  const links = (name) => page.getByRole("navigation", { name }).getByRole("link");
  await page.goto("");
  await expect(links("Pages")).toHaveText([
    "Calculator",
    "Compare",
    "Run",
    "Your circuit",
    "Import",
    "Learn",
  ]);
  for (const [section, tab, address] of [
    ["Compare", "Provers", /provers\/$/],
    ["Compare", "Devices", /devices\/$/],
    ["Your circuit", "Choose a prover", /choose\/$/],
    ["Learn", "Studies", /studies\/$/],
  ]) {
    await links("Pages").getByText(section).click();
    await links(section).getByText(tab).click();
    await expect(page).toHaveURL(address);
    await expect(page.locator("nav [aria-current]")).toHaveText([section, tab]);
  }
});

/** The figures that the table's frame or its column of names cuts in two. */
function cutFigures(frame) {
  const { right } = frame.getBoundingClientRect();
  const left = frame.querySelector("th").getBoundingClientRect().right;
  return [...frame.querySelectorAll("td")].flatMap((cell) => {
    const box = cell.getBoundingClientRect();
    const isCut = [left, right].some((edge) => box.left < edge - 2 && edge + 2 < box.right);
    return isCut || cell.scrollWidth > cell.clientWidth + 1 ? [cell.textContent] : [];
  });
}

for (const [width, height] of [
  [1280, 800],
  [390, 664],
])
  test(`at ${width} × ${height} each tab's answer is on the first screen, and no figure is cut`, async ({
    page,
    own,
    full,
  }) => {
    await page.setViewportSize({ width, height });
    for (const { url } of [own, full ?? []].flat())
      for (const path of ["charts/", "provers/", "devices/"]) {
        await page.goto(url + path);
        await expect(names(page).first(), path).toBeInViewport({ ratio: 1 });
        await page.evaluate(() => document.fonts.ready);
        await expect(headline(page)).toBeInViewport({ ratio: 1 });
        await expect(headline(page)).toContainText(await names(page).first().innerText());
        const { y } = await table(page).boundingBox();
        const tops = await page
          .locator("main :is(select, input, button, summary):visible")
          .evaluateAll((all) => all.map((control) => control.getBoundingClientRect().top));
        expect(tops.filter((top) => top < y).length, path).toBeLessThanOrEqual(4);
        expect(await table(page).evaluate(cutFigures), path).toEqual([]);
        if (width > 390) continue;
        await expect(page.getByText(/Scroll for \d+ more columns/)).toBeInViewport();
        await table(page).evaluate((frame) => frame.scrollBy({ left: 130 }));
        await expect(page.getByText(/← \d more columns/)).toBeVisible();
        expect(await table(page).evaluate(cutFigures), path).toEqual([]);
      }
  });

test("three questions take at most three clicks each", async ({ page }) => {
  await page.goto("charts/");
  await list(page, "Rank by").selectOption({ label: "Verifier of two pairings" });
  await expect(headline(page)).toHaveText(/^For a verifier of two pairings, gnark-crypto on BN254/);

  await expect(table(page).locator(".ranked")).toBeInViewport({ ratio: 1 });
  expect(await table(page).evaluate((frame) => frame.scrollLeft)).toBe(0);

  await page.getByRole("link", { name: "Provers" }).click();
  await heading(page, "Proof size").click();
  await page.getByLabel("Trusted setup: none").check();
  await expect(headline(page)).toHaveText(/size of a proof.*Bulletproofs is smallest \([\d,]+ B\)/);

  expect(
    await downloaded(page, page.locator("figure").first().getByRole("button", { name: "LaTeX" })),
  ).toMatch(/\\begin\{(?:loglog)?axis\}.*Bulletproofs is smallest/s);
});

test("headings rank and sort, ticks recompute, a figure opens its chart, and Back undoes each", async ({
  page,
}) => {
  await page.goto(`charts/?curve=bls12_381&machine=${GENOA}`);
  await expect(table(page).getByRole("row", { name: /blstrs/ })).toContainText("lacks FFT");
  await page.getByLabel("Count FFT in the overall score").uncheck();
  await expect(table(page).getByRole("row", { name: /\d\. blstrs/ })).toBeVisible();

  await heading(page, "Pairing").click();
  await expect(headline(page)).toContainText("For pairing,");
  // The address follows a moment later, and two changes within that moment are one step of history.
  await expect(page).toHaveURL(/op=pairing/);
  const [first, second] = await names(page).allInnerTexts();
  await page.getByLabel(`Rank ${first}`, { exact: true }).uncheck();
  await expect(names(page).first()).toHaveText(second);
  await expect(headline(page)).not.toContainText(first);
  await expect(page).toHaveURL(/without=/);
  await page.goBack();
  await expect(page.getByLabel(`Rank ${first}`, { exact: true })).toBeChecked();
  await heading(page, "Pairing").click();
  await expect(names(page).last()).toHaveText(first);

  await table(page)
    .getByRole("row", { name: /arkworks/ })
    .getByRole("button")
    .nth(1)
    .click();
  await expect(page.getByRole("img", { name: /^MSM in G1: BLS12-381/ })).toBeInViewport();
  await expect(page).toHaveURL(/op=msm_G1.*pick=arkworks|pick=arkworks.*op=msm_G1/);
});

test("the last column is made when it is scrolled to", async ({ page }) => {
  await page.goto(`charts/?machine=${GENOA}`);
  await table(page).evaluate((frame) => frame.scrollTo({ left: frame.scrollWidth }));
  const columns = await table(page).getByRole("columnheader").count();
  expect(columns).toBeGreaterThan(20);
  await expect(table(page).locator("tbody tr").first().locator("td")).toHaveCount(columns - 1);
});

test("a formula of the visitor's ranks the rows, and a wrong one says why", async ({ page }) => {
  await page.goto("charts/?curve=bn254");
  await list(page, "Rank by").selectOption("formula");
  await page.getByRole("textbox", { name: "Your formula" }).fill("3*pairing + msm_G1(n)");
  await list(page, "Size").selectOption("256");
  await expect(headline(page)).toContainText(
    "For 3*pairing + msm_G1(n) with n = 2^8, gnark-crypto",
  );
  await page.getByRole("textbox", { name: "Your formula" }).fill("<b>3*paring");
  await expect(headline(page)).toContainText("For <b>3*paring, nothing here can be priced");
});

test("a library on a curve keeps its look, and each way to draw it works", async ({ page }) => {
  const look = (name) =>
    page
      .locator(`g[data-line="${name}"] [data-point]`)
      .first()
      .evaluate((mark) => {
        const { stroke, fill } = getComputedStyle(mark);
        return [mark.getAttribute("d"), stroke, fill];
      });
  await page.goto(`charts/?op=msm_G1&machine=${GENOA}&pick=arkworks+on+BN254`);
  const among = await look("arkworks on BN254");
  await list(page, "Curve").selectOption("bn254");
  expect(await look("arkworks")).toEqual(among);
  for (const [view, title] of Object.entries({
    element: "per element",
    ratio: "as a ratio",
    cores: "against cores",
  })) {
    await list(page, "Chart").selectOption(view);
    await expect(page.getByRole("img", { name: title })).toBeVisible();
  }
  await list(page, "Machine").selectOption(`${GENOA}@chromium`);
  await list(page, "Chart").selectOption("browser");
  await expect(page.locator("figcaption")).toContainText("slowed least");
});

test("a choice that has no data for a while comes back", async ({ page }) => {
  await page.goto(`provers/?circuit=mimc&machine=${GENOA}&size=255`);
  await list(page, "Statement").selectOption("merkle");
  await expect(page.getByText("Size: what you chose has no data here")).toBeVisible();
  await list(page, "Statement").selectOption("mimc");
  await expect(headline(page)).toContainText("255 rounds");
  await expect(list(page, "Machine")).toHaveValue(GENOA);
});

test("the table's files have its figures, its headline and its sources", async ({ page }) => {
  await page.goto(`provers/?circuit=mimc&machine=${GENOA}&metric=proof`);
  const file = (name) => downloaded(page, page.getByRole("button", { name, exact: true }).first());
  // Chromium blocks the eleventh download in quick succession, so each file is saved once.
  const [svg, latex] = [await file("SVG"), await file("LaTeX")];
  for (const text of ["Genoa", "164 B", "is smallest", "127 bits", "harness"]) {
    expect(svg).toContain(text);
    expect(latex).toContain(text);
  }
  expect(latex).not.toContain("U+");
  expect(await file("CSV")).toMatch(/\n1,gnark Groth16,Proof size,4095,rounds,164,/);
  expect((await file("PNG")).slice(1, 4)).toBe("PNG");
});

test("needs leave out provers and stay in the link, and machines are compared by name", async ({
  page,
}) => {
  await page.goto("provers/?circuit=merkle&runtime=native");
  await expect(names(page)).toHaveCount(3);
  await list(page, "Trusted setup").selectOption("none");
  await expect(names(page)).toHaveText([/^Plonky3/, /^Spartan2/]);
  await page.getByLabel("Post-quantum: needed").check();
  await expect(page).toHaveURL(/post_quantum=yes/);
  await page.reload();
  await expect(names(page)).toHaveText([/^Plonky3/]);
  await list(page, "Security").selectOption("128");
  await expect(headline(page)).toContainText("no prover here is known to meet");

  await page.goto("provers/?circuit=merkle&by=machine&prover=halo2_ipa");
  await expect(headline(page)).toContainText(/Milan.*(Xeon|Turin)|(Xeon|Turin).*Milan/);
});

for (const path of [
  "charts/?curve=<b>x&op=%00&count=x&sort=x&pick=x",
  "provers/?metric=<b>x",
  "devices/?within=<b>x",
])
  test(`the malformed link ${path} falls back, and says so`, async ({ page }) => {
    await page.goto(path);
    await expect(page.locator(".notice", { hasText: "“<b>x”" })).toBeVisible();
    await expect(names(page).first()).toBeVisible();
  });

test(needsShared("upstream's runs are ranked by what is true of them"), async ({ page, full }) => {
  test.skip(!HAS_SHARED);
  const sha256 = `${full.url}provers/?circuit=sha256&machine=aws_m6i.8xlarge`;
  for (const [url, text] of [
    [
      `${full.url}provers/?metric=proof`,
      /SHA-256 at 2,048 bytes, rapidsnark is smallest \(256 B\)/,
    ],
    [
      `${full.url}provers/?circuit=exponentiate&machine=aws_m6g.8xlarge`,
      /, starky \(≈ [\d.]+ s\) and bellman/,
    ],
    [`${sha256}&metric=proof`, /gnark Groth16 is smallest \(164 B\)/],
    [`${sha256}&metric=verify`, /\(1 ms\).*too close to tell apart in figures as rounded as these/],
    [`${full.url}charts/?op=fft&curve=curves`, /^For FFT at 2\^20 values/],
    [`${full.url}charts/?by=machine`, /^Over MSM in G1, FFT.*AWS m6i.8xlarge is fastest/],
  ]) {
    await page.goto(url);
    await expect(headline(page)).toHaveText(text);
  }
  await page.goto(`${sha256}&size=16384`);
  await expect(table(page).getByRole("row", { name: /gnark PLONK, lookups/ })).toContainText(
    "failed",
  );
  await expect(page.locator("[data-failed]").first()).toBeVisible();
});
