// What every chart does: tooltips, hiding and picking out, labels, and exports.
import { csvParse } from "d3-dsv";
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { formatTime } from "../web/core/base/format.ts";
import { finished, run } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

const EPYC = "amd_epyc_genoa_2_vcpu";
const MSM = `charts/?op=msm_G1&curve=bn254&machine=${EPYC}`;
const sweep = (more) =>
  `?${new URLSearchParams({ f: "msm_G1(n)", view: "sweep", lines: "library", curve: "bn254", machine: EPYC, ...more })}`;
const PHONE = { hasTouch: true, viewport: { width: 390, height: 640 } };

const line = (page, name) => page.locator(`g[data-line="${name}"]`);
const button = (page, name) => page.locator("figure").getByRole("button", { name, exact: true });
const saved = (page, format) => downloaded(page, button(page, format));

test("a tooltip traces a point, by mouse, keyboard and touch", async ({ page, browser, own }) => {
  await page.goto(MSM);
  const point = (on) => line(on, "arkworks").locator("[data-point]").last();
  await point(page).hover({ force: true });
  await expect(page.getByRole("tooltip")).toHaveText(
    /^arkworks, 2\^20.*: [\d.]+ s.*Spread[\d.]+ s to.*Threads2Version0\.6.*Date2026.*Sourcezkgauge's harness/,
  );
  await page.mouse.move(0, 0);
  await page.getByRole("application").focus();
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByRole("tooltip")).toContainText(/, 4\b/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();

  const phone = await browser.newPage(PHONE);
  await phone.goto(own.url + MSM);
  await point(phone).tap({ force: true });
  await expect(phone.getByRole("tooltip")).toContainText("2^20");
  await phone.close();
});

test("a tooltip stays on a phone's screen, wherever the arrow keys take it", async ({ page }) => {
  await page.setViewportSize(PHONE.viewport);
  for (const path of [MSM, "circuit/"]) {
    await page.goto(path);
    await page.locator(".chart svg").waitFor();
    await page.getByRole("application").focus();
    for (const key of ["Home", "End", "ArrowUp", "ArrowUp", "Home", "ArrowDown"]) {
      await page.keyboard.press(key);
      await expect(page.getByRole("tooltip"), `${path} ${key}`).toBeInViewport({ ratio: 0.999 });
    }
  }
});

test("a series is picked out by mouse, keyboard and touch", async ({ page, browser, own }) => {
  await page.goto(sweep());
  const faded = (on) => on.locator('g[data-line]:not([opacity="1"])');
  const name = (on) => on.locator('[data-name="arkworks"] text').first();
  await name(page).click();
  await expect(line(page, "arkworks")).toHaveAttribute("opacity", "1");
  const others = (await page.locator("g[data-line]").count()) - 1;
  expect(others).toBeGreaterThan(1);
  await expect(faded(page)).toHaveCount(others);
  await name(page).click();
  await expect(faded(page)).toHaveCount(0);
  for (const key of ["Home", "Enter"]) await page.getByRole("application").press(key);
  await expect(faded(page)).toHaveCount(others);

  const phone = await browser.newPage(PHONE);
  await phone.goto(own.url + sweep());
  await name(phone).tap();
  await expect(faded(phone)).toHaveCount(others);
  await phone.close();
});

test("a hidden series leaves the chart, its headline and every file, and the rest keep their looks", async ({
  page,
}) => {
  await page.goto(MSM);
  const look = () =>
    line(page, "arkworks")
      .locator("[data-point]")
      .first()
      .evaluate((point) => ["d", "stroke", "fill"].map((name) => point.getAttribute(name)));
  const before = await look();
  await expect(page.locator("figcaption")).toContainText("gnark-crypto");
  await page.getByText("Hide or pick out a series").click();
  await page.locator("figure").getByRole("checkbox", { name: "Show gnark-crypto" }).press("Space");
  await expect(line(page, "gnark-crypto")).toHaveCount(0);
  await expect(page.locator("figcaption .answer")).toHaveText(/^This shows \d+ of the \d+ series/);
  expect(await look()).toEqual(before);
  for (const format of ["SVG", "CSV", "LaTeX"]) {
    const file = await saved(page, format);
    expect([file.includes("arkworks"), file.includes("gnark-crypto")], format).toEqual([
      true,
      false,
    ]);
  }
});

