import { expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { choose } from "./choose.ts";
import { choiceSentence } from "./report.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";
const evidence = evidenceOf(...(await readSources(undefined)).records);
const chosen = (needs, constraints = 65_530, machine = GENOA) =>
  choose(evidence, { circuit: { kind: "r1cs", constraints }, machine }, needs);
const rowOf = async (prover, ...asked) =>
  (await chosen(...asked)).find((row) => row.prover === prover);

test("the best come first: by verdict, and then by time", async () => {
  const rows = await chosen({ zero_knowledge: true });
  expect([...new Set(rows.map(({ verdict }) => verdict))]).toEqual(["fits", "unsure", "fails"]);
  const fitting = rows.filter(({ verdict }) => verdict === "fits");
  const times = fitting.map(({ prove }) => prove.value);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  // As in this machine's runs.
  const ran = fitting.filter(({ runs }) => runs.some(({ machine }) => machine === GENOA));
  expect([ran[0].prover, ran.at(-1).prover]).toEqual(["gnark_groth16", "bulletproofs"]);
});

test.each([
  ["gnark_groth16", { universal: true }, "fails"],
  ["gnark_plonk", { universal: true }, "fits"],
  ["gnark_plonk", { transparent: true }, "fails"],
  ["winterfell", { transparent: true, post_quantum: true }, "fits"],
  ["winterfell", { zero_knowledge: true }, "fails"],
  ["winterfell", { max_gas: 1e9 }, "fails"],
  ["gnark_groth16", { max_proof: 200 }, "fits"],
  ["gnark_groth16", { max_proof: 163 }, "fails"],
  ["gnark_groth16", { max_gas: 200_000 }, "fails"],
  ["gnark_groth16", { max_gas: 250_000 }, "fits"],
  ["gnark_groth16", { min_security: 100 }, "fits"],
  ["gnark_groth16", { min_security: 120 }, "fails"],
  ["bellman_groth16", { min_security: 120 }, "fits"],
  // A lower bound can fail a limit, and never pass one.
  ["bellman_groth16", { max_gas: 100_000 }, "fails"],
  ["bellman_groth16", { max_gas: 1e9 }, "unsure"],
  ["halo2_ipa", { max_memory: 1e6 }, "fails"],
  ["halo2_ipa", { max_memory: 1e12 }, "unsure"],
  // Nor does what is unknown.
  ["gnark_groth16", { max_money: 1 }, "unsure"],
  ["starky", {}, "unsure"],
])("%s with %j: %s", async (prover, needs, verdict) => {
  const row = await rowOf(prover, needs);
  expect(row.verdict).toBe(verdict);
  expect(row.reasons.some((reason) => reason.verdict === verdict) || verdict === "fits").toBe(true);
});

test("a limit inside the interval is unsure", async () => {
  const { value, high } = (await rowOf("gnark_groth16", {})).prove;
  const verdicts = [0.99 * value, (value + high) / 2, high].map(
    async (max_time) => (await rowOf("gnark_groth16", { max_time })).verdict,
  );
  expect(await Promise.all(verdicts)).toEqual(["fails", "unsure", "fits"]);
});

test.each([
  ["the field's largest FFT", "gnark_groth16", 2 ** 29, GENOA, /two-adicity/],
  ["the machine's memory", "gnark_plonk", 2 ** 24, GENOA, /over the 25.3 GB/],
  ["WASM's memory", "halo2_kzg", 2 ** 22, `${GENOA}@chromium`, /over the 4.29 GB/],
  ["an iPhone's browser", "snarkjs_groth16", 2 ** 20, "iphone_16_pro@browser", /over the 1.07 GB/],
])("a circuit beyond %s is out", async (_, prover, constraints, machine, message) => {
  const { verdict, reasons } = await rowOf(prover, {}, constraints, machine);
  expect([verdict, reasons.at(-1)]).toEqual([
    "fails",
    { kind: "feasibility", verdict, message: expect.stringMatching(message) },
  ]);
});

test("a machine whose memory is unknown is unsure of a large circuit", async () => {
  const verdictAt = (constraints) =>
    rowOf("gnark_groth16", {}, constraints, "amd_threadripper_9960x");
  expect((await verdictAt(2 ** 14)).verdict).toBe("fits");
  expect(await verdictAt(2 ** 26)).toMatchObject({
    verdict: "unsure",
    reasons: [{ message: expect.stringContaining("memory is unknown") }],
  });
});

test("no winner is named while the two best intervals overlap", () => {
  const row = (prover, low, high) => ({
    prover,
    verdict: "fits",
    prove: { unit: "time", value: (low + high) / 2, low, high, basis: "interpolated" },
  });
  const said = (next) =>
    choiceSentence(evidence.estimator.index, [
      row("gnark_plonk", 10, 20),
      row("halo2_kzg", next, 40),
    ]);
  expect(said(21)).toMatch(/^gnark PLONK proves fastest/);
  expect(said(19)).toMatch(/either may be ahead/);
});
