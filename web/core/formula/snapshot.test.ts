import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inRoot } from "../../../scripts/tools/paths.ts";
import { estimatorOf, powers, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { Estimator, inMemory } from "./estimator.ts";
import { formulaFile, readFormulaFile } from "./file.ts";
import { loadRecipes } from "./recipes.ts";
import {
  fromFragment,
  openSnapshot,
  readSnapshot,
  snapshotText,
  takeSnapshot,
  toFragment,
} from "./snapshot.ts";

const MEASURED = { source: { kind: "measured", title: "a test" } };
const longer = (slowdown) => ({
  points: powers(1, 24).map((size) => ({ size, time: slowdown * (1e6 + 900 * size ** 1.02) })),
});
const recordsAt = (slowdown) => [
  record(
    "aws_m6i.8xlarge",
    [...toySeries(), series("msm_G1", (n) => slowdown * 100 * n, { curve: "curve25519" })],
    MEASURED,
  ),
  // Its MSM informs the first machine's beyond 2^20.
  record("large", [...toySeries(), series("msm_G1", 1, longer(slowdown))], MEASURED),
  record("unused", [series("mul_G1", 1, { curve: "pallas" })], MEASURED),
];
const FORMULA = `n = 2^22
  ours = 3 * msm_G1(n) + pairing
  theirs = on(msm_G1(n), curve = curve25519)
  rent = cost(ours)
  whole = groth16_prove(2^10)`;
const then = estimatorOf(...recordsAt(1));
const reopened = async (snapshot) => openSnapshot(readSnapshot(snapshotText(snapshot)));

describe("after the measurements, the recipes, the intervals and the prices have all changed", () => {
  test.each([
    ["a formula", { formula: FORMULA }],
    ["given timings", { formula: "mul_G2 + invert", given: { pairing: "0.9 ms" }, threads: 1 }],
    ["a size alone", { formula: "PoK_bytes{(x): X = x*G}" }],
  ])("a snapshot of %s gives the same digits", async (_, query) => {
    // The past differs from the present in all four.
    const { book, ...rest } = await loadRecipes();
    const older = Object.entries(book.files).map(([file, text]) => [
      file,
      text.replaceAll("msm_G2(", "2 * msm_G2(").replaceAll("scalar_bits", "(2 * scalar_bits)"),
    ]);
    const source = inMemory(buildDataset(recordsAt(1.5)));
    source.recipes = { ...rest, book: { ...book, files: Object.fromEntries(older) } };
    source.index.intervals = ["measured", "given_two"].map((id) => ({
      ...{ id, base: 0.9 },
      ...{ per_doubling: 0, points: 1 },
    }));
    source.index.prices = [{ machine: "aws_m6i.8xlarge", usd_per_hour: 9, date: "", source: "" }];
    const past = new Estimator(source);
    const [before, snapshot] = [await past.estimate(query), await takeSnapshot(past, query)];

    const { estimator, notes } = await reopened(snapshot);
    expect(await estimator.estimate(snapshot.query)).toMatchObject({
      results: before.results,
      terms: before.terms,
      dataset: before.dataset,
    });
    expect(notes).toHaveLength(1);
    const today = await then.estimate(snapshot.query);
    const costs = today.results.filter(({ name }) => name !== "n");
    for (const { name, amount } of costs)
      expect(amount, name).not.toEqual(before.results.find((one) => one.name === name).amount);
  });
});

test("it holds only the measurements and the recipes that were used", async () => {
  const { measurements, recipes } = await takeSnapshot(then, { formula: "msm_G1(2^22) + pairing" });
  expect(
    measurements.configurations.map(({ machine, series }) => [
      machine,
      series.map(({ operation }) => operation),
    ]),
  ).toEqual([
    ["aws_m6i.8xlarge", ["pairing", "msm_G1"]],
    ["large", ["msm_G1"]],
  ]);
  expect(recipes.book.files).toEqual({});
});

test("a table's snapshot has each cell, and survives a link", async () => {
  const table = { variable: "n", values: [8, 2 ** 23], names: ["a", "fft"], across: ["machine"] };
  const snapshot = await takeSnapshot(then, { formula: "a = msm_G1(n)" }, table);
  expect(snapshot.results.map(({ name, machine, at }) => `${name} ${machine} ${at}`)).toContain(
    "fft large 8388608",
  );
  const fragment = await toFragment(snapshot);
  expect(fragment).toMatch(/^[\w-]+$/);
  expect(await fromFragment(fragment)).toEqual(snapshot);
  await expect(fromFragment(fragment.slice(0, -20))).rejects.toThrow(/cut short/);
});

test("it carries its author's own measurements, as theirs", async () => {
  const own = new Estimator(then.source, [record("mine", toySeries())]);
  const snapshot = await takeSnapshot(own, { formula: "fft(64)", machine: "mine" });
  const { ns, notes } = await (await reopened(snapshot)).estimator.estimate(snapshot.query);
  expect([ns, notes[0].kind, snapshot.own.configurations[0].series.length]).toEqual([
    3840,
    "own_data",
    1,
  ]);
});

test("an edited snapshot says that its results no longer follow", async () => {
  const snapshot = await takeSnapshot(then, { formula: "pairing" });
  snapshot.measurements.configurations[0].series[0].times = [5e5];
  const [, changed] = (await reopened(snapshot)).notes;
  expect(changed.message).toMatch(/pairing is stored as 1.00 ms, and comes to 500 µs/);
});

test.each([
  ["cut short", (text) => text.slice(0, 300), /it is not JSON/],
  ["of a later format", (text) => text.replace(":1,", ":2,"), /needs a later release/],
  ["without results", (text) => text.replace('"results"', '"gone"'), /it has no results/],
  ["with a time as text", (text) => text.replace("[1000000]", '["1"]'), /damaged: invalid type/],
  [
    "with a result as text",
    (text) => text.replace('"value":1000000', '"value":"n/a"'),
    /a stored result is not a number/,
  ],
  ["too long", (text) => text + " ".repeat(5e6), /at most 5 MB/],
])("a snapshot that is %s is refused", async (_, damage, message) => {
  const text = damage(snapshotText(await takeSnapshot(then, { formula: "pairing" })));
  await expect(async () => openSnapshot(readSnapshot(text))).rejects.toThrow(message);
});

test("a stored snapshot of format 1 opens with its own results", async () => {
  const snapshot = readSnapshot(readFileSync(inRoot("test-support/release/snapshot.json"), "utf8"));
  expect(snapshot.results.length).toBeGreaterThan(10);
  expect((await openSnapshot(snapshot)).notes).toHaveLength(1);
});

describe("a .zkg file", () => {
  test("keeps what its formula is priced on", () => {
    const query = {
      formula: "# Ours\na = pairing\n#: a remark",
      ...{ curve: "bls12_381", library: "blstrs", machine: "my laptop", line: "a" },
      ...{ threads: 1, cores: 8, method: "paper", usd_per_hour: 0.5 },
      given: { pairing: "486 us", "fft(n = 64)": "2 us" },
    };
    expect(readFormulaFile(formulaFile(query))).toEqual(query);
    expect(readFormulaFile(`\n${formulaFile(query).replaceAll("\n", " \r\n")}`).given).toEqual(
      query.given,
    );
  });

  test("has its settings on any line, each once", () => {
    expect(readFormulaFile("# A paper\n#: Curve = bls12_381\nfft(8)\n#:threads: 1")).toEqual({
      formula: "# A paper\nfft(8)",
      curve: "bls12_381",
      threads: 1,
    });
    expect(() => readFormulaFile("#: curve a\n1\n#: curve b")).toThrow(/two lines "#: curve"/);
  });

  test("without such lines is its formula alone", () => {
    expect(readFormulaFile("#: a comment\nfft(8)\n")).toStrictEqual({
      formula: "#: a comment\nfft(8)",
    });
    expect(() => readFormulaFile("#: threads many\n1")).toThrow(/threads many/);
  });
});
