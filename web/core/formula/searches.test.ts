// Crossovers and the notes on falling times, against brute force on made-up series.
import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { crossingsByBruteForce } from "../../../test-support/brute-force.ts";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { crossovers } from "./solve.ts";

const toy = estimatorOf(record("box", toySeries()));
/** More values than a search would try one by one. */
const LAST = 5000;

test("a crossover has the changes that brute force finds", async () => {
  const [divisor, at] = [fc.integer({ min: 2, max: 40 }), fc.integer({ min: 100, max: 4500 })];
  // Each pair meets near n = k, with a rounding, a kink or a curve there.
  const pairs = fc
    .tuple(divisor, at)
    .chain(([d, k]) =>
      fc.constantFrom(
        [`${d} * msm_G1(ceil(n/${d}))`, `n * ${d} * msm_G1(${k / d}) / ${k}`],
        [`${d} * floor(n/${d}) * mul_ff + ${k} * add_ff`, `n * (mul_ff + add_ff)`],
        [`msm_G1(n/${d})`, `n * msm_G1(${k / d}) / ${k}`],
        [`abs(n - ${k}) * mul_ff`, `(${d} + n/1000) * mul_ff`],
        [`max(n, 3n - ${2 * k}) * mul_ff`, `(2n - ${k - d}) * mul_ff`],
        [`(n^2 + ${k * k - d}) * 1 ns`, `${2 * k} * n * 1 ns`],
      ),
    );
  await fc.assert(
    fc.asyncProperty(pairs, async (formulas) => {
      const sides = formulas.map((formula) => ({ formula }));
      const expected = await crossingsByBruteForce(toy, sides, LAST);
      expect(await crossovers(toy, sides, "n", 1, LAST)).toMatchObject(expected);
    }),
    { seed: 1, numRuns: 14, endOnFailure: true },
  );
});

test("a search that gives up says from where", async () => {
  const sides = [{ formula: "ceil(n/3) * 3" }, { formula: "n + 1" }];
  const { changes, unsearched } = await crossovers(toy, sides, "n", 2 ** 20, 2 ** 20 + 90);
  expect([changes.length, unsearched]).toEqual([60, undefined]);
  const same = [{ formula: "n" }, { formula: "n" }];
  expect((await crossovers(toy, same, "n", 1, 2 ** 24)).unsearched).toBeGreaterThan(1);
});

test("every fall in time has a note, by either method", async () => {
  const times = fc.array(fc.integer({ min: 1000, max: 9000 }), { minLength: 2, maxLength: 3 });
  const cases = [
    times,
    fc.constantFrom("msm_G1", "fft", "ip_ff"),
    fc.constantFrom("model", "paper"),
  ];
  await fc.assert(
    fc.asyncProperty(...cases, async (all, operation, method) => {
      const points = all.map((time, i) => ({ size: 8 << i, time }));
      const estimator = estimatorOf(record("box", [series(operation, 0, { points })]));
      let before = 0;
      for (const n of range(1, 70)) {
        const { ns, notes } = await estimator.estimate({ formula: `${operation}(${n})`, method });
        if (ns < before)
          expect(
            notes.map(({ kind }) => kind),
            `at ${n}`,
          ).toContain("falls");
        before = ns;
      }
      estimator.close();
    }),
    { seed: 1, numRuns: 30 },
  );
});
