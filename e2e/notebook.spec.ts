// The calculator as a notebook: a result beside each line, any line picked, and links that keep it all.
import { AxeBuilder } from "@axe-core/playwright";
import { downloaded, expect, test } from "./site.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";
const editor = (page) => page.getByRole("textbox", { name: "Formula" });
const total = (page) => page.locator("output");
const results = (page) => page.locator(".result b");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const rowsOf = (page, name) => page.getByRole("region", { name }).locator("tbody tr");
const link = (state) => `?${new URLSearchParams(state)}`;

const SCHEME = "n = 2047\nprove = n * 1 ms + msm_G1(n)\nverify = 3 ms\nproof = 1248 B";

test("each line's result stands beside it, and a wrong line takes only its own away", async ({
  page,
}) => {
  await page.goto(link({ f: "n = 8\n\n# Both\na = n * 1 ms; b = 2a\nsize = 48 B" }));
  await expect(results(page)).toHaveText(["8", "8.00 ms", "16.0 ms", "48 B"]);
  const tops = (locator) => locator.last().evaluate((one) => one.getBoundingClientRect().top);
  expect(await tops(page.locator(".result"))).toBeCloseTo(await tops(page.locator(".cm-line")), -1);

  await editor(page).fill("n = 8\na = nonsense(n)\nc = 2a\nsize = n * 48 B");
  await expect(results(page)).toHaveText(["8", "384 B"]);
  await expect(total(page)).toBeEmpty();
  await editor(page).fill("n = 9\na = 2 + * 3\nsize = 48 B");
  await expect(results(page)).toHaveText(["9"]);
});

test("a view's refusal sets the name that it quotes as code, as the answer's does", async ({
  page,
}) => {
  await page.goto(link({ f: "a = fft(n) + nonsense(n)", view: "table" }));
  await expect(page.locator(".view").getByRole("alert").locator("code")).toHaveText("nonsense");
});

test("a line that is edited shows no figure while its new one waits for a download", async ({
  page,
}) => {
  await page.goto(link({ f: "a = 1 ms\nb = 2 B" }));
  await expect(results(page)).toHaveText(["1.00 ms", "2 B"]);
  let release: (value?: unknown) => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/recipes-*.js", (route) => released.then(() => route.continue()));
  await editor(page).press("Control+End");
  await page.keyboard.insertText(" + groth16_proof_bytes()");
  await expect(results(page)).toHaveText(["1.00 ms"]);
  release();
  await expect(results(page)).toHaveText(["1.00 ms", "130 B"]);
});

test("any line can be picked, by a click, the keyboard or the list, and the link keeps it", async ({
  page,
}) => {
  await page.goto(link({ f: SCHEME, machine: GENOA }));
  await expect(total(page)).toHaveText("1,248 B");
  await expect(page.getByText("nothing to break down: proof is a size, not a time")).toBeVisible();
  await button(page, "prove").click();
  await expect(rowsOf(page, "Terms").first()).toContainText("msm_G1(2047)");

  await results(page).nth(2).click();
  await expect(total(page)).toHaveText("3.00 ms");
  await expect(page).toHaveURL(/line=verify/);
  await page.reload();
  await expect(page.locator(".result.picked")).toHaveText("3.00 ms");
  await expect(results(page)).toHaveCount(4);

  await editor(page).press("Control+Home");
  await editor(page).press("Control+Enter");
  await expect(total(page)).toHaveText("2,047");
  await page.getByLabel("Picked line").selectOption("The last");
  await expect(total(page)).toHaveText("1,248 B");
});

test("Compare, Sweep and Solve are of the picked line", async ({ page }) => {
  await page.goto(link({ f: SCHEME, machine: GENOA, view: "compare", across: "library" }));
  await expect(page.getByText("nothing to rank: proof is a size, and is 1,248 B")).toBeVisible();
  await button(page, "prove").click();
  await expect(rowsOf(page, "Ranking").first()).toContainText(/2\.\d\d s/);

  await button(page, "Sweep").click();
  await page.getByLabel("Or these sizes").fill("63, 255, 2^11");
  await button(page, "As a table").click();
  const swept = [/^636\d\.\d ms/, /^2552\d\d ms/, /^2\^112\.\d\d s/];
  await expect(rowsOf(page, /figures$/)).toHaveText(swept);
  await expect(page).toHaveURL(/as_table=1/);
  await page.reload();
  await expect(rowsOf(page, /figures$/)).toHaveText(swept);

  await button(page, "Solve").click();
  await expect(page.getByText(/The largest n within 2.00 s is 1,9\d\d /)).toBeVisible();
});

