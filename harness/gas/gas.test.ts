import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { scriptArguments } from "../../scripts/tools/process.ts";
import { scratch } from "../../test-support/fixtures.ts";

const runsIn = (path) => JSON.parse(readFileSync(path, "utf8")).provers;

test("each generated verifier takes the gas that is committed", { timeout: 900_000 }, () => {
  const out = join(scratch(), "gas.json");
  const { status, stderr } = spawnSync(
    process.execPath,
    scriptArguments("harness/gas/main.ts", "--quick", "--out", out),
    { encoding: "utf8" },
  );
  expect(status, stderr).toBe(0);
  const committed = runsIn(inRoot("data/results/gas.json"));
  expect(runsIn(out)).toHaveLength(7);
  for (const { prover, circuit, gas } of runsIn(out)) {
    const earlier = committed.find((run) => run.prover === prover && run.circuit === circuit);
    // Proofs are random, and so are their zero bytes and the steps of an inversion.
    expect(gas / earlier.gas, prover).toBeCloseTo(1, 1);
  }
});
