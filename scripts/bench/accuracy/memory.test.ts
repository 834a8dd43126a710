// The recipes for memory, against the runs in a browser that are too few or too small for a back-test.
import { expect, test } from "vitest";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { cost } from "../../../web/core/cost/cost.ts";
import { measuredFigure } from "../../../web/core/cost/measured.ts";
import { predictions, questionOf } from "../../../web/core/cost/prediction.ts";
import { readSources } from "../../ingest/sources.ts";

const { estimator, runs } = evidenceOf(...(await readSources(undefined)).records);
const memoryOf = async (question) =>
  (await cost({ estimator, runs: [] }, question, ["memory"])).memory;
const inBrowsers = runs.filter(
  (run) => run.machine.runtime.kind === "browser" && measuredFigure(run, "memory"),
);

test("no prover has only a lower bound where its runs could fit an estimate", async () => {
  const measured = runs.filter((run) => measuredFigure(run, "memory") && questionOf(run));
  const oneOfEach = new Map(measured.map((run) => [`${run.prover} ${run.framework_version}`, run]));
  expect(oneOfEach.size).toBeGreaterThan(10);
  for (const [name, run] of oneOfEach)
    expect((await memoryOf(questionOf(run)))?.basis, name).not.toBe("at_least");
});

// The constants are fitted on these runs, so this shows that the recipes' form can follow them, and is no back-test.
test.each([
  ["halo2_kzg_tuned", 0.1],
  ["tuned_groth16", 0.2],
])("%s is near the runs that it is fitted on", async (prover, tolerance) => {
  const own = inBrowsers.filter((run) => run.prover === prover && questionOf(run));
  expect(new Set(own.map(({ threads }) => threads))).toEqual(new Set([1, 2]));
  for (const run of own) {
    const { value } = await memoryOf(questionOf(run));
    expect(Math.abs(value / measuredFigure(run, "memory").value - 1)).toBeLessThan(tolerance);
  }
});

const bytesOf = async (prover, circuit) =>
  (await memoryOf({ prover, circuit, machine: "amd_epyc_turin_2_vcpu@chromium" })).value;

test("our halo2 prover keeps its key on further cosets only while they fit in 192 MiB", async () => {
  const forOneMoreCoset = async (k) => {
    const circuit = { kind: "plonkish", k, columns: 2, permutation_columns: 1, fixed_columns: 27 };
    const [fewer, more] = await Promise.all(
      [8, 9].map((degree) => bytesOf("halo2_kzg_tuned", { ...circuit, degree })),
    );
    return Math.round((more - fewer) / (36 * 2 ** k));
  };
  // A coset adds its result and a piece of the quotient. The key has 32 columns.
  expect([await forOneMoreCoset(14), await forOneMoreCoset(16)]).toEqual([34, 2]);
});

test("our Groth16 prover takes less memory for a key that is just too large to keep", async () => {
  const [kept, inPieces] = await Promise.all(
    [2 ** 18, 2 ** 18 + 1].map((wires) =>
      bytesOf("tuned_groth16", { kind: "r1cs", constraints: 250_000, wires }),
    ),
  );
  // The points alone, as the key's bytes and decoded.
  expect(kept).toBeGreaterThan(178e6);
  expect(inPieces).toBeLessThan(0.75 * kept);
});

test.each([
  ["halo2_kzg_tuned", "0.5.3"],
  ["tuned_groth16", "0.2.0"],
])("a stored run of %s %s says nothing of today's prover", async (prover, framework_version) => {
  const today = inBrowsers.find((run) => run.prover === prover && questionOf(run));
  const earlier = { ...today, framework_version };
  const question = { ...questionOf(today), version: undefined };
  const figuresWith = async (stored) => {
    const { prove, memory } = await cost({ estimator, runs: stored }, question);
    return [prove, memory];
  };
  expect((await figuresWith([today])).map(({ basis }) => basis)).toEqual(["measured", "measured"]);
  expect(await figuresWith([earlier])).toEqual(await figuresWith([]));
  expect(await predictions(estimator, [today, earlier])).toMatchObject([{ run: today }]);
});
