import { describe, expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { HAS_LATEX, latexErrors, needsLatex } from "../../../test-support/latex.ts";
import { loadCounter } from "../../node/host.ts";
import { exportAs } from "../export/export.ts";
import { latexText } from "../export/latex.ts";
import { sweepValues, variations } from "./analysis.ts";
import { countLines, countsLatex } from "./count.ts";
import { priceLines } from "./lines.ts";
import { exportable } from "./method.ts";
import { estimateTable, FIXED_TIME } from "./reports.ts";
import { gridOf, schemesPlots, schemesTable } from "./schemes.ts";
import { largestWithin } from "./solve.ts";

const estimator = estimatorOf(
  record("box", [
    ...toySeries(),
    series("msm_Gt", (n) => 5e5 * (n + 1)),
    series("merkle_commit/columns=4", (n) => 100 * n),
    series("fft", (n) => 20 * n * Math.log2(n), { curve: "bls12_381" }),
    series("msm_G1", (n) => 100 * n, { curve: "bls12_381" }),
    series("fft", (n) => n, { curve: "pallas" }),
  ]),
);
const { index } = estimator;
const BOX = { curve: "bn254", library: "toy", machine: "box" };
const GRID = "A_time = msm_G1(n); B_time = fft(n); A_size = 64 B; B_size = n * 1 B";
const NAMES = ["A_time", "B_time", "A_size", "B_size"];

async function tableOf(formula, names, values, { isStacked = false, across = [] } = {}) {
  const query = { formula, ...BOX };
  const priced = await priceLines(estimator, query, variations(estimator, BOX, across), {
    names,
    variable: "n",
    values,
  });
  return { query, priced, table: schemesTable(index, query, priced, isStacked) };
}

describe("named lines", () => {
  test("are columns, and only those of one figure compete", async () => {
    const { table, priced } = await tableOf(GRID, NAMES, [16, 2 ** 21]);
    expect(table.columns.map(({ heading }) => heading)).toEqual(["n", ...NAMES]);
    expect(table.rows[0]).toEqual(["16", "1.02 ms", "640 ns", "64 B", "16 B"]);
    expect(table.best).toEqual([
      [2, 4],
      [2, 3],
    ]);
    expect(table.legend).toContain("† Extrapolated.");
    expect(schemesPlots(index, { formula: "" }, priced).map(({ unit }) => unit)).toEqual([
      "time",
      "bytes",
    ]);
  });

  test("stack into a column for each scheme", async () => {
    const { table, query } = await tableOf(GRID, NAMES, [16, 1024], { isStacked: true });
    expect(table.rows.map((row) => row.slice(0, 2).join())).toEqual([
      "time,16",
      ",2^10",
      "size,16",
      ",2^10",
    ]);
    expect(exportAs("latex", exportable(index, query, table))).toContain(
      [
        String.raw`    \midrule`,
        String.raw`    size & 16 & 64 B & \textbf{16 B} \\`,
        String.raw`     & $2^{10}$ & \textbf{64 B} & 1,024 B \\`,
      ].join("\n"),
    );
  });

  test.each([
    [["a", "b"]],
    [["a_x", "b_x"]],
    [["a_x", "a_y", "b_x"]],
    [["a_x", "a_y", "b_x", "b_y", "c"]],
  ])("%j is no grid", (names) => expect(gridOf(names)).toBeUndefined());

  test("say when the best is within another's interval, and never call a bound the best", async () => {
    const { table } = await tableOf(
      "a = fft(n); b = 1.01 * fft(n); c = kzg_memory(n); d = 1 GB",
      ["a", "b", "c", "d"],
      [16],
    );
    expect([table.rows[0][1], table.best[0]]).toEqual(["≈ 640 ns", [1]]);
  });

  test("can be functions of the variable, and recipes", async () => {
    const { table } = await tableOf("twice(m) = 2 * fft(m)", ["twice", "kzg_commit"], [16]);
    expect(table.rows).toEqual([["16", "1.28 µs", "1.02 ms"]]);
  });

  test("go against curves, and name the curve that cannot price them", async () => {
    const { table } = await tableOf("a = msm_G1(1024); b = fft(1024)", ["a", "b"], undefined, {
      across: ["curve"],
    });
    expect(table.rows).toEqual([
      ["BLS12-381", "102 µs", "205 µs"],
      ["BN254", "2.02 ms", "102 µs"],
    ]);
    expect(table.best).toEqual([[1], [2]]);
    expect(table.notes.join()).toMatch(/Pallas.* is left out: msm_G1 was not measured/);
  });

  test.each([
    ["c", /`c` is not defined/],
    ["a+b", /In the line a\+b\(n\): `b` is not defined/],
  ])("refuse %s", (name, message) =>
    expect(tableOf("a = fft(n)", ["a", name], [16])).rejects.toThrow(message),
  );
});

test("the sentence of method has the configuration, the doubts and the citation", async () => {
  const { table, query } = await tableOf(GRID, NAMES, [2 ** 22]);
  expect(exportAs("method", exportable(index, query, table))).toMatch(
    new RegExp(
      String.raw`^The costs are estimates by zkgauge~\\cite\{zkgauge-${index.version}\}.* of toy on BN254, run on box with 1 thread; some are extrapolated.*widest 90\\% interval.*\n% @misc\{zkgauge-${index.version},`,
    ),
  );
});

test.each([
  ["2^0.5*mul_ff", String.raw`$2^{0.5}${"$"}{*}mul\_ff`],
  ["α ÷ β †", String.raw`$\alpha$ $\div$ $\beta$ $\dagger$`],
  ["G₁ 2²⁰ é 漢", String.raw`G$_{1}$ 2$^{20}$ \'{e} {[}U+6F22]`],
])("%s is ASCII in LaTeX", (text, latex) => expect(latexText(text)).toBe(latex));

test.skipIf(!HAS_LATEX)(needsLatex("every export compiles, whatever the formula has"), async () => {
  const signs = String.fromCodePoint(...Array.from({ length: 0x2300 }, (_, i) => i + 32)).replace(
    /[\r\n"]/g,
    "",
  );
  const formula = `α_x = msm_G1(n) ÷ 2^0.5; warn(1 > 0, "${signs.slice(0, 2000)}"); b'_x = fft(n)`;
  const { table, query } = await tableOf(formula, ["α_x", "b'_x"], [16, 2 ** 22]);
  const long = { formula: `${"fft(16) + ".repeat(900)}fft(16)`, ...BOX };
  loadCounter();
  const { counts } = await countLines(estimator, query, {
    names: ["α_x", "dory_open"],
    variable: "n",
  });
  const parts = [
    exportAs("latex", { ...exportable(index, query, table), url: "https://example.org/?f=a%20b" }),
    exportAs(
      "latex",
      exportable(index, long, estimateTable(index, long, await estimator.estimate(long))),
    ),
    exportAs("method", exportable(index, query, table)),
    countsLatex(counts),
    latexText(signs),
  ];
  expect(parts.join("")).toMatch(/^[ -~\n]+$/);
  expect(latexErrors(...parts)).toEqual([]);
  expect(latexErrors("a_b")).not.toEqual([]);
});

test("a sweep of an exponent has every value, and one of sizes its doublings", () => {
  expect(sweepValues(10, 20)).toHaveLength(11);
  expect(sweepValues(2, 32)).toEqual([2, 4, 8, 16, 32]);
});

test("a budget is found for a sum that is empty at first", async () => {
  const budget = { unit: "time", value: 5.5e6 };
  expect(
    (await largestWithin(estimator, { formula: "sum(i, 1, log2(n), pairing)" }, "n", budget)).value,
  ).toBe(32);
});

test("a time that is written out has a row of the breakdown", async () => {
  const rowsOf = async (formula) =>
    estimateTable(index, { formula }, await estimator.estimate({ formula })).rows;
  expect((await rowsOf("msm_G1(2^10) + 5 ms"))[1].slice(0, 2)).toEqual([FIXED_TIME, "5.00 ms"]);
  expect(await rowsOf("0.1 * msm_G1(2^10) + fft(16) / 3")).toHaveLength(3);
});
