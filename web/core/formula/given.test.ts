import { expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { intervalWidth } from "../catalog/intervals.ts";
import { compare, variations } from "./analysis.ts";
import { parseGiven } from "./given.ts";
import { exportable } from "./method.ts";
import { estimateTable } from "./reports.ts";

const MEASURED = { source: { kind: "measured", title: "a test" } };
const BOX = record(
  "box",
  [
    ...toySeries(),
    series("fft", (n) => 3 * n * Math.log2(n), { threads: 4 }),
    series("msm_Gt", (n) => 5e5 * (n + 1), { threads: 4 }),
    series("mul_G1", 10_000, { curve: "curve25519" }),
    series("pairing", 3e6, { library: "other" }),
  ],
  MEASURED,
);
const ON = { curve: "bn254", library: "toy", machine: "box" };
const TWICE = { pairing: "2 ms", mul_G1: "100 us" };
const estimator = estimatorOf(BOX);
const estimate = (formula, given = TWICE, more = {}, by = estimator) =>
  by.estimate({ formula, given, ...ON, ...more });
const widthOf = ({ amount }) => Math.log(amount.high / amount.value);

test.each([
  ["mul_G2", 300_000, "given_two"],
  ["mul_ff", 40, "given_field"],
  ["on(mul_G1, curve = curve25519)", 20_000, "given_other_library"],
])(
  "%s doubles with both timings, and has the width that its kind earned",
  async (formula, ns, id) => {
    const answer = await estimate(formula);
    expect(answer.ns).toBeCloseTo(ns, 5);
    expect([answer.basis, widthOf(answer)]).toEqual(["scaled", expect.closeTo(intervalWidth(id))]);
  },
);

test("what was given comes back as it is, under any of its names", async () => {
  const given = { "3 * full_pairing": "1458 µs", "msm_G1(1024)": "5 ms" };
  expect(await estimate("pairing", given)).toMatchObject({ ns: 486_000, basis: "measured" });
  expect((await estimate("msm_G1(1024)", given)).ns).toBe(5e6);
  expect((await estimate("msm_G1(2048)", given)).ns).toBeCloseTo((5e6 * 3048) / 2024);
});

test("an operation follows the timing that is most like it", async () => {
  const given = { pairing: "4 ms", mul_G1: "50 us" };
  expect((await estimate("add_G1", given)).ns).toBeCloseTo(500 * 4 ** 0.1);
  expect((await estimate("mul_G2", given)).ns).toBeCloseTo(300_000);
});

test("the machine that is most like the user's counts most, unless nobody has checked it", async () => {
  const twin = [series("pairing", 2e6), series("mul_G1", 1e5), series("invert", 9000)];
  const priced = async (source) =>
    (await estimate("invert", TWICE, {}, estimatorOf(BOX, record("twin", twin, { source })))).ns;
  expect(await priced(MEASURED.source)).toBeCloseTo(9000, -2);
  expect(await priced({ kind: "submitted", title: "a visitor" })).toBeCloseTo(4000);
});

test("threaded work has a wide interval and a note, until its cores are known", async () => {
  const [unknown, single, timed] = [
    await estimate("fft(1024)"),
    await estimate("fft(1024)", TWICE, { threads: 1 }),
    await estimate("fft(1024)", { ...TWICE, "fft(4096)": "1 ms" }),
  ];
  const kindsOf = ({ notes }) => notes.map(({ kind }) => kind);
  expect([unknown, single, timed].map(kindsOf)).toEqual([["given", "cores"], ["given"], ["given"]]);
  expect(kindsOf(await estimate("msm_Gt(2)"))).toEqual(["given"]);
  expect(widthOf(unknown)).toBeGreaterThan(intervalWidth("given_threaded"));
  expect(Math.max(widthOf(single), widthOf(timed))).toBeLessThan(widthOf(unknown) / 2);
});

test("in a comparison, the timings stay those of their own library", async () => {
  const query = { formula: "pairing", given: TWICE, ...ON };
  const { ranked } = await compare(estimator, query, variations(estimator, ON, ["library"]));
  expect(ranked.map(({ ns }) => Math.round(ns))).toEqual([2e6, 6e6]);
});

test("the caption and the sentence of method have the timings", async () => {
  const query = { formula: "mul_G2", given: { pairing: "2 ms" }, ...ON };
  const table = estimateTable(estimator.index, query, await estimator.estimate(query));
  expect(table.caption).toContain("box, scaled to pairing = 2 ms)");
  expect(exportable(estimator.index, query, table).method()).toContain("timings of pairing = 2 ms");
});

test.each([
  [{ pairing: "486" }, /timing of pairing: Give a time above 0 with its unit/],
  [{ pairing: "486 s" }, /Check its unit/],
  [{ paring: "1 ms" }, /Did you mean `pairing`/],
  [{ "pairing + mul_G1": "1 ms" }, /the time of one operation/],
  [{ "pairing + 1 ms": "2 ms" }, /the time of one operation/],
  [{ pairing: "1 ms", full_pairing: "2 ms" }, /given twice/],
  [{ hash_to_G2: "1 ms" }, /hash_to_G2 was not measured/],
])("%j is refused", async (given, message) => {
  expect((await estimate("mul_G2", given)).error.message).toMatch(message);
});

test("timings are read from text", () => {
  expect(parseGiven([" pairing=486 us; ;msm_G1_small(64, bits = 8) = 1 ms"])).toEqual({
    pairing: "486 us",
    "msm_G1_small(64, bits = 8)": "1 ms",
  });
  expect(() => parseGiven(["pairing 486 us"])).toThrow(/not a timing/);
  expect(() => parseGiven(["pairing = 1 ms", "pairing = 2 ms"])).toThrow(/twice/);
});
