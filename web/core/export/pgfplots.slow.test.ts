import { describe, expect, test } from "vitest";
import { chartsOf, LONG_NAME, tableOf } from "../../../test-support/charts.ts";
import { compiled, HAS_PGFPLOTS } from "../../../test-support/latex.ts";
import { chartTable } from "../chart/text.ts";
import { toLatex } from "./latex.ts";
import { toPgfplots } from "./pgfplots.ts";

const NAMES = [
  String.raw`\input{x} 50%`,
  "a_b & $#~",
  LONG_NAME,
  "[1], }",
  "α ≥ 2^20",
  '"f"',
  "g=h;",
  "i",
];
const problems = (packages, parts) =>
  compiled(packages, parts).stdout.match(/^(?:!|Overfull|.*Float too large|.*empty range).*/gm) ??
  [];

describe.skipIf(!HAS_PGFPLOTS)(
  `pdfLaTeX${HAS_PGFPLOTS ? "" : " (skipped: it or pgfplots is not installed)"}`,
  () => {
    test.each(chartsOf(NAMES))(
      "fits $kind on a page, whatever its names and figures",
      (chart) => {
        const { data } = chart;
        const odd = [
          [data[0]],
          [{ ...data[0], value: undefined }],
          [{ ...data[0], value: 0, low: 0, high: 0 }],
        ];
        const charts = [chart, ...odd.map((data) => ({ ...chart, data, guide: undefined }))];
        const parts = charts.map((one) => toPgfplots(one, { headline: NAMES.join(" ") }));
        expect(parts.join("")).toMatch(/^[ -~\n]+$/);
        expect(problems("pgfplots", parts)).toEqual([]);
      },
      60_000,
    );

    test("fits a table of ten columns and one of 146 rows, which it would not without shrinking them", () => {
      const parts = [tableOf(NAMES), chartTable(chartsOf(NAMES)[0])].map((table) => toLatex(table));
      expect(problems("booktabs,graphicx", parts)).toEqual([]);
      expect(new Set(problems("booktabs", parts).map((line) => line.split(" ")[0]))).toContain(
        "Overfull",
      );
    }, 60_000);
  },
);

test("a figure has the chart's own figures, and marks its size", () => {
  const latex = toPgfplots(chartsOf()[0], { url: "https://example.org/" });
  for (const text of [
    "{(2,1000) (4,2000) (8,4000)",
    "densely dashed",
    "{65,536 points}",
    "% From https://example.org/",
  ])
    expect(latex).toContain(text);
});
