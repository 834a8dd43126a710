import { expect, test } from "vitest";
import { viewFor } from "../../../test-support/compare.ts";
import { powers, record, series } from "../../../test-support/fixtures.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { Estimator, inMemory } from "../formula/estimator.ts";
import { allConfigurations } from "../views/arithmetic.ts";
import { arithmeticTab } from "./arithmetic.ts";
import { sortedRows } from "./ranking.ts";
import { rankingTable } from "./table.ts";

const SHIPPED = { source: { kind: "measured", title: "a test" } };
const library = (id, pairing, perPoint, more) => [
  series("pairing", pairing * 1e6, { library: id, ...more }),
  series("msm_G1", (n) => perPoint * n, { library: id, ...more }),
];
const BOX = record(
  "box",
  [...library("a", 1, 8000), ...library("b", 2, 1000), series("pairing", 5e5, { library: "c" })],
  SHIPPED,
);

async function viewOf(link, shipped = [BOX], own = []) {
  const estimator = new Estimator(inMemory(buildDataset(shipped)), own);
  return viewFor(arithmeticTab(estimator, await allConfigurations(estimator)), link);
}
const tableOf = (view) => rankingTable(view, view.ranking.rows);
const names = (rows) => rows.map(({ entrant }) => entrant.name);

test("the overall score is a geometric mean, and a row that lacks an operation says so", async () => {
  const view = await viewOf({});
  expect(view.headline).toBe(
    "Over MSM in G1 and pairing at size 2^20, b is fastest, 2 times as fast as a.",
  );
  expect(tableOf(view).rows.map(([name, , ...cells]) => [name, ...cells])).toEqual([
    ["b", "1×", "1.05 s (1×)", "2.00 ms (4×)", "100 bits"],
    ["a", "2×", "8.39 s (8×)", "1.00 ms (2×)", "100 bits"],
    ["c", "–", "–", "500 µs (1×)", "100 bits"],
  ]);
  expect(tableOf(view).data.find(({ entrant }) => entrant === "c")).toMatchObject({
    value: undefined,
    basis: "lacks MSM in G1",
  });
});

test("ticks of operations and of rows recompute the ranking and the ratios", async () => {
  expect((await viewOf({ count: "pairing" })).headline).toMatch(
    /, c is fastest, 2 times as fast as a/,
  );
  const view = await viewOf({ count: "pairing", without: "c" });
  expect(view.headline).toMatch(/, a is fastest, 2 times as fast as b/);
  expect(tableOf(view).rows.map((row) => row[3])).toEqual(["1.00 ms (1×)", "2.00 ms (2×)"]);
  expect((await viewOf({ count: "\n" })).headline).toMatch(/nothing can be ranked/);
});

test("rows sort by name and in reverse, and those without a figure stay last", async () => {
  const { ranking } = await viewOf({});
  expect(
    ["rank", "-rank", "-name"].map((order) => names(sortedRows(ranking, order)).join("")),
  ).toEqual(["bac", "abc", "cba"]);
});

test("a size near the measured ones is an estimate, and one far from them is missing", async () => {
  const upTo = (id, last) =>
    series("msm_G1", 0, {
      library: id,
      points: powers(1, last).map((size) => ({ size, time: 3000 * size })),
    });
  const box = { ...BOX, series: [...BOX.series, upTo("near", 17), upTo("far", 8)] };
  const { ranking, chart } = await viewOf({ op: "msm_G1", size: "1048576" }, [box]);
  const of = (name) => ranking.contest.entrants.find((one) => one.name === name);
  expect(of("near").cells.get("msm_G1").estimate).toBe("extrapolated");
  expect(of("far").gaps.get("msm_G1")).toBe("measured only from 2 to 256 points");
  expect(chart.data.filter(({ estimate }) => estimate).map(({ x }) => Math.log2(x))).toEqual([
    18, 19, 20,
  ]);
});

test("a formula ranks the rows, takes the size for n unless it sets that, and names its fault", async () => {
  const headline = async (f) => (await viewOf({ op: "formula", f, size: "1024" })).headline;
  expect(await headline("msm_G1(n) + 20*pairing")).toMatch(
    /with n = 2\^10, a is fastest \(≈ 28.2 ms\)/,
  );
  expect(await headline("n = 2^20; msm_G1(n) + 20*pairing")).toMatch(
    /pairing, b is fastest \(≈ 1.09 s\)/,
  );
  expect(await headline("msm_G7(n)")).toMatch(/nothing here can be priced. `msm_G7` is not/);
});

test("a weak curve's win comes with the best of the strong ones", async () => {
  const strong = { curve: "bls12_381" };
  const box = {
    ...BOX,
    series: [...BOX.series, ...library("a", 9, 1, strong), ...library("b", 3, 1, strong)],
  };
  expect((await viewOf({ op: "pairing" }, [box])).remarks[0]).toBe(
    "BN254 has 100 bits of security. At 120 bits or more, b on BLS12-381 is fastest (3.00 ms), 3 times as fast as a on BLS12-381.",
  );
});

