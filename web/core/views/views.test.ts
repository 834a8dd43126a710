import { expect, test } from "vitest";
import { browserRun, estimatorOf, record, series } from "../../../test-support/fixtures.ts";
import { parseNumber } from "../base/numbers.ts";
import { allDevices, devicesIn, standings } from "../dataset/devices.ts";
import {
  againstBaseline,
  allEntries,
  browserSlowdown,
  named,
  ranking,
  timeChart,
} from "./arithmetic.ts";
import { METRICS, paretoChart, proverChart, runNames } from "./provers.ts";
import { verdict } from "./verdict.ts";

const library = (id, add, mul, perPoint) => [
  series("add_ff", add, { library: id }),
  series("mul_ff", mul, { library: id }),
  series("fft", (n) => perPoint * n, { library: id }),
];
const values = ({ data }) => data.map(({ series, value }) => [series, Number(value.toFixed(6))]);

async function entriesOf(...records) {
  const estimator = estimatorOf(...records);
  return [estimator.index, await allEntries(estimator)];
}

test("a ranking is the geometric mean over what is shared, and names what it leaves out", async () => {
  const lone = series("pairing", 9, { library: "c" });
  const [index, entries] = await entriesOf(
    record("box", [...library("a", 1, 10, 8), ...library("b", 2, 40, 1), lone]),
  );
  const chart = ranking(index, "", entries);
  expect(values(chart)).toEqual([
    ["a", 2],
    ["b", 2],
  ]);
  expect(chart.notes.join()).toMatch(/fft\(2\^20\).*Left out.*: c\./);
});

test("ratios are taken size by size, and the verdict at the largest shared size", async () => {
  const [index, entries] = await entriesOf(
    record("box", [...library("a", 1, 1, 8), ...library("b", 1, 1, 2)]),
  );
  const chart = timeChart(
    index,
    "",
    named(
      index,
      entries.filter(({ series }) => series.operation === "fft"),
    ),
  );
  expect(new Set(againstBaseline(chart, "b, 1 thread").data.map(({ value }) => value))).toEqual(
    new Set([4, 1]),
  );
  expect(verdict(chart)).toBe(
    "b, 1 thread is fastest at 2^20: 2.10 ms. Next is a, 1 thread, at 4× that.",
  );
});

test("a headline gives a version once", () => {
  const of = (series) => ({
    unit: "time",
    data: [{ series, value: 5e6, version: "0.4", date: "2023" }],
  });
  expect(verdict(of("a, box"))).toBe("a, box (0.4, 2023): 5.00 ms.");
  expect(verdict(of("a 0.4, box"))).toBe("a 0.4, box (2023): 5.00 ms.");
});

test("a browser is held only against its own hardware", async () => {
  const inBrowser = (id) =>
    record(id, [series("mul_ff", 90)], { runtime: { kind: "browser", name: "chromium" } });
  const [index, entries] = await entriesOf(
    record("box", [series("mul_ff", 30)]),
    inBrowser("box"),
    inBrowser("phone"),
  );
  expect(values(browserSlowdown(index, "", entries))).toEqual([["toy", 3]]);
});

const run = (framework, time, proof_bytes, more) => ({
  ...{
    framework,
    system: "s",
    curve: "bn254",
    circuit: "merkle/best",
    size: 8,
    size_unit: "leaves",
    proof_bytes,
  },
  phases: time ? [{ name: "prove", time, samples: [time] }] : [],
  ...more,
});
const onServer = { machine: { id: "aws_m6i.8xlarge", runtime: { kind: "native" } } };

test("the Pareto front has what nothing beats on both", () => {
  const runs = [run("a", 9, 100), run("b", 5, 200), run("c", 6, 300), run("d", 1, 400)].map(
    (one) => ({ ...one, ...onServer }),
  );
  expect(paretoChart("", runs).guide.map(({ x }) => x)).toEqual([100, 200, 400]);
});

test("a STARK competes at the power of two that its trace fills", () => {
  const runs = [
    run("a", 9e6, 1, { size: 1024 }),
    run("b", 8e6, 1, { size: 1024 }),
    run("c", 2e6, 1, { size: 1023 }),
  ];
  const chart = proverChart(
    "",
    runs.map((one) => ({ ...one, ...onServer })),
    METRICS.prove,
  );
  const tree = "Poseidon2, arity 3, α = 7";
  expect(verdict(chart)).toBe(
    `c, ${tree} is fastest at 1,023 leaves: 2.00 ms. Next is b, ${tree}, at 4× that.`,
  );
});

test("runs on several machines are never joined into one series", () => {
  const on = (id, framework) => ({ ...run(framework, 1, 1), machine: { id, label: id } });
  const seriesOf = (...runs) => runs.map(runNames(runs)).map(({ series }) => series.split(",")[0]);
  expect(seriesOf(on("x", "a"), on("y", "a"))).toEqual(["x", "y"]);
  expect(seriesOf(on("x", "a"), on("y", "a"), on("y", "b"))).toEqual(["x: a", "y: a", "y: b"]);
});

test("a proof costs its share of the hour, and is unknown without a price", () => {
  expect(METRICS.cost.read(run("a", 1800e9, 1, onServer)).value).toBeCloseTo(1.536 / 2);
  expect(METRICS.cost.read(run("a", 1, 1, { machine: { id: "box" } })).value).toBeUndefined();
});

test("a run that failed gives no figure", () => {
  const phases = [{ name: "prove", time: 5, peak_memory_bytes: 852_000 }];
  const failed = { ...run("a", 5, 1, onServer), phases, failure: "killed" };
  expect(Object.values(METRICS).flatMap(({ read }) => read(failed).value ?? [])).toEqual([]);
});

test("a device counts once, at its best, even if it was also submitted", () => {
  const proofs = (seed, ...provers) => devicesIn(browserRun(seed, { provers }));
  const provers = [run("a", 8e9, 1, { threads: 1 }), run("a", 5e9, 1, { threads: 2 })];
  const [mine, stored] = [proofs(0, ...provers), [browserRun(0, { provers })]];
  const crashed = proofs(1, run("a", 0, 1, { failure: "out of memory" }));
  const ranked = standings(allDevices([...crashed, ...crashed, ...mine], stored), "merkle/best");
  expect(ranked.map(({ ns, device }) => [device.kind, ns])).toEqual([
    ["own", 5e9],
    ["imported", undefined],
  ]);
});

test.each([
  ["1,5", 1.5],
  ["0,001", 0.001],
  ["1,000,000", 1e6],
  ["2^20", 2 ** 20],
  [" 1 000 ", 1000],
  ["$0.5", 0.5],
  ["-1"],
  ["2^9999"],
  ["x"],
  [""],
])("%j is read as %j", (text, value = undefined) => expect(parseNumber(text)).toBe(value));
