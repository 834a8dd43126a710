import { expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { adviceOn, changeOf } from "./advice.ts";
import { compared, comparisonSentence, comparisonTable } from "./comparison.ts";
import { cost } from "./cost.ts";
import {
  outlookOn,
  outlookSentence,
  outlookTable,
  placeText,
  rentSentence,
  USUAL_DEVICES,
} from "./outlook.ts";
import { proverLabel } from "./report.ts";

const evidence = evidenceOf(...(await readSources(undefined)).records);
const r1cs = (constraints) => ({ kind: "r1cs", constraints, public: 1, witness: "dense" });
const devicesFor = (circuit, budget = 5e9, more = {}) =>
  outlookOn(evidence, { circuit, budget, ...more }, Object.values(USUAL_DEVICES));

test("the usual devices have times in all their runtimes, from provers that take the circuit as it is", async () => {
  const places = (await devicesFor(r1cs(50_000))).flat();
  expect(places.map(({ where }) => where)).toEqual([
    "in a browser",
    "in an app",
    "in a browser",
    "natively",
    "natively",
  ]);
  expect(places.filter(({ rows }) => rows.length === 0).map(placeText)).toEqual([]);
  const kinds = (all) => [
    ...new Set(all.flatMap(({ rows }) => rows.map(({ circuit }) => circuit.kind))),
  ];
  expect(kinds(places)).toEqual(["r1cs"]);
  expect(
    kinds((await devicesFor(r1cs(50_000), 5e9, { withRewrites: true })).flat()).length,
  ).toBeGreaterThan(1);
});

test("yes needs the whole interval within the budget, and no needs it all outside", async () => {
  const [[{ rows }]] = await devicesFor(r1cs(20_000));
  const { low, value, high } = rows[0].prove;
  const wordAt = async (budget) =>
    /In a browser, ([\w ]+):/.exec(
      outlookSentence((await devicesFor(r1cs(20_000), budget))[0], budget),
    )[1];
  const words = [];
  for (const budget of [high, (value + high) / 2, (low + value) / 2, 0.99 * low])
    words.push(await wordAt(budget));
  expect(words).toEqual(["yes", "perhaps", "probably not", "no"]);
});

test("our own prover is never the answer, and stands beside it with its warning", async () => {
  const question = { circuit: r1cs(50_000), budget: 1e15 };
  const [places] = await outlookOn(evidence, question, ["amd_epyc_milan_2_vcpu@chromium"]);
  expect(places[0].rows.at(-1)).toMatchObject({ prover: "tuned_groth16", verdict: "unsure" });
  expect(outlookSentence(places, 1e15)).toMatch(
    /with (snarkjs|arkworks) Groth16\. zkgauge\/groth16 would take ≈ .+ neither audited nor constant-time\.$/,
  );
});

test("what does not fit in memory is a no, whatever the budget", async () => {
  const [phone] = await devicesFor(r1cs(3e7), 1e15);
  expect(outlookSentence(phone, 1e15)).toMatch(/In a browser, no, not with \w+ Groth16\. Memory: /);
});

test("Noir's gates are priced for Barretenberg alone", async () => {
  const places = (
    await devicesFor({ kind: "gates", system: "ultrahonk", gates: 1e5 }, 5e9, {
      withRewrites: true,
    })
  ).flat();
  const provers = places.flatMap(({ rows, untimed }) =>
    [...rows, ...untimed].map(({ prover }) => prover),
  );
  expect(new Set(provers)).toEqual(
    new Set(["barretenberg_ultrahonk", "barretenberg_ultrahonk_zk"]),
  );
});

test("a phone has another machine's verifying time, by name, and little memory fits without a time", async () => {
  const [[browser]] = await devicesFor(r1cs(50_000));
  const [row] = outlookTable([browser]).rows;
  expect(row.at(-3)).toMatch(/^≈ [\d.]+ ms on AMD EPYC \w+, 2 vCPU$/);
  const bellman = browser.untimed.find(({ prover }) => prover === "bellman_groth16");
  expect(bellman.memory_fit.verdict).toBe("fits");
});

test("a field that no prover has is refused", () =>
  expect(devicesFor({ ...r1cs(100), curve: "vesta" })).rejects.toThrow("No prover here takes"));

test("the advice counts the rows of the public signals, and its saving is the cost's", async () => {
  const circuit = r1cs(2 ** 16 + 2298);
  const places = (await devicesFor(circuit)).flat();
  const [{ prover, machine, prove }] = places[0].rows;
  const smaller = await cost(evidence, { prover, machine, circuit: r1cs(2 ** 16 - 2) });
  expect(await adviceOn(evidence, { circuit, budget: 5e9 }, places)).toEqual([
    `2,300 fewer constraints halve the domain, and save about ${-changeOf(prove, smaller.prove)}% with ${proverLabel(smaller)} on iPhone 16 Pro.`,
    expect.stringContaining("it is not known what compiled this one"),
  ]);
});

test("a circuit close to a doubling is told of its room", async () => {
  const circuit = r1cs(65_000);
  const advice = await adviceOn(
    evidence,
    { circuit, budget: 5e9 },
    (await devicesFor(circuit)).flat(),
  );
  expect(advice[1]).toContain("There is room for 534 more constraints.");
});

test("two circuits are compared prover by prover", async () => {
  const question = { circuit: r1cs(100_000), budget: 5e9 };
  const comparison = await compared(
    evidence,
    question,
    r1cs(200_000),
    Object.values(USUAL_DEVICES),
  );
  expect(comparisonSentence(comparison)).toMatch(
    /^From 200,000 constraints to 100,000 constraints, proving takes about [45]\d% less time/,
  );
  expect(
    comparisonTable(comparison).rows.filter((row) => !/ → .* \(-\d+%\)$/.test(row[2])),
  ).toEqual([]);
});

test("rent is for a thousand proofs, on the server", async () => {
  const places = (await devicesFor(r1cs(1e6))).flat();
  const least = Math.min(...places.at(-1).rows.map(({ prove }) => prove.value));
  const [, dollars] = /^1,000 proofs cost ≈ \$([\d.]+) in rent/.exec(rentSentence(places));
  expect(Number(dollars) / ((1000 * least * 0.714) / 3600e9)).toBeCloseTo(1, 1);
});
