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
