// Every page, at both widths, in both themes, with and without the upstream data.
import { AxeBuilder } from "@axe-core/playwright";
import { HAS_SHARED, needsShared } from "../test-support/shared.ts";
import { expect, test } from "./site.ts";

/** Each page, and something that shows it has loaded. */
const PAGES = {
  "": ".cm-content",
  "?f=fft(n)&view=sweep": "svg",
  "?f=a_x=fft(n);b_x=bind(n);a_y=n*1B;b_y=9B&view=table&to=2^6": ".counts",
  "?f=a=fft(n);b=2B&line=a&view=sweep&points=9,1ms%0Ax&price=2&prover=gnark_groth16": "svg",
  "reference/?q=sum": "dl",
  "circuit/": "svg",
  "circuit/?n=3e6&provers=all&before=n*4000000": "table",
  "charts/": "svg",
  "charts/?op=fft": "svg",
  "charts/?op=fft&view=heat&by=machine": "svg",
  "charts/?op=formula&view=cores": "svg",
  "provers/": "svg",
  "provers/?circuit=mimc&recipe=show": "svg",
  "devices/": "svg",
  "studies/": "svg",
  "studies/?study=aleph-zero-subsecond-proving": "svg",
  "studies/?study=el-hajj-roelink-2024": "svg",
  "studies/?study=isekai-2019": "svg",
  "studies/?study=sp1-bn254-2025": "svg",
  "choose/": ".system",
  "run/": ".start",
  "run/?only=mimc/stark": "select",
  "circuit/?measure=here": ".launcher",
  "import/": "textarea",
  "method/": "svg",
  "glossary/#msm": "dl",
  "licences/": "details",
};

/** Pairs of a chart's labels that overlap, and labels that leave their chart. */
function clashes() {
  return [...document.querySelectorAll(".chart svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")].map((text) => [
      text.textContent,
      text.getBoundingClientRect(),
    ]);
    const meet = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    return labels.flatMap(([text, box], i) => [
      ...(box.left < frame.left - 1 || box.right > frame.right + 1 ? [text] : []),
      ...labels
        .slice(0, i)
        .filter(([, other]) => meet(box, other))
        .map(([other]) => `${text} | ${other}`),
    ]);
  });
}

async function checkPages(page, base, width, colorScheme) {
  await page.setViewportSize({ width, height: 900 });
  await page.emulateMedia({ colorScheme });
  for (const [path, loaded] of Object.entries(PAGES)) {
    await page.goto(base + path);
    await page.locator(loaded).first().waitFor();
    await page.evaluate(() => document.fonts.ready);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), path)
      .toBeLessThanOrEqual(width);
    expect.soft(await page.evaluate(clashes), path).toEqual([]);
    // To preload styles axe would add a <style>, which the policy forbids.
    const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
    expect
      .soft(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        path,
      )
      .toEqual([]);
    await expect
      .soft(page.locator('meta[name="description"], link[rel="icon"]'), path)
      .toHaveCount(2);
    await expect.soft(page, path).toHaveTitle(/zkgauge/);
  }
}

for (const [width, theme, otherTheme] of [
  [390, "dark", "light"],
  [1440, "light", "dark"],
]) {
  test(`every page is sound at ${width} px, ${theme}, under a sub-path`, ({ page, plainHost }) =>
    checkPages(page, plainHost, width, theme));

  test(
    needsShared(`and ${otherTheme}, with the upstream data, at ${width} px`),
    ({ page, full }) => {
      test.skip(!HAS_SHARED);
      return checkPages(page, full.url, width, otherTheme);
    },
  );
}

test(
  needsShared("the method page has the back-tests, the corrections and the disagreements"),
  async ({ page, full }) => {
    test.skip(!HAS_SHARED);
    await page.goto(`${full.url}method/`);
    await expect(page.getByRole("row", { name: /^Control points \d/ })).toContainText(
      /\d\.\d \/ \d\.\d \/ \d+\.\d/,
    );
    await expect(page.getByRole("row", { name: /^curve25519-dalek, invert/ })).toContainText(
      "left out",
    );
    await expect(
      page.getByRole("row", {
        name: /^gnark groth16 bn254: prove, SHA-256 of 2\^14 bytes on m6i.8xlarge 17/,
      }),
    ).toContainText(/12\.7 s \(sha2\), 9\.57 s \(sha256\)differs/);
  },
);

test("the home page says what this is, and its terms lead to the glossary", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("zero-knowledge");
  await expect(page.locator(".ways li")).toHaveCount(3);
  await expect(page.getByRole("textbox", { name: "Formula" })).toBeInViewport();
  await expect(page.locator("output")).toBeInViewport();
  await page.getByRole("button", { name: "Price a formula" }).click();
  await expect(page.getByRole("textbox", { name: "Formula" })).toBeFocused();
  await page.getByRole("link", { name: "multi-scalar multiplication" }).click();
  await expect(page.getByText("MSM: multi-scalar multiplication")).toBeInViewport();
});

test("a page that cannot load a part keeps the rest, and names it", async ({ page }) => {
  page.removeAllListeners("console");
  await page.goto("");
  await page.locator(".cm-content").waitFor();
  await page.route("**/assets/*.js", (route) => route.abort());
  await page.getByRole("button", { name: "Sweep" }).click();
  await expect(page.getByRole("alert")).toContainText("The sweep could not be loaded");
  await expect(page.locator("output")).toHaveText(/\d/);
  await page.unrouteAll();
  await page.route("**/*.wasm", (route) => route.abort());
  for (const path of ["", "choose/", "charts/", "circuit/"]) {
    await page.goto(path);
    await expect(page.getByRole("alert")).toContainText(/\.wasm, could not be loaded.*reload/);
  }
});
