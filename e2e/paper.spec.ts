// What a paper's author does on the calculator, from the page alone.
import { HAS_LATEX, latexErrors } from "../test-support/latex.ts";
import { downloaded, expect, test } from "./site.ts";

const editor = (page) => page.getByRole("textbox", { name: "Formula" });
const rowsOf = (page) => page.getByRole("region", { name: "Lines" }).locator("tbody tr");

test("a LaTeX table of KZG, Hyrax and Dory at 2^16 to 2^24, and a link that reproduces it", async ({
  page,
  browser,
}) => {
  await page.goto("");
  await page.getByRole("button", { name: "A table of commitments" }).click();
  await expect(rowsOf(page)).toHaveCount(4 * 9);
  const latex = await downloaded(page, page.getByRole("button", { name: "LaTeX" }).first());
  expect(latex).toContain(String.raw`Cost & n & KZG & Hyrax & Dory \\`);
  const rows = latex.match(/^ .* & \$2\^\{\d+\}\$ & .*/gm);
  expect(rows.filter((_, i) => i % 9 === 0).map((row) => row.trim().split(" ")[0])).toEqual([
    "commit",
    "open",
    "verify",
    "bytes",
  ]);
  expect(rows.map((row) => row.match(/\\textbf/g)?.length)).toEqual(Array(36).fill(1));
  expect(rows.at(-1)).toContain(String.raw`$2^{24}$ & \textbf{32 B} & 131 kB & 32.0 kB`);

  const counts = page.locator(".counts");
  await expect(counts.locator("dt")).toHaveCount(4 * 3);
  await expect(counts.locator('math[alttext^="sqrt(n) MSM(sqrt(n))"] msqrt').first()).toBeVisible();
  const others = [
    await downloaded(page, "Method sentence"),
    await downloaded(page, "Export the counts"),
  ];
  expect(others[0]).toContain(String.raw`zkgauge~\cite{zkgauge-`);
  if (HAS_LATEX) expect(latexErrors(latex, ...others)).toEqual([]);

  const reader = await browser.newPage();
  await reader.goto(/^% From (\S+)/m.exec(latex)[1]);
  await expect(rowsOf(reader)).toHaveCount(4 * 9);
  expect(await downloaded(reader, reader.getByRole("button", { name: "LaTeX" }).first())).toBe(
    latex,
  );
  await reader.close();
});

test("the reference is one click from the editor, and its examples open in the calculator", async ({
  page,
}) => {
  await page.goto("");
  await page.getByRole("link", { name: "What can I write?" }).click();
  await page.getByLabel("Search").fill("binding variable");
  await expect(page.getByRole("status")).toHaveText("1 found.");
  await page.getByRole("link", { name: "bind(2^16)" }).click();
  await expect(page.locator("output")).toHaveText(/^[\d.]+ [µm]s$/);
});

test("a .zkg file opens, goes against curves, and saves again", async ({ page }) => {
  const formula = "# Écrit à la main\nsmall = fft(n)\nlarge = $2 \\cdot \\mathsf{MSM}(n)$";
  const give = (buffer) =>
    page.getByLabel("A .zkg file").setInputFiles({ name: "a.zkg", mimeType: "text/plain", buffer });
  await page.goto("?view=table&rows=curve&to=2^12&machine=amd_epyc_genoa_2_vcpu");
  await give(Buffer.from(`\ufeff${formula.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(rowsOf(page).filter({ hasText: "BLS12-381" }).getByRole("cell")).toHaveText([
    /BLS/,
    /µs/,
    /ms/,
  ]);

  await give(Buffer.alloc(50_000, "a"));
  await expect(page.getByRole("alert")).toContainText("a.zkg is too long");
  await expect(editor(page)).toContainText("small = fft(n)");
  expect(await downloaded(page, "Save as .zkg")).toBe(
    `#: curve bn254\n#: library gnark_crypto\n#: machine amd_epyc_genoa_2_vcpu\n${formula}\n`,
  );
});
