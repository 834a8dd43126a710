import { expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { estimatorOf } from "../../../test-support/fixtures.ts";
import { formatAmount } from "../base/format.ts";
import { priceNotebook, withVariablesWritten } from "./notebook.ts";

const estimator = estimatorOf(...(await readSources(undefined)).records);

async function shown(formula: string, line?: string) {
  const { lines, estimate, refusal, query } = await priceNotebook(
    estimator,
    { formula, line },
    "n",
  );
  return {
    lines: lines.map(({ name, amount }) => `${name}: ${amount ? formatAmount(amount) : "none"}`),
    answer: estimate && formatAmount(estimate.amount),
    refused: refusal?.kind,
    picked: query.line,
  };
}

test("every line keeps its result when one of them is picked", async () => {
  expect(await shown("a = 2 ms\nb = 3a; size = 48 B", "b")).toEqual({
    lines: ["a: 2.00 ms", "b: 6.00 ms", "size: 48 B"],
    answer: "6.00 ms",
    picked: "b",
  });
});

test("a picked line that the formula no longer has gives way to the last", async () => {
  expect(await shown("a = 2 ms\nc = 3a", "b")).toMatchObject({
    answer: "6.00 ms",
    picked: undefined,
  });
});

test("a line that fails takes only those that depend on it along", async () => {
  const formula = "a = 2 ms\nb = nonsense(4)\nc = a + b\nd = 2a";
  expect(await shown(formula)).toEqual({
    lines: ["a: 2.00 ms", "b: none", "c: none", "d: 4.00 ms"],
    refused: "unknown_name",
  });
  expect(await shown(formula, "d")).toMatchObject({ answer: "4.00 ms", refused: "unknown_name" });
});

test.each([
  ["an earlier value of the name", "a = 2 ms\na = nonsense\nc = 2a"],
  ["a name in another letter case", "A = 2 ms\na = nonsense\nc = 2a"],
  ["the operation of that name", "a = 2 ms\npairing = nonsense\nc = 2*pairing"],
  ["the unit of that name", "a = 2 ms\nms = nonsense\nc = 2 ms"],
  ["an earlier value, inside a function", "f(x) = x*a\na = 2 ms\na = nonsense\nc = f(2)"],
])("a line that has failed is not replaced by %s", async (_, formula) => {
  expect((await shown(`${formula}\nd = 3 s`)).lines.slice(-2)).toEqual(["c: none", "d: 3.00 s"]);
});

test("no line has a result below a check that does not pass", async () => {
  for (const condition of ["a > 3 ms", "nonsense > 0"]) {
    const { lines } = await shown(`a = 2 ms\nrequire(${condition}, "No.")\nd = 2a`);
    expect([lines[0], lines.at(-1)]).toEqual(["a: 2.00 ms", "d: none"]);
  }
});

test("lines with recipes, other curves and given timings keep their digits when another line fails", async () => {
  const formula = "a = kzg_commit(2^12)\nb = on(msm_G1(99), curve = curve25519)\nc = a + b";
  const query = { curve: "bn254", library: "gnark_crypto", given: { pairing: "486 us" } };
  const amounts = async (text: string) => {
    const { lines } = await priceNotebook(estimator, { ...query, formula: text }, "n");
    return lines.flatMap(({ amount }) => amount ?? []);
  };
  const whole = await amounts(formula);
  expect(whole).toHaveLength(3);
  expect(await amounts(`wrong = on(fft(0 ms), curve = bls12_381)\n${formula}`)).toEqual(whole);
});

test.each(["b = 2 + * 3\nc = 1 ms", "b = fft(8\nc = 1 ms", "b = 2 *"])(
  "the lines above the syntax error in %j keep their results",
  async (rest) => {
    expect(await shown(`a = 2 ms\n${rest}`)).toEqual({ lines: ["a: 2.00 ms"], refused: "syntax" });
  },
);

test("a name that is assigned twice has each of its values beside its own line", async () => {
  expect((await shown("a = 2 ms\nb = 2a\na = 5 ms\nnonsense")).lines.slice(0, 3)).toEqual([
    "a: 2.00 ms",
    "b: 4.00 ms",
    "a: 5.00 ms",
  ]);
});

test("variables that were set from outside are written into the formula, and give the same figure", async () => {
  const query = { formula: "n = 8 # rows\nk * msm_G1(n)", set: { n: "2^10", k: "3" } };
  const formula = withVariablesWritten(estimator, query);
  expect(formula).toBe("k = 3\nn = 2^10 # rows\nk * msm_G1(n)");
  expect((await estimator.estimate({ formula })).amount).toEqual(
    (await estimator.estimate(query)).amount,
  );
});