test("a machine with only field operations is not ranked above those with an MSM", async () => {
  const machine = (id, mul, ...more) =>
    record(id, [series("mul_ff", mul, { library: "a" }), ...more], SHIPPED);
  const all = [
    machine("tiny", 1),
    machine("big", 20, ...library("a", 1, 100)),
    machine("mid", 20, ...library("a", 1, 900)),
  ];
  const { ranking } = await viewOf({ by: "machine" }, all);
  expect(ranking.rows.map(({ entrant, place }) => [entrant.name, place])).toEqual([
    ["big", 1],
    ["mid", 2],
    ["tiny", undefined],
  ]);
});

test.each([{ machine: "laptop" }, { machine: "box" }, { by: "machine", library: "a" }])(
  "an imported library stands beside the others, and names its machine, in %j",
  async (link) => {
    const view = await viewOf(
      { op: "msm_G1", ...link },
      [BOX],
      [record("laptop", library("mine", 1, 2000))],
    );
    expect(names(view.ranking.rows)).toContain("mine (yours, on laptop)");
    expect(view.ranking.rows.length).toBeGreaterThan(1);
    if (!link.by) expect(view.remarks[0]).toMatch(/from laptop, and the others from box.*hardware/);
  },
);

test("a formula, the overall score and their charts keep the caveats of their measurements", async () => {
  const box = {
    ...BOX,
    series: [...library("a", 1, 1, { note: "It is variable-time." }), ...library("b", 2, 2)],
  };
  for (const op of ["overall", "two_pairings"]) {
    const { remarks, chart } = await viewOf({ op }, [box]);
    for (const said of op === "overall" ? [chart.notes] : [remarks, chart.notes])
      expect(said.join(" "), op).toMatch(/a: .*pairing: It is variable-time/);
  }
});

test("a ranking at another size than the chosen one says so, and so does its chart", async () => {
  const box = {
    ...BOX,
    series: [
      ...BOX.series,
      series("fft", 0, { library: "a", points: [{ size: 2 ** 24, time: 1e9 }] }),
    ],
  };
  const { remarks, chart } = await viewOf({ op: "msm_G1", size: String(2 ** 24) }, [box]);
  for (const said of [remarks, chart.notes])
    expect(said[0]).toBe(
      "Too little was measured near 2^24, so this has MSM in G1 at 2^20 points.",
    );
});

test("two machines with one label keep their own figures", async () => {
  const phone = (id, pairing) => ({
    ...record(id, library("a", pairing, 1), SHIPPED),
    machine: { id, label: "Phone" },
  });
  const estimator = new Estimator(inMemory(buildDataset([phone("x", 1), phone("y", 7)])));
  const tab = arithmeticTab(estimator, await allConfigurations(estimator));
  const headline = async (link) => (await viewFor(tab, { op: "pairing", ...link })).headline;
  expect(await headline({ machine: "x" })).toContain("1.00 ms");
  expect(await headline({ machine: "y" })).toContain("7.00 ms");
  expect(await headline({ by: "machine" })).toContain("7 times as fast as Phone #2");
});

test("the chart can be a ratio to one line, a time against cores, or a browser's slowdown", async () => {
  const values = ({ chart }) => new Set(chart.data.map(({ value }) => value));
  expect(values(await viewOf({ op: "msm_G1", view: "ratio", pick: "a" }))).toEqual(
    new Set([1, 1 / 8]),
  );

  const two = series("msm_G1", (n) => 600 * n, { library: "b", threads: 2 });
  const cores = await viewOf({ op: "msm_G1", view: "cores" }, [
    { ...BOX, series: [...BOX.series, two] },
  ]);
  const line = cores.chart.data.filter((one) => one.series === "b");
  expect(
    line.filter(({ estimate }) => !estimate).map(({ x, value }) => [x, value / 2 ** 20]),
  ).toEqual([
    [1, expect.closeTo(1000)],
    [2, expect.closeTo(600)],
  ]);

  const inBrowser = (id) =>
    record(id, library("a", 3, 1), { ...SHIPPED, runtime: { kind: "browser", name: "chromium" } });
  const link = { op: "pairing", view: "browser", by: "machine", library: "a" };
  expect(values(await viewOf(link, [BOX, inBrowser("box"), inBrowser("phone")]))).toEqual(
    new Set([3]),
  );
});

test("a row whose operations ran on unequal threads gives only the most, as the most", async () => {
  const threaded = [
    series("pairing", 1e6, { library: "a", threads: 1 }),
    series("msm_G1", (n) => n, { library: "a", threads: 8 }),
    series("msm_G1", (n) => n, { library: "b", threads: 8 }),
  ];
  const { contest } = (await viewOf({}, [{ ...BOX, series: threaded }])).ranking;
  expect(contest.entrants.map(({ detail }) => /(up to )?8 threads/.exec(detail)[0])).toEqual([
    "up to 8 threads",
    "8 threads",
  ]);
});
