// The recipes for memory, against the runs in a browser that are too few or too small for a back-test.
import { expect, test } from "vitest";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { cost } from "../../../web/core/cost/cost.ts";
import { measuredFigure } from "../../../web/core/cost/measured.ts";
import { questionOf } from "../../../web/core/cost/prediction.ts";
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

test.each(["halo2_kzg_tuned", "tuned_groth16"])("%s is within 10% of its runs", async (prover) => {
  const own = inBrowsers.filter((run) => run.prover === prover && questionOf(run));
  expect(new Set(own.map(({ threads }) => threads))).toEqual(new Set([1, 2]));
  for (const run of own) {
    const { value } = await memoryOf(questionOf(run));
    expect(Math.abs(value / measuredFigure(run, "memory").value - 1)).toBeLessThan(0.1);
  }
});

test("a large table takes no less on fast-bn254 than on halo2curves", async () => {
  const circuit = { kind: "plonkish", k: 20, columns: 9, degree: 8 };
  const on = { circuit, machine: "amd_epyc_milan_2_vcpu@chromium" };
  const stock = await memoryOf({ ...on, prover: "halo2_kzg" });
  const tuned = await memoryOf({ ...on, prover: "halo2_kzg_tuned" });
  expect(tuned.value).toBeGreaterThanOrEqual(stock.value);
});
