import { describe, expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { printColour } from "../chart/palette.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { compare, sizesOf, variations } from "./analysis.ts";
import { Estimator, inMemory } from "./estimator.ts";
import { priceLines } from "./lines.ts";
import { exportable } from "./method.ts";
import { comparisonTable, estimateTable } from "./reports.ts";
import { schemesPlots, schemesTable } from "./schemes.ts";

const EDWARDS = { curve: "curve25519", library: "quick", library_version: "2.0" };
const RECORDS = [
  record("alone", toySeries()),
  record("box", [
    ...toySeries(),
    series("msm_G1", (n) => 2e5 + 600 * n, { threads: 4 }),
    series("msm_G1", (n) => 100 * n, EDWARDS),
    series("mul_G1", 10_000, EDWARDS),
    series("mul_G1", 80_000, { curve: "bls12_381" }),
    series("mul_G1", 70_000, { curve: "bls12_381", library: "other" }),
    series("hash_to_G1", 30_000, { curve: "bls12_381", library: "other" }),
    series("mul_G1", 40_000, { library: "other" }),
    series("pairing", 2e6, { library: "other" }),
  ]),
  record("aws_m6i.8xlarge", [series("mul_G1", 25_000)]),
];
const estimator = estimatorOf(...RECORDS);
const { index } = estimator;
const BOX = { curve: "bn254", library: "toy", machine: "box" };
const estimate = (formula, more = {}) => estimator.estimate({ formula, ...BOX, ...more });

describe("on", () => {
  test.each([
    ["on(mul_G1, curve = curve25519)", 10_000],
    ["on(mul_G1, curve = bls12-381)", 80_000],
    ['ON(mul_G1, Curve: "BLS12-381", library = other) # a comment', 70_000],
    ["on(mul_G1,\n  machine = aws_m6i.8xlarge\n)", 25_000],
    ["on(msm_G1(1024), threads = 1)", 2_024_000],
    ["mul_G1 + on(mul_G1, curve = ed25519) + mul_G1", 110_000],
    // The library around it lacks the hash, so another one prices the whole part.
    ["on(hash_to_G1 + mul_G1, curve = bls12_381)", 100_000],
    ["on(on(mul_G1, library = other), curve = bls12_381)", 70_000],
    ["a = 2 * mul_G1; b = a + mul_G1; on(b, curve = curve25519) + a", 130_000],
    ["k = 2; a = k * mul_G1; k = 5; on(a, curve = curve25519)", 20_000],
    ["f(n) = n * mul_G1; a = f(1); f(n) = 0; on(a, curve = curve25519)", 10_000],
    ["a = mul_G1; a = on(a, curve = curve25519); on(a, curve = bls12_381)", 10_000],
    ["width = base_bits; on(width, curve = bls12_381)", 381],
    ["sum(i, 1, 1000, on(mul_G1, curve = curve25519))", 1e7],
    ["kzg_commit(1024) + on(kzg_commit(1024), curve = curve25519)", 814_400 + 102_400],
    ["on(x) = 3 * x; on(2)", 6],
  ])("%j is %d", async (formula, value) => {
    expect(await estimate(formula)).toMatchObject({ amount: { value } });
  });

  test.each([
    ["on(mul_G1, curve = bls12-831)", /no curve `bls12-831`. Did you mean bls12_381/],
    ["on(mul_G1, curve25519)", /name what is to change/],
    ["on(mul_G1, curv = 1)", /no argument `curv`/],
    ["on(mul_G1, library = quick)", /no measurements of bn254 \/ quick/],
    ["on(pairing, curve = curve25519)", /pairing was not measured on curve25519 \/ quick/],
    ["on(mul_G1, threads = 0.5)", /`threads` is a whole number/],
    ["f(t) = on(t, curve = curve25519); f(mul_G1)", /`t` was priced before it reached on/],
    ["cost(on(mul_G1, machine = aws_m6i.8xlarge))", /Put cost\(…\) inside on/],
    ["sum(t, 1, 40, on(mul_G1, threads = t))", /limit of 32 configurations/],
  ])("%j is refused", async (formula, message) => {
    expect((await estimate(formula)).error.message).toMatch(message);
  });

  test("never leaves the formula's machine by itself", async () => {
    const formula = "ours = mul_G1; on(ours, curve = curve25519)";
    expect((await estimate(formula, { machine: "alone" })).error.message).toMatch(
      /alone has no measurements of curve25519.*quick \/ box/,
    );
    const { configuration, results } = await estimator.estimate({ formula, library: "toy" });
    expect([configuration.machine, results[1].on[0].machine]).toEqual(["box", "box"]);
  });

  test("moves an open formula to the machine that has a moved part's operation", async () => {
    const few = record("aws_m6i.8xlarge", [
      series("mul_G1", 1),
      series("mul_G1", 1, { curve: "bls12_381", library: "other" }),
    ]);
    const formula = "mul_G1 + on(hash_to_G1, curve = bls12_381, library = other)";
    const answer = await estimatorOf(few, RECORDS[1]).estimate({
      formula,
      curve: "bn254",
      library: "toy",
    });
    expect(answer).toMatchObject({ ns: 80_000, configuration: { machine: "box" } });
  });

  test("does not cancel the errors of two curves' measurements", async () => {
    const { amount } = await estimate("mul_G1 / on(mul_G1, curve = curve25519)");
    expect([amount.value, amount.high > 5.2]).toEqual([5, true]);
    expect((await estimate("mul_G1 / on(mul_G1, curve = bn254)")).amount.high).toBe(1);
  });

  test("reaches the caller's own machine, and says so", async () => {
    const own = new Estimator(inMemory(buildDataset(RECORDS)), [
      record("mine", [series("mul_G1", 7000)]),
    ]);
    const formula = "mul_G1 + on(mul_G1, machine = mine)";
    const { ns, notes } = await own.estimate({ formula, ...BOX });
    expect([ns, notes.at(-1).kind]).toEqual([57_000, "own_data"]);
  });
});

describe("a query's line", () => {
  const FORMULA = "n = 8\nsign = n * mul_G1\nbroken = hash_to_G2\nfft(n)\nsize = 48 B";

  test.each([
    ["sign", 400_000, ["n", "sign"]],
    ["fft(n)", 240, ["n", "fft(n)"]],
    ["2 * sign", 800_000, ["n", "sign", "2 * sign"]],
  ])("%s is priced without the lines that it does not need", async (line, ns, names) => {
    const answer = await estimate(FORMULA, { line });
    expect([answer.ns, answer.line, answer.results.map(({ name }) => name)]).toEqual([
      ns,
      line,
      names,
    ]);
  });

  test("is priced where the whole formula is", async () => {
    const formula = "a = mul_G1; b = pairing";
    const [whole, alone] = [{}, { line: "a" }].map((more) =>
      estimator.estimate({ formula, library: "toy", ...more }),
    );
    expect((await alone).amount).toEqual((await whole).results[0].amount);
  });

  test("keeps the formula's checks, and lines that a function reads later", async () => {
    const checked = 'a = mul_G1; n = 3; require(n > 5, "Too small.")';
    expect((await estimate(checked, { line: "a" })).error.message).toBe("Too small.");
    expect((await estimate("f(m) = m * k; k = 4; a = f(2); 1", { line: "a" })).amount.value).toBe(
      8,
    );
  });

  test("needs a variable that is named like a unit only if that replaces the unit", async () => {
    const sizeWith = async (first) =>
      (await estimate(`${first}; size = 48 B`, { line: "size" })).amount;
    expect(await sizeWith("b = hash_to_G2")).toMatchObject({ unit: "bytes", value: 48 });
    expect(await sizeWith("B = 2")).toMatchObject({ unit: "count", value: 96 });
  });

  test("can be swept although only another line has the variable", async () => {
    const sweep = await estimator.sweep({ formula: FORMULA, ...BOX, line: "size" }, "n", [4, 8]);
    expect(sweep.amounts.map(({ value }) => value)).toEqual([48, 48]);
  });

  test("has its place in the text, as JavaScript counts", async () => {
    const formula = "# 𝔾\nλ = mul_G1";
    const [{ span }] = (await estimate(formula)).results;
    expect(formula.slice(span.start, span.end)).toBe("λ = mul_G1");
  });
});

describe("tables", () => {
  const PAPER = `bits = 32
    Ours_prove = msm_G1(n); Ours_verify = bits * mul_G1
    Old_prove = on(msm_G1(bits * n), curve = curve25519); Old_verify = on(mul_G1, curve = curve25519)`;
  const NAMES = ["Ours_prove", "Ours_verify", "Old_prove", "Old_verify"];

  async function tableOf(formula, names, values, across = []) {
    const query = { formula, ...BOX };
    const lines = { names, variable: "n", values };
    const priced = await priceLines(estimator, query, variations(estimator, BOX, across), lines);
    return { query, priced, table: schemesTable(index, query, priced, true) };
  }

  test("say where each line is priced, in headings, data, plots and the method", async () => {
    const { query, priced, table } = await tableOf(PAPER, NAMES, [64]);
    expect(table.columns.map(({ heading }) => heading).slice(2)).toEqual([
      "Ours",
      "Old (Curve25519, quick)",
    ]);
    expect(table.caption).toMatch(
      /^Estimates of Ours and Old; bits = 32 \(BN254, toy, box, except/,
    );
    expect(table.data[2]).toMatchObject({ ...EDWARDS, name: "Old_prove", value: 204_800 });
    const [plot, other] = schemesPlots(index, query, priced, true);
    expect([plot.data[2].series, plot.data[2].about.curve, other]).toEqual([
      "Old prove (Curve25519, quick)",
      "curve25519",
      undefined,
    ]);
    expect(exportable(index, query, table).method()).toContain(
      "toy on BN254 with up to 4 threads and quick 2.0 on Curve25519 with 1 thread, run on box",
    );
  });

  test("say so where their lines run on different threads", async () => {
    const { query, table } = await tableOf(PAPER, NAMES, [64]);
    const said = expect.stringMatching(/same number of threads: toy on 4, quick on 1/);
    const warningsWith = async (threads) =>
      (await estimator.estimate({ ...query, threads, set: { n: "64" } })).warnings;
    expect([table.notes, await warningsWith(), await warningsWith(1)]).toEqual([
      [said],
      [said],
      [],
    ]);
  });

  test("give each line of a plot a colour of its own", async () => {
    const names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    const lines = names.map(
      (name, i) => `${name} = on(msm_G1(n), curve = ${i < 4 ? "bn254" : "curve25519"})`,
    );
    const { query, priced } = await tableOf(lines.join(";"), names, [64]);
    const [{ data }] = schemesPlots(index, query, priced, true);
    expect(new Set(data.map(({ colour }) => printColour(colour))).size).toBe(8);
  });

  test("name no curve that nothing was priced on", async () => {
    const query = { formula: "on(mul_G1, curve = curve25519)", ...BOX };
    const table = estimateTable(index, query, await estimator.estimate(query));
    expect(table.caption + exportable(index, query, table).method()).not.toContain("BN254");
  });

  test("across libraries, mark the best library of each line", async () => {
    const lines = "sign = mul_G1; verify = pairing";
    const { table } = await tableOf(lines, ["sign", "verify"], undefined, ["library"]);
    expect(table.rows.map((row, i) => [row[0], table.best[i]])).toEqual([
      ["other", [1]],
      ["toy", [2]],
    ]);
  });

  test("mark nothing among the figures of one scheme", async () => {
    const lines = "bls_sign = mul_G1; bls_verify = n * pairing";
    expect((await tableOf(lines, ["bls_sign", "bls_verify"], [2])).table.best).toEqual([[]]);
  });

  test("have one note for many configurations that are left out", async () => {
    const across = ["curve", "library", "machine"];
    const { table, priced } = await tableOf("a = pairing", ["a"], undefined, across);
    expect(priced.leftOut).toHaveLength(4);
    expect(table.notes).toEqual([expect.stringMatching(/^4 configurations cannot price this/)]);
  });

  test("keep a long formula out of the caption", async () => {
    const query = { formula: PAPER, ...BOX, set: { n: "64" } };
    const { caption } = estimateTable(index, query, await estimator.estimate(query));
    expect(caption).toMatch(/^Estimates of 4 lines; bits = 32; n = 64 \(/);
  });

  test("rank with threads and security", async () => {
    const query = { formula: "msm_G1(1024)", ...BOX };
    const all = variations(estimator, BOX, ["library"]);
    const { rows } = comparisonTable(index, query, await compare(estimator, query, all));
    expect(rows.map((row) => row.slice(-2))).toEqual([["4", "100 bits"]]);
  });
});

test("a note says where fewer threads were faster", async () => {
  const slow = series("msm_G2", (n) => 5e6 + 1000 * n, { threads: 2 });
  const noisy = estimatorOf(record("box", [...toySeries(), slow]));
  const notesAt = async (n) => (await noisy.estimate({ formula: `msm_G2(${n})` })).notes;
  expect(await notesAt(64)).toEqual([
    { kind: "fewer_threads", message: expect.stringMatching(/^msm_G2\(64\) took 37% less time/) },
  ]);
  expect(await notesAt(4096)).toEqual([]);
});

test("k and M after a number are factors, unless the formula defines them", async () => {
  const values = ["40M", "1.5k", "k = 3; 2k"].map(
    async (one) => (await estimate(one)).amount.value,
  );
  expect(await Promise.all(values)).toEqual([4e7, 1500, 6]);
  expect((await estimate("64k")).warnings).toEqual(["`k` after a number is read as a thousand."]);
});

test("a refusal names the obstacle that no other curve would remove", async () => {
  const { error } = await estimator.estimate({ formula: "cost(hash_to_G1)" });
  expect(error.message).toMatch(/^box has no listed price/);
});

test("a list of sizes is sorted, and a number with commas is refused", async () => {
  const sizes = (text) => sizesOf(estimator, text, { formula: "", ...BOX });
  expect(await sizes("2^11 - 1,63, 255,63")).toEqual([63, 255, 2047]);
  for (const text of ["65,000", "63,", "0", "2 ms"]) await expect(sizes(text)).rejects.toThrow();
});

test("a formula that one machine can only bound goes to a machine that can price it", async () => {
  const formula =
    'f() = { warn(if is_measured(invert) then 0 > 1 else 1 > 0, "Lacking.", lower_bound); mul_G1 }; f()';
  const two = estimatorOf(RECORDS[2], RECORDS[0]);
  expect(await two.estimate({ formula })).toMatchObject({ ns: 50_000, basis: "measured" });
  expect((await two.estimate({ formula, machine: "m6i.8xlarge" })).basis).toBe("at_least");
});