test("a chart's files can be understood alone, and tell estimates from measurements", async ({
  page,
}) => {
  await page.goto(MSM);
  await expect(line(page, "halo2curves").locator("[data-dashed]")).toHaveCount(1);
  const svg = await saved(page, "SVG");
  const text = await page.evaluate((file) => {
    const parsed = new DOMParser().parseFromString(file, "image/svg+xml");
    return [...parsed.querySelectorAll("text")]
      .flatMap((one) => [...one.childNodes].map((part) => part.textContent))
      .join(" ");
  }, svg);
  expect(text).toMatch(
    /MSM.*BN254.*EPYC.*fastest.*logarithmic.*dashed line is estimated.*zkgauge's harness.*charts\//,
  );
  expect((await saved(page, "PNG")).slice(1, 4)).toBe("PNG");
  expect(await saved(page, "LaTeX")).toMatch(/\\begin\{axis\}[\s\S]*\\caption\{.*BN254.*fastest/);
  const rows = csvParse(await saved(page, "CSV"));
  const own = rows.filter(({ series }) => series === "halo2curves");
  expect(own[0]).toMatchObject({
    points: expect.stringMatching(/^\d+$/),
    curve: "BN254",
    basis: "measured",
  });
  expect(own.at(-1).basis).toBe("estimate (extrapolated)");

  await button(page, "As a table").click();
  await expect(
    page
      .locator("figure")
      .getByRole("row", { name: /^halo2curves/ })
      .last(),
  ).toContainText("estimated");
  expect(await saved(page, "LaTeX")).toContain(String.raw`\toprule`);
});

test("the calculator's plots name their curve and machine, and credit their benchmarks", async ({
  page,
}) => {
  await page.goto(
    sweep({ f: "Ours = 2*msm_G1(n); Theirs = fft(n)", view: "table", library: "arkworks" }),
  );
  await expect(page.locator("figcaption")).toContainText(
    /Ours and Theirs \(BN254, arkworks, AMD EPYC/,
  );
  expect(await saved(page, "LaTeX")).toContain("Sources: zkgauge's estimator; zkgauge's harness.");
  expect(csvParse(await saved(page, "CSV"))[0]).toMatchObject({
    n: "16",
    curve: "bn254",
    machine: EPYC,
    unit: "ns",
  });
});

for (const [path, title] of [
  ["?f=fft(2^10)", "fft"],
  ["?f=fft(2^10)&view=compare", "fft"],
  ["circuit/", "costs of proving"],
  ["method/", "against its published data"],
]) {
  test(`the last table of ${path} exports in four formats`, async ({ page }) => {
    await page.goto(path);
    await page.waitForLoadState("networkidle");
    const file = (name) => downloaded(page, page.getByRole("button", { name, exact: true }).last());
    expect(await file("SVG")).toMatch(new RegExp(`<title>[^<]*${title}`));
    expect((await file("PNG")).slice(1, 4)).toBe("PNG");
    expect(csvParse(await file("CSV")).length).toBeGreaterThan(1);
    expect(await file("LaTeX")).toMatch(new RegExp(`caption.*${title}[^]*toprule`));
  });
}

test("a run's table exports its cells, and its CSV has whole figures", async ({ page }) => {
  await page.goto("run/?only=merkle/poseidon2-a7&threads=2&samples=1");
  await run(page);
  await finished(page);
  const warm = await page
    .getByRole("region", { name: "Merkle proofs" })
    .getByRole("cell")
    .nth(1)
    .textContent();
  expect(await downloaded(page, "LaTeX")).toMatch(
    new RegExp(`caption.Merkle proofs: .*Chromium[^]*& ${warm} &[^]*public seed`),
  );
  const proof = csvParse(await downloaded(page, "CSV")).find(
    ({ operation }) => operation === "prove",
  );
  expect(formatTime(Number(proof.median_ns))).toBe(warm);
});

test.describe(needsShared("with the upstream data"), () => {
  test.skip(!HAS_SHARED);

  test("many lines with long names are each named whole, inside the chart and apart", async ({
    page,
    full,
  }) => {
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await page.goto(full.url + sweep({ lines: "machine", library: "arkworks" }));
      await page.locator(".chart svg").waitFor();
      await page.evaluate(() => document.fonts.ready);
      const frame = await page.locator(".chart svg").boundingBox();
      const labels = await page.locator("[data-name] text").evaluateAll((all) =>
        all.map((text) => ({
          name: text.closest("[data-name]").dataset.name.replaceAll(" ", ""),
          text: text.textContent.replaceAll(" ", ""),
          ...text.getBoundingClientRect().toJSON(),
        })),
      );
      expect(labels.length).toBeGreaterThan(8);
      for (const [i, a] of labels.entries()) {
        expect(
          labels.some(({ text }) => text.endsWith(a.name)),
          a.name,
        ).toBe(true);
        expect(a.right, a.name).toBeLessThanOrEqual(frame.x + frame.width + 1);
        const meets = (b) =>
          a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        expect(labels.slice(0, i).filter(meets), a.name).toEqual([]);
      }
    }
  });
});