test("Solve takes a budget in the line's unit, and offers the lines in the budget's", async ({
  page,
}) => {
  await page.goto("");
  await button(page, "A table of commitments").click();
  await button(page, "Solve").click();
  await expect(page.getByText("The largest n within 2.00 MB")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Budget").fill("1 s");
  await expect(page.getByText("The budget is a time, but Dory_bytes is a size")).toBeVisible();
  await button(page, "KZG_open").click();
  await expect(page.getByText("The largest n within 1.00 s")).toBeVisible();
});

test("a table of libraries is at the formula's own size, or at those that are listed", async ({
  page,
}) => {
  const f = "n = 2047\nprove = n * 1 ms\nverify = 3 ms";
  await page.goto(link({ f, machine: GENOA, view: "table", to: "2^16" }));
  await page.getByLabel("Rows").selectOption("Libraries");
  await expect(rowsOf(page, "Lines").first()).toHaveText(/^\D.*2\.05 s3\.00 ms$/);
  await page.reload();
  await expect(rowsOf(page, "Lines").first()).toHaveText(/^\D.*2\.05 s3\.00 ms$/);
  await page.getByLabel("At n =").fill("63, 255");
  await expect(rowsOf(page, "Lines").nth(0)).toContainText("6363.0 ms");
  await expect(rowsOf(page, "Lines").nth(1)).toContainText("255255 ms");

  // A link of the release gave the size as `to`.
  await page.goto(link({ f, machine: GENOA, view: "table", rows: "library", to: "100" }));
  await expect(rowsOf(page, "Lines").first()).toContainText("100 ms");
});

test("lines on two curves say where they are priced", async ({ page }) => {
  await page.goto("");
  await button(page, "Two curves").click();
  await expect(page.locator('.result[data-name="Baseline_prove"]')).toContainText("Curve25519");
  await page.getByLabel("Picked line").selectOption("Baseline_prove");
  await expect(page.getByRole("region", { name: "Result", exact: true })).toContainText(
    /Baseline_prove: an estimate.*Curve25519, /,
  );
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
});

test("a long formula and its answer are both on a phone's first screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto(
    link({ f: Array.from({ length: 40 }, (_, i) => `a${i} = fft(${i})`).join("\n") }),
  );
  await expect(results(page).first()).toBeInViewport();
  await expect(page.locator("output + p")).toBeInViewport({ ratio: 1 });
});

test("completion finds an operation by ordinary words, and the formula's own names", async ({
  page,
}) => {
  await page.goto(link({ f: "" }));
  await editor(page).pressSequentially("a = 1; размер = 8\n2 * multi-scalar mult");
  await page.getByRole("listbox").getByRole("option").first().click();
  await page.keyboard.type("(раз");
  await page.getByRole("option", { name: /^размер/ }).click();
  await page.keyboard.type(")");
  await expect(page.locator(".cm-line").last()).toHaveText("2 * msm_G1(размер)");
  await expect(total(page)).toHaveText(/\d [µm]s/);
});

test("measured points are drawn, linked and exported, and a bad line is named", async ({
  page,
}) => {
  await page.goto(link({ f: "msm_G1(n)", view: "sweep", from: "2^8", to: "2^12" }));
  await page.getByText("Add your own measured points").click();
  await page.getByLabel("Your points").fill("1023, 41 ms, <b>Ours\n2047, 80 ms, <b>Ours\n4095, 9");
  await expect(page.getByRole("alert")).toContainText('Line 3: "9" is not in the unit');
  await expect(page).toHaveURL(/points=1023/);
  await page.reload();
  await expect(page.locator('g[data-line="<b>Ours, measured"] [data-point]')).toHaveCount(2);
  await expect(page.getByText("A symbol on a line is a measurement.")).toBeVisible();
  expect(await downloaded(page, "CSV")).toMatch(/Ours, measured.*1023,41000000,.*,measured,/);
  expect(await downloaded(page, "SVG")).toContain("&#60;b&#62;Ours, measured</text>");
  expect(await downloaded(page, "LaTeX")).toContain("Ours, measured}");

  const f = "A_prove = fft(n); A_bytes = n * 1 B\nB_prove = msm_G1(n); B_bytes = 48 B";
  await page.goto(link({ f, view: "table", to: "2^12", points: "1023, 41 ms, B_prove" }));
  await expect(page.locator("figure").first().locator('[data-line="B, measured"]')).toHaveCount(1);
  await expect(page.locator("figure").last().locator("[data-line]")).toHaveCount(2);
});

test("a price with a decimal comma is a price", async ({ page }) => {
  await page.goto(link({ f: "cost(2 h)", price: "1,5" }));
  await expect(total(page)).toHaveText("$3.00");
  await expect(page.getByLabel("US$ an hour")).toBeVisible();
});

test("the prover form offers each version, links its recipes, and is in the link", async ({
  page,
  own,
  full,
}) => {
  await page.goto((full ?? own).url);
  await page.getByText("Price a whole prover from a form").click();
  await page.getByLabel("Constraints").fill("65000");
  await page.getByLabel("Version").selectOption("0.16");
  await expect(page.getByText(/^Version 0\.16, on /)).toBeVisible();
  await expect(page.getByRole("link", { name: "gnark16_groth16_prove" })).toBeVisible();
  await expect(page).toHaveURL(/version=0\.16/);
  const figures = await rowsOf(page, "Figures").allTextContents();
  await page.reload();
  await expect(rowsOf(page, "Figures")).toHaveText(figures);
  await page.getByRole("link", { name: "gnark_groth16_gas" }).click();
  await expect(page.locator("details[open] pre")).toContainText("gnark_groth16_gas(public");
  await expect(page.locator("details[open] pre")).toBeInViewport();
});

test("a link to a machine that is not here says where an imported one lives", async ({ page }) => {
  await page.goto(link({ f: "mul_ff", machine: "laptop" }));
  await expect(page.getByText("lives only in the browser where that was done")).toBeVisible();
});
