// Searches against brute force, on series that fall and formulas that pad.
import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { crossingsByBruteForce, everyValue } from "../../../test-support/brute-force.ts";
import { estimatorOf } from "../../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { crossovers, largestWithin } from "./solve.ts";

const LAST = 9000;
const own = estimatorOf(...(await readSources(undefined)).records);
const on = (formula) => ({
  formula,
  curve: "bn254",
  library: "arkworks",
  machine: "amd_epyc_genoa_2_vcpu",
});

test.each(["msm_G1(n)", "fft(n) + msm_G2(n + 3)", "plonk_prove(n)", "groth16_prove(n, 2)"])(
  "the largest n for %s is that of brute force",
  async (formula) => {
    const costs = await everyValue(own, on(formula), LAST);
    // Just under and over each step and each fall, and a few budgets between.
    const edges = range(1, LAST / 3).filter(
      (i) => costs[i] < costs[i - 1] || costs[i] > 1.2 * costs[i - 1],
    );
    expect(edges.length).toBeGreaterThan(1);
    for (const i of [...edges.slice(-6), 100, 777, 2500]) {
      const budget = { unit: "time", value: costs[i] };
      const expected = costs.findLastIndex((cost) => cost <= budget.value) + 1;
      expect((await largestWithin(own, on(formula), "n", budget)).value, `at ${i + 1}`).toBe(
        expected,
      );
    }
  },
);

test.each([
  ["plonk_prove(n)", "groth16_prove(2n)"],
  ["fft(n + 2)", "1.5 * fft(n)"],
  ["msm_G1(n)", "msm_G1(n + 1)"],
])("%s and %s cross where brute force says", async (left, right) => {
  const sides = [on(left), on(right)];
  const expected = await crossingsByBruteForce(own, sides, LAST);
  expect(expected.changes.length).toBeGreaterThan(1);
  expect(await crossovers(own, sides, "n", 1, LAST)).toMatchObject(expected);
});

test.each([3000, LAST])(
  "a rounded size crosses back and forth, in a range up to %d",
  async (last) => {
    const machine = "intel_xeon_family_6_model_167_2_vcpu";
    const sides = ["msm_G1(ceil(n/3))*3", "n*mul_G1/8"].map((formula) => ({
      ...on(formula),
      library: "gnark_crypto",
      machine,
    }));
    const expected = await crossingsByBruteForce(own, sides, last);
    expect(expected.changes.map(({ value }) => value)).toEqual(expect.arrayContaining([796, 797]));
    expect(await crossovers(own, sides, "n", 1, last)).toMatchObject(expected);
  },
);

describe.skipIf(!HAS_SHARED)(needsShared("on upstream's arkworks"), async () => {
  const estimator = HAS_SHARED && estimatorOf(...(await readSources(`${SHARED}/upstream`)).records);
  const query = (formula) => ({
    formula,
    library: "arkworks",
    curve: "bn254",
    machine: "aws_m6i.8xlarge",
  });

  test("a time that falls says so, and a budget reaches past the fall", async () => {
    const { ns, notes } = await estimator.estimate(query("msm_G1(2^20 + 1)"));
    expect(notes.map(({ kind }) => kind)).toContain("falls");
    const { value } = await largestWithin(estimator, query("msm_G1(n)"), "n", {
      unit: "time",
      value: 1.01 * ns,
    });
    expect(value).toBeGreaterThan(2 ** 20);
  });

  test("PLONK is seen to win at 8,000", async () => {
    const { first, changes } = await crossovers(
      estimator,
      [query("plonk_prove(n)"), query("groth16_prove(2n)")],
      "n",
      1,
      2 ** 24,
    );
    expect(changes.findLast(({ value }) => value <= 8000)?.cheaper ?? first).toBe(0);
  });
});
