import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { chartsOf, tableOf } from "../../../test-support/charts.ts";
import { shadeOfRatio } from "../chart/palette.ts";
import { chartSvg, tableSvg } from "./picture.ts";
import { credit } from "./table.ts";

const { document } = parseHTML("<html></html>");
const CONTEXT = { headline: "alpha is fastest.", url: "https://example.org/?op=x" };

test.each(chartsOf())("a file of $kind can be understood alone", (chart) => {
  const svg = chartSvg(document, chart, CONTEXT);
  for (const text of [chart.title, CONTEXT.headline, CONTEXT.url, 'viewBox="0 0'])
    expect(svg).toContain(text);
  for (const { source } of chart.data) expect(svg.split(source.split(":")[0])).toHaveLength(2);
  expect(svg).not.toMatch(/NaN|Infinity|undefined|var\(/);
});

test.each(chartsOf())("names stay text in $kind, even with no figure to draw", ({ kind }) => {
  const name = '<script>&"\x1b[31m';
  for (const values of [[5, 0, undefined], [0], [undefined], [-1, 1e300]]) {
    const data = values.map((value, i) => ({
      series: name,
      colour: 0,
      source: name,
      x: 2 << i,
      value,
    }));
    const svg = chartSvg(document, { kind, title: name, xLabel: name, unit: "time", data });
    expect(svg).toContain("&#60;script&#62;&#38;&#34;");
    expect(svg).not.toMatch(/<script|NaN|Infinity|\p{Cc}./u);
  }
});

test("a heat map's file has its figures and its scale", () => {
  const svg = chartSvg(
    document,
    chartsOf().find(({ kind }) => kind === "heat"),
  );
  for (const text of [">524 ms<", ">≈ 9.32 h<", ">64× or more<"]) expect(svg).toContain(text);
});

test("a table's picture is shaded by its ratios, and has a key only then", () => {
  const table = tableOf();
  const svg = tableSvg(document, table);
  for (const text of [table.rows[0][2], shadeOfRatio(1.6), "64× or more", table.headline])
    expect(svg).toContain(text);
  expect(tableSvg(document, { ...table, ratios: undefined })).not.toContain("64× or more");
});

test("each source is credited once, though it is the second of a pair", () => {
  expect(credit(tableOf().sources)).toBe("Sources: First; Second. Made with zkgauge.");
});
