// Following a refusal's advice gives the price that was meant.
import { expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { amountOf } from "./analysis.ts";
import { largestWithin } from "./solve.ts";

const estimator = estimatorOf(
  record("box", toySeries()),
  record("wide", [series("msm_G1", (n) => n, { threads: 8 })]),
);
const ask = (formula, more = {}) => estimator.estimate({ formula, machine: "box", ...more });

test.each([
  ["msn_G1(8)", "msm_G1(8)"],
  ["pairings(3)", "pairing(3)"],
  ["plonk_prover(64)", "plonk_prove(64)"],
  ["plonk_prove(constrants = 64)", "plonk_prove(64)"],
  ["gnark_plonk_prove(64, witness = bit)", "gnark_plonk_prove(64, witness = bits)"],
  ["msm_G1(65,536)", "msm_G1(65536)"],
  ["0,125 * pairing", "pairing / 8"],
])("the suggestion for %s prices %s", async (formula, meant) => {
  const { span, suggestion } = (await ask(formula)).error;
  const followed = formula.slice(0, span.start) + suggestion + formula.slice(span.end);
  expect((await ask(followed)).ns).toBe((await ask(meant)).ns ?? "a time");
});

test.each([
  "fft_G2(128)",
  "gt_mul",
  "sub_fq",
  "add_ext",
  "neg_G1",
  "poseidon",
  "sha384_bytes(64)",
  "blake2_bytes(64)",
  "fixed_msm_G2(8)",
  "msm_G2_small(8, 1)",
  "log3(9)",
  "plonky2_prove(64)",
  "snark_prove(64)",
  "ultraplonk_prove(64)",
  "halo2_ipa_gas(10)",
  "stark_prove(512,100)",
  "max(100,200)",
])("%s is not taken for something with another price", async (formula) => {
  const { message, suggestion } = (await ask(formula)).error;
  expect(suggestion).toBeUndefined();
  expect(message).not.toMatch(/Did you mean|\) = /);
});

test("nor is a curve or a machine", async () => {
  for (const choice of [{ curve: "bn462" }, { curve: "bn255" }, { machine: "box2" }])
    expect((await ask("pairing", choice)).error.message).not.toContain("Did you mean");
  expect((await ask("pairing", { machine: "wid" })).error.message).toContain("Did you mean wide?");
});

test("where a limit on threads hides an operation, the advice lifts the limit", async () => {
  const { message } = (await ask("msm_G1(8)", { machine: "wide", threads: 1 })).error;
  const [, names] = /Without a limit on threads, these have it: (.*)\.$/.exec(message);
  for (const name of names.split("; ")) {
    const [curve, library, machine] = name.split(" / ");
    expect((await ask("msm_G1(8)", { curve, library, machine })).ns).toBeGreaterThan(0);
  }
});

test.each(["fft(n)", "n * 1 kB", "n * 1 gas", "n * $0.01", "n"])(
  "the budget that is advised for %s is in its unit",
  async (formula) => {
    const query = { formula, machine: "box" };
    const within = async (text) =>
      largestWithin(estimator, query, "n", await amountOf(estimator, text, query));
    const { message } = await within(formula === "n" ? "1 s" : "5").catch((error) => error);
    expect((await within(/as in (.*)\.$/.exec(message)[1])).value).toBeGreaterThan(1);
  },
);
