import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { downloaded, expect, test } from "./site.ts";

const editor = (page) => page.getByRole("textbox", { name: "Formula" });
const total = (page) => page.locator("output");
const link = (state) => `?${new URLSearchParams(state)}`;

async function expectExamplesAnswered(page, count) {
  const examples = page.getByText("Examples").locator("~ button");
  await expect(examples).toHaveCount(count);
  for (const example of await examples.all()) {
    await editor(page).fill("?");
    await expect(total(page)).toBeEmpty();
    await example.click();
    await expect(total(page)).toHaveText(/\d/);
  }
}

test("a formula is priced term by term, and the address holds the state", async ({ page }) => {
  await page.goto(link({ machine: "intel_xeon_2_60ghz_2_vcpu@chromium" }));
  await editor(page).fill("2*msm_G1(2^10) + msm_G1(1500) + fft(2^21)");
  await expect(page.getByRole("region", { name: "Terms" }).locator("tbody tr")).toHaveText([
    /2 × msm_G1\(2\^10\).*measured/,
    /msm_G1\(1500\).*interpolated/,
    /fft\(2\^21\).*extrapolated 8×/,
  ]);
  const before = await total(page).innerText();
  await page.getByLabel("Library").selectOption("halo2_curves");
  await page.getByLabel("Threads").selectOption("1");
  await expect(total(page)).not.toHaveText(before);
  await expect(page).toHaveURL(/f=2\*msm_G1.*library=halo2_curves.*v=[0-9a-f]{12}.*threads=1/);
  const after = await total(page).innerText();
  await page.reload();
  await expect(total(page)).toHaveText(after);
  await expect(editor(page)).toHaveText("2*msm_G1(2^10) + msm_G1(1500) + fft(2^21)");
  await expect(page.getByText("npm run data:fetch")).toBeVisible();
});

test("without the upstream data, every example that is offered has an answer", async ({ page }) => {
  await page.goto(link({ f: "fft(8)" }));
  await expectExamplesAnswered(page, 9);
});

test("an error is underlined where it is, has no total, and can be fixed with a click", async ({
  page,
}) => {
  await page.goto(link({ f: "fft(8)\n2 × fft(4) + * 2" }));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("*");
  await expect(total(page)).toBeEmpty();
  await editor(page).fill("msn_G1(8)");
  await page.getByRole("button", { name: "Use msm_G1" }).click();
  await expect(editor(page)).toHaveText("msm_G1(8)");
  await expect(total(page)).toHaveText(/\d [µm]s/);
});

test("names complete, and typing fast loses nothing", async ({ page }) => {
  await page.goto(link({ f: "" }));
  await editor(page).pressSequentially("n = 2^10\n3 * gnark_plonk_pr");
  await page.getByRole("option", { name: "gnark_plonk_prove" }).click();
  await page.keyboard.type("(n)");
  await expect(editor(page)).toHaveText("n = 2^103 * gnark_plonk_prove(n)");
  await expect(total(page)).toHaveText(/\d m?s/);
});

test("a link says when the data has changed, and never answers for another machine", async ({
  page,
}) => {
  await page.goto(link({ f: "mul_ff", v: "000000000000" }));
  await expect(page.getByText("The data has changed since this link was made")).toBeVisible();
  await page.goto(link({ f: "mul_ff", machine: "<img src=x>" }));
  await expect(page.getByRole("alert")).toContainText("There is no machine <img src=x>");
  await expect(total(page)).toBeEmpty();
  await page.getByLabel("Machine").selectOption({ index: 1 });
  await expect(total(page)).toHaveText(/ns/);
});

test("a sweep is plotted with its interval, and exported", async ({ page }) => {
  await page.goto(
    link({
      f: "msm_G1(n)",
      view: "sweep",
      lines: "library",
      among: "arkworks,halo2_curves",
      from: "2^8",
      to: "2^20",
    }),
  );
  await expect(page.locator("g[data-line]")).toHaveCount(2);
  await expect(page.locator("g[data-line] [fill-opacity] path")).toHaveCount(2);
  expect(await downloaded(page, "LaTeX")).toContain(String.raw`\addlegendentry{halo2curves}`);
  await page.getByRole("button", { name: "As a table" }).click();
  expect(await downloaded(page, "LaTeX")).toContain(String.raw`n & arkworks & halo2curves \\`);
  expect((await downloaded(page, "CSV")).trim().split("\n")).toHaveLength(1 + 2 * 13);
  expect(JSON.parse(await downloaded(page, "JSON")).values).toHaveLength(13);
  expect(await downloaded(page, "SVG")).toMatch(/^<svg xmlns/);
  expect(await downloaded(page, "BibTeX")).toMatch(/url = \{http.*view=sweep.*&v=/);
});

test("budgets, crossovers and rankings", async ({ page }) => {
  await page.goto(link({ f: "n = 8\nflat = 1 ms\nrising = n * 1 µs", view: "solve" }));
  await expect(page.getByText("The largest n within 2.00 s is 2,000,000")).toBeVisible();
  await page.getByLabel("A", { exact: true }).selectOption("flat");
  await page.getByLabel("B", { exact: true }).selectOption("rising");
  await expect(page.getByText("flat overtakes rising at n = 1,001")).toBeVisible();
  await page.goto(
    link({ f: "mul_ff", machine: "intel_xeon_2_60ghz_2_vcpu@chromium", across: "library" }),
  );
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("region", { name: "Ranking" }).locator("tbody tr")).toHaveText([
    /^arkworks.*sizes1×/,
    /^halo2curves/,
  ]);
});

test.describe(needsShared("with the upstream data"), () => {
  test.skip(!HAS_SHARED);
  const M6I = { curve: "bn254", library: "gnark_crypto", machine: "aws_m6i.8xlarge" };

  test("gnark-crypto's MSMs", async ({ page, full }) => {
    await page.goto(full.url + link({ f: "msm_G1(2^20)", ...M6I }));
    await expect(total(page)).toHaveText("223 ms");
    await editor(page).fill("msm_G2(2^20)");
    await expect(total(page)).toHaveText("520 ms");
    await page.getByLabel("Curve").selectOption("pallas");
    await expect(page.getByRole("alert")).toContainText(
      /msm_G2 was not measured on pallas.*These have it: bn254 \/ arkworks/,
    );
    await expect(total(page)).toBeEmpty();
  });

  test("the prover form, and every example", async ({ page, full }) => {
    await page.goto(full.url + link(M6I));
    await expectExamplesAnswered(page, 10);
    await page.getByText("Price a whole prover from a form").click();
    for (const [prover, gas] of [
      ["gnark Groth16", /gas22\d,\d{3} gas/],
      ["gnark PLONK", /gas(28|29)\d,\d{3} gas/],
    ]) {
      await page.getByLabel("Prover").selectOption(prover);
      await page.getByRole("button", { name: "Write the formula" }).click();
      await expect(page.getByRole("region", { name: "Named results" })).toContainText(gas);
    }
    const rent = page.getByRole("row", { name: /^rent/ });
    const listed = await rent.innerText();
    await page.getByText("Your own timings, cores and price").click();
    await page.getByLabel("US$ an hour").fill("99");
    await expect(rent).not.toHaveText(listed, { useInnerText: true });
  });
});
