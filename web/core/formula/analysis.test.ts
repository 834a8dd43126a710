import { expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { amountOf, compare, sweepAll, sweepValues, variations } from "./analysis.ts";
import { Estimator, inMemory } from "./estimator.ts";
import { crossovers, largestWithin } from "./solve.ts";

const fast = record("fast", toySeries());
const slow = record("slow", [series("mul_ff", 80)]);
const estimator = estimatorOf(fast, slow);
const on = (formula, machine = "fast") => ({ formula, machine });
const largest = async (formula, budget) =>
  largestWithin(estimator, on(formula), "n", await amountOf(estimator, budget, on("")));

test("sweeps have their ends, and whole numbers between", () => {
  expect([sweepValues(4, 20), sweepValues(1, 100, 3), sweepValues(7, 7)]).toEqual([
    [4, 8, 16, 20],
    [1, 10, 100],
    [7],
  ]);
  expect(() => sweepValues(0, 8)).toThrow(/between 1 and/);
});

test("a sweep overrides the formula's own value, and has a gap where there is none", async () => {
  const { sweeps } = await sweepAll(estimator, [{ name: "a", query: on("n = 5\nfft(n)") }], "n", [
    8,
    2 ** 29,
  ]);
  expect(sweeps[0].amounts.map((amount) => amount?.value)).toEqual([240, undefined]);
  expect(sweeps[0].error.message).toContain("two-adicity");
});

test("a side with no value is left out by name, unless all are", async () => {
  const sides = ["fast", "slow"].map((name) => ({ name, query: on("fft(n)", name) }));
  expect((await sweepAll(estimator, sides, "n", [8])).leftOut).toEqual([
    expect.stringMatching(/^slow is left out: fft was not/),
  ]);
  await expect(sweepAll(estimator, sides, "m", [8])).rejects.toThrow("`n` is not defined");
});

test("a comparison ranks what it can price, and never prices the rest at zero", async () => {
  const among = variations(estimator, estimator.select({}), ["machine"]);
  expect((await compare(estimator, on("mul_ff"), among)).ranked.map(({ ns }) => ns)).toEqual([
    20, 80,
  ]);
  const { ranked, refused } = await compare(estimator, on("fft(8)"), among);
  expect([ranked.length, refused[0].configuration.machine]).toEqual([1, "slow"]);
});

test("a price that is given is for the chosen machine alone", async () => {
  const among = variations(estimator, estimator.select({}), ["machine"]);
  const { ranked, refused } = await compare(
    estimator,
    { ...on("cost(1 h)"), usd_per_hour: 2 },
    among,
  );
  expect(ranked.map(({ amount, configuration }) => [configuration.machine, amount.value])).toEqual([
    ["fast", 2],
  ]);
  expect(refused[0].error.message).toContain("no listed price");
});

test("a machine that lacks the memory is ranked last, however fast", async () => {
  const sized = (id, memory_bytes, all) => record(id, all, { machine: { id, memory_bytes } });
  const slower = toySeries().map((one) => ({
    ...one,
    points: one.points.map((point) => ({ ...point, time: 2 * point.time })),
  }));
  const both = estimatorOf(sized("small", 2 ** 33, toySeries()), sized("large", 2 ** 38, slower));
  const order = async (formula) =>
    (await compare(both, { formula }, variations(both, both.select({}), ["machine"]))).ranked.map(
      ({ configuration }) => configuration.machine,
    );
  expect(await order("gnark_groth16_prove(2^20)")).toEqual(["small", "large"]);
  expect(await order("gnark_groth16_prove(2^26)")).toEqual(["large", "small"]);
});

test("the largest value within a budget is exact", async () => {
  const found = await largest("n * mul_ff + 1 ns", "2 s");
  expect(found.value).toBe(99_999_999);
  expect(found.safe).toBeLessThan(found.value);
  expect((await largest("fft(n)", "10 ms")).value).toBe(2 ** 15);
  expect(await largest("n * pairing", "1 ns")).toBeUndefined();
  expect(await largest("fft(n)", "99 h")).toMatchObject({
    value: 2 ** 28,
    limit: expect.stringContaining("two-adicity"),
  });
  await expect(largest("fft(n)", "2")).rejects.toThrow(/as in 2 s/);
});

test("a crossover is the first value at which the other side is cheaper", async () => {
  const found = await crossovers(
    estimator,
    [on("n * mul_G1"), on("pairing + n * add_G1")],
    "n",
    1,
    2 ** 20,
  );
  expect(found).toMatchObject({ first: 0, changes: [{ value: 21, cheaper: 1 }] });
  expect(
    (await crossovers(estimator, [on("n*mul_ff", "slow"), on("n*mul_ff")], "n", 1, 99)).changes,
  ).toEqual([]);
});

test("thread counts and runtimes never share a series, and the newest run wins", async () => {
  const fft = (time, threads) => series("fft", () => time, { threads });
  const mixed = estimatorOf(
    record("box", [fft(100, 1), fft(60, 2)], { date: "2026-02-01" }),
    record("box", [fft(999, 1)], { date: "2026-01-01" }),
    record("box", [fft(700, 2)], { runtime: { kind: "browser", name: "firefox" } }),
  );
  const ns = async (more) =>
    (await mixed.estimate({ formula: "fft(8)", machine: "box", ...more })).ns;
  expect([await ns({}), await ns({ threads: 1 }), await ns({ machine: "box@firefox" })]).toEqual([
    60, 100, 700,
  ]);
});

test("the caller's records add to the source's, whose version changes only with its figures", async () => {
  const merged = new Estimator(inMemory(buildDataset([fast])), [slow]);
  expect([
    (await merged.estimate(on("mul_ff"))).ns,
    (await merged.estimate(on("mul_ff", "slow"))).ns,
  ]).toEqual([20, 80]);
  expect(merged.index.version).toBe(buildDataset([fast]).index.version);
  expect(merged.index.version).not.toBe(estimator.index.version);
});

test("an estimate reads only the versions that can inform it, and loses nothing by that", async () => {
  const fft = (library_version, last, bend) => {
    const whole = series("fft", (n) => n ** bend, { library_version });
    return { ...whole, points: whole.points.slice(0, last) };
  };
  const [short, long, other] = [
    record("short", [fft("1", 10, 1.1)]),
    record("long", [fft("1", 20, 1.2)], { source: { kind: "measured", title: "a test" } }),
    record("other", [fft("2", 20, 1.1)]),
  ];
  const priced = async (shipped, own, isPreloaded = false) => {
    const [source, read] = [inMemory(buildDataset(shipped)), []];
    const spied = { ...source, read: (part) => read.push(part) && source.read(part) };
    const one = new Estimator(spied, own);
    if (isPreloaded) await one.configurations("toy");
    return { ns: (await one.estimate(on("fft(2^18)", "short"))).ns, read: read.sort() };
  };
  const { ns, read } = await priced([short, long, other], [], true);
  expect(read).toEqual(["toy 1", "toy 2"]);
  expect((await priced([short])).ns).not.toBe(ns);
  expect(await priced([short, long, other])).toEqual({ ns, read: ["toy 1"] });
  expect((await priced([long, other], [short])).ns).toBe(ns);
  const mixed = {
    ...long,
    series: [series("mul_ff", 20, { library_version: "2" }), ...long.series],
  };
  expect(await priced([short, mixed, other])).toEqual({ ns, read: ["toy"] });
});
