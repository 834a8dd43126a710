import { csvParse } from "d3-dsv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBytes, formatSize, formatTime, formatValue } from "../base/format.ts";
import { latexText, toLatex } from "./latex.ts";
import { toBibtex, toCsv, toText } from "./table.ts";

test("figures have three digits, in the unit that suits them", () => {
  expect([0, 0.3239, 22.03, 999.7e6, 222_954_551, 90e9, 150e9, 9000e9].map(formatTime)).toEqual([
    "0 ns",
    "324 ps",
    "22.0 ns",
    "1.00 s",
    "223 ms",
    "90.0 s",
    "2.50 min",
    "2.50 h",
  ]);
  expect([
    formatBytes(1168),
    formatBytes(25e9),
    formatValue(193_450, "gas"),
    formatValue(0.00123, "money"),
  ]).toEqual(["1,168 B", "25.0 GB", "193,450 gas", "$0.00123"]);
  expect([128, 1024, 1000, 2 ** 52 + 1].map(formatSize)).toEqual([
    "128",
    "2^10",
    "1000",
    "4503599627370497",
  ]);
});

test("any text comes back from CSV as text that no spreadsheet would run", () => {
  fc.assert(
    fc.property(
      fc.tuple(
        fc.constantFrom("", "=", "+", "-", "@", "\t", " ="),
        fc.string({ unit: fc.constantFrom(...'a1 ,"\n=é') }),
      ),
      ([start, rest]) => {
        const [{ name, ns }] = csvParse(toCsv([{ name: start + rest, ns: -1.5 }]));
        expect(name).not.toMatch(/^\s*[=+\-@]/);
        expect([name.replace(/^'/, ""), ns]).toEqual([start.replace("\t", " ") + rest, "-1.5"]);
      },
    ),
  );
});

test("LaTeX has no command or special character that the text brought", () => {
  expect(latexText(String.raw`\input{x} 50% a_b & $#~ 2^20 µs`)).toBe(
    String.raw`\textbackslash{}input\{x\} 50\% a\_b \& \$\#\textasciitilde{} $2^{20}$ $\mu$s`,
  );
  const latex = toLatex({
    caption: "a\n\nb",
    columns: [{ heading: "n", isNumeric: true }, { heading: "x" }],
    rows: [["[1]", "y"]],
    notes: [],
  });
  expect(latex).toMatch(
    /\\caption\{a b\.\}[\s\S]*\{rl\}[\s\S]*\\toprule\n +n & x \\\\\n +\\midrule\n +\{\[\}1\] & y \\\\\n +\\bottomrule/,
  );
  expect(toBibtex("abc", new Date("2026-12-25"), "https://example.org/?f=2^{20}\\")).toContain(
    "url = {https://example.org/?f=2^%7B20%7D%5C},",
  );
});

test("names stay text on a terminal", () => {
  expect(toText({ columns: [{ heading: "a" }], rows: [["\x1b[31m"]] })).not.toContain("\x1b");
});

test("LaTeX joins no characters of a text into a dash or another sign", () => {
  expect(latexText("a--b ?`")).toBe(String.raw`a-{}-{}b ?\textasciigrave{}`);
});
