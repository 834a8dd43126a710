import fc from "fast-check";
import { expect, test } from "vitest";
import { fileOf, record, series } from "../../../test-support/fixtures.ts";
import { WRITERS } from "../../../test-support/logs.ts";
import { JSON_FORMATS, LINE_FORMATS } from "../logs/formats/index.ts";
import { mapEntries } from "../logs/mapping.ts";
import { readLog } from "../logs/read.ts";
import { toRecord } from "../logs/record.ts";
import { parseRule } from "../logs/rules.ts";
import { diff } from "./diff.ts";
import { sideOfLog, sideOfRecords } from "./measured.ts";
import { reportOf } from "./report.ts";

const DETAILS = { machine: "box", curve: "bn254", library: "toy" };

/** A log's side as the command makes it, and as the page does from the record that it keeps. */
async function sidesOf(text, rules = [], path = "log.txt") {
  const log = await readLog([fileOf(text, path)]);
  const mapped = mapEntries(log.entries, rules.map(parseRule));
  const { record } = toRecord(log, mapped, DETAILS);
  return { log, command: sideOfLog(mapped, DETAILS), page: sideOfRecords([record], "") };
}

const criterion = (times, margin = 0.01) =>
  Object.entries(times)
    .map(([name, ms]) => {
      const [low, high] = [1 - margin, 1 + margin].map((factor) => (ms * factor).toFixed(4));
      return `${name}  time:   [${low} ms ${ms.toFixed(4)} ms ${high} ms]\n`;
    })
    .join("");

const NAME = "BenchmarkCommit";
const one = (write) => (ns) => write([{ name: NAME, ns }]);
const ONE_BENCHMARK = {
  ...Object.fromEntries(Object.entries(WRITERS).map(([format, write]) => [format, one(write)])),
  "criterion-estimates": (ns) =>
    JSON.stringify({ mean: { point_estimate: ns }, std_dev: { point_estimate: ns / 8 } }),
  zkalc: (ns) => JSON.stringify({ msm_G1: { range: [4096], results: [ns], stddev: [ns / 20] } }),
  "gnu-time": (ns) =>
    `Command being timed: "commit"\nElapsed (wall clock) time (h:mm:ss or m:ss): 0:${(ns / 1e6).toFixed(2).padStart(5, "0")}\nExit status: 0\n`,
  "shell-time": (ns) => `real\t0m${(ns / 1e6).toFixed(3)}s\nuser\t0m0.000s\nsys\t0m0.000s\n`,
  "zk-harness": (ns) =>
    [
      "framework,backend,curve,circuit,input,operation,time(ns)",
      ...[0.9, 1, 1.2].map(
        (f) => `gnark,groth16,bn254,sha2,sha2/input_5,prove,${Math.round(ns * f)}`,
      ),
    ].join("\n"),
};

test("every log format is compared below", () => {
  const formats = [...LINE_FORMATS, ...JSON_FORMATS].map(({ name }) => name);
  expect(Object.keys(ONE_BENCHMARK)).toEqual(expect.arrayContaining(formats));
});

test.each(Object.entries(ONE_BENCHMARK))(
  "the page and the command agree on two logs of %s",
  async (format, write) => {
    const old = await sidesOf(write(1e7), ["*=msm_G1(4096)"]);
    expect(old.log.format).toBe(format);
    for (const ns of [0.6e7, 1.03e7, 1.045e7, 1.1e7, 2e7]) {
      const now = await sidesOf(write(ns), ["*=msm_G1(4096)"]);
      const [command, page] = await Promise.all(
        ["command", "page"].map(async (way) =>
          (await diff(old[way], now[way], { formulas: [] })).rows.map(
            ({ change, noise, verdict, is_noise_assumed }) => [
              change,
              noise,
              verdict,
              is_noise_assumed,
            ],
          ),
        ),
      );
      expect(page).toEqual(command);
    }
  },
);

test.each([
  [0.002, 10.45, "slower"],
  [0.15, 11, "noise"],
])("a record with a margin of %d calls 10 ms against %d ms %s", async (margin, ms, verdict) => {
  const [old, now] = await Promise.all(
    [10, ms].map((time) => sidesOf(criterion({ "msm_G1/4096": time }, margin))),
  );
  expect((await diff(old.page, now.page, {})).rows).toMatchObject([{ verdict }]);
});

