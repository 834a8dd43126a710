// The Studies page. Its figures are checked against the publications in web/pages/studies/charts.
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { downloaded, expect, test } from "./site.ts";

const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);

/** How many charts the page draws, leaving out the figures that only say what is missing. */
const expectCharts = (page, count, what) =>
  expect(page.locator("figure:has(.chart svg)"), what).toHaveCount(count);

test("each study is drawn without the upstream data", async ({ page }) => {
  await page.goto("studies/");
  await expect(page.getByLabel("Figure", { exact: true })).toHaveValue("table3");
  for (const [study, count] of Object.entries({
    "aleph-zero-subsecond-proving": 3,
    "el-hajj-roelink-2024": 3,
    "isekai-2019": 1,
    "sp1-bn254-2025": 2,
    "zk-bench-2023": 2,
  })) {
    await choose(page, "Study", study);
    await expectCharts(page, count, study);
  }
});

test("a figure that needs the upstream data says how to get it", async ({ page }) => {
  await page.goto("studies/?figure=8");
  await expect(page.locator("figure").first()).toContainText("npm run data:fetch");
  await expectCharts(page, 1);
});

test("a malformed link falls back, and says so", async ({ page }) => {
  await page.goto("studies/?study=<b>x");
  await expect(page.locator(".notice", { hasText: "“<b>x”" })).toBeVisible();
  await expectCharts(page, 2);
});

test("a study's CSV names the machine and the circuit of each figure", async ({ page }) => {
  await page.goto("studies/?study=isekai-2019");
  const rows = (await downloaded(page, "CSV")).split("\n");
  expect(rows.filter((row) => row.includes("cond1000") && row.includes("i7-8550U"))).toHaveLength(
    5,
  );
});

test.describe(needsShared("with the upstream data"), () => {
  test.skip(!HAS_SHARED);

  test("each of zk-Bench's figures is drawn, with ours beside it", async ({ page, full }) => {
    await page.goto(`${full.url}studies/`);
    for (const figure of ["4", "5", "6", "7", "8", "9", "10", "table3"]) {
      await choose(page, "Figure", figure);
      await expectCharts(page, figure === "10" ? 1 : 2, figure);
    }
  });

  test("Figures 8 and 9 carry the paper's warnings", async ({ page, full }) => {
    await page.goto(`${full.url}studies/?figure=8`);
    await expect(page.getByText("does not rank the proof systems")).toBeVisible();
    await choose(page, "Figure", "9");
    await expect(page.getByText("bellman is left out")).toBeVisible();
  });
});
