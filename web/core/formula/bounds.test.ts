// A lower bound is shown as one, wherever it goes.
import { expect, test } from "vitest";
import { estimatorOf, record, toySeries } from "../../../test-support/fixtures.ts";
import { notesOf } from "../chart/notes.ts";
import { compare, variations } from "./analysis.ts";
import { sweepPlot } from "./plot.ts";
import { comparisonTable } from "./reports.ts";
import { crossovers, largestWithin } from "./solve.ts";

const estimator = estimatorOf(
  record("cpu", toySeries()),
  record("gpu", toySeries({ library: "icicle-cuda" })),
);
const onGpu = (formula) => ({ formula, machine: "gpu", usd_per_hour: 0.5 });

test.each([
  ["cost(groth16_prove(2e6))*1e6", "at_least"],
  ["groth16_prove(2^10)", "at_least"],
  ["cost(msm_G1(2^10))", "at_least"],
  ["msm_G1(2^10)", "measured"],
  ["groth16_proof_bytes()", "measured"],
])("on a GPU, %s is %s", async (formula, basis) => {
  const { amount, notes } = await estimator.estimate(onGpu(formula));
  expect(amount.basis).toBe(basis);
  expect(notes.some(({ kind }) => kind === "lower_bound")).toBe(basis === "at_least");
});

test("no size is safely within a budget, and no side is surely cheaper", async () => {
  const query = onGpu("groth16_prove(n)");
  const largest = await largestWithin(estimator, query, "n", { unit: "time", value: 1e9 });
  expect([largest.amount.basis, largest.safe]).toEqual(["at_least", undefined]);
  const { uncertain } = await crossovers(estimator, [query, onGpu("n * 1 h")], "n", 4, 8);
  expect(uncertain).toEqual([4, 8]);
});

test("nothing is a multiple of a lower bound, and a chart names its bounds", async () => {
  const query = { formula: "groth16_prove(2^10)" };
  const all = variations(estimator, {}, ["curve", "library", "machine"]);
  const { rows } = comparisonTable(estimator.index, query, await compare(estimator, query, all));
  expect(rows.map((row) => [row[1].startsWith("≥"), row[4]])).toEqual([
    [true, ""],
    [false, ""],
  ]);
  const sweep = await estimator.sweep(onGpu("groth16_prove(n)"), "n", [8, 16]);
  expect(notesOf(sweepPlot("Proving", "n", [8, 16], [{ name: "GPU", ...sweep }]))).toContain(
    "These are lower bounds: GPU.",
  );
});