const OLD = { "msm_G1/4096": 10, "msm_G1/16384": 35, "fft/4096": 1 };
const compared = async (now, formulas) =>
  diff((await sidesOf(criterion(OLD))).command, (await sidesOf(criterion(now))).command, {
    formulas,
  });

test("a size beyond the measured ones changes as the nearest of them does", async () => {
  const formulas = ["msm_G1(2^20)", "msm_G1(100)", "msm_G1(4096)"];
  const changes = async (now) =>
    (await compared({ ...OLD, ...now }, formulas)).formulas.map(({ change }) => change);
  const close = (...all) => all.map((change) => expect.closeTo(change, 5));
  expect(await changes({ "msm_G1/4096": 15 })).toEqual(close(0, 0.5, 0.5));
  expect(await changes({ "msm_G1/16384": 28 })).toEqual(close(-0.2, 0, 0));
  const { headline } = reportOf(await compared({ ...OLD, "msm_G1/4096": 15 }));
  expect(headline).toContain("50% slower. In all, plonk_prove(2^20) is within the noise.");
});

test("a formula that subtracts a slower benchmark is not called faster", async () => {
  const found = await compared({ ...OLD, "msm_G1/4096": 20 }, ["msm_G1(16384) - msm_G1(4096)"]);
  expect([found.formulas, found.notes]).toEqual([[], [expect.stringContaining("subtracts")]]);
});

test("a headline names missing benchmarks first, and never says that nothing changed", async () => {
  for (const ms of [10, 20]) {
    const { headline } = reportOf(await compared({ "msm_G1/4096": ms }));
    expect(headline).toMatch(/^The new run lacks 2 of the old one's 3 benchmarks\./);
    expect(headline).not.toContain("Nothing changed");
  }
});

const SIZES = [8, 10, 11, 14].map((exponent) => 2 ** exponent);
const OPERATIONS = ["msm_G1", "msm_G2", "fft"];
const factors = (least, most) =>
  fc.array(fc.oneof(fc.constant(1), fc.double({ min: least, max: most, noNaN: true })), {
    minLength: SIZES.length * OPERATIONS.length,
    maxLength: SIZES.length * OPERATIONS.length,
  });
const sideWith = (...lists) => {
  const all = OPERATIONS.map((operation, i) => {
    const points = SIZES.map((size, k) => ({
      size,
      time: lists.reduce((time, list) => time * list[i * SIZES.length + k], 1000 * size),
    }));
    return series(operation, 0, { points });
  });
  return sideOfRecords([record("box", all)], "");
};
const formula = fc
  .tuple(
    fc.constantFrom(
      "msm_G1(N)",
      "3*msm_G2(N) + fft(4N)",
      "max(msm_G1(N), fft(N))",
      "min(msm_G1(N), msm_G2(N/2))",
    ),
    fc.oneof(fc.integer({ min: 1, max: 20_000 }), fc.integer({ min: 1, max: 2 ** 22 })),
  )
  .map(([text, size]) => text.replaceAll("N", `(${2 * size})`).replace("4(", "4*("));

test.each([
  ["no benchmark gets faster", 1, 3, (change) => change > -1e-6, ["slower", "noise"]],
  ["no benchmark gets slower", 0.3, 1, (change) => change < 1e-6, ["faster", "noise"]],
  ["all stay within the noise", 0.95, 1.05, (change) => Math.abs(change) < 0.051, ["noise"]],
  ["a run is compared with itself", 1, 1, (change) => change === 0, ["noise"]],
])("a formula follows its benchmarks when %s", (_, least, most, isRight, verdicts) =>
  fc.assert(
    fc.asyncProperty(factors(0.5, 2), factors(least, most), formula, async (old, by, text) => {
      const { rows, formulas } = await diff(sideWith(old), sideWith(old, by), { formulas: [text] });
      expect(formulas[0].change).toSatisfy(isRight);
      for (const { verdict } of [...rows, ...formulas]) expect(verdicts).toContain(verdict);
    }),
    { numRuns: 25 },
  ),
);
