import { expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";

const estimator = estimatorOf(
  record("box", [
    ...toySeries(),
    series("add_Gt", 2000),
    series("mul_Gt", 4e5),
    series("msm_Gt", (n) => 5e5 * (n + 1)),
  ]),
  record("bare", toySeries()),
);

/** The group operations of a formula, such as `{ "msm_G2(2)": 1 }`. */
async function calls(formula, machine = "box") {
  const { terms, error } = await estimator.estimate({ formula, machine });
  expect(error).toBeUndefined();
  const counts = {};
  for (const { operation, size, count } of terms.filter((one) => !one.operation.endsWith("_ff"))) {
    const key = size ? `${operation}(${size})` : operation;
    counts[key] = (counts[key] ?? 0) + count;
  }
  return counts;
}

test.each(["in G2", "∈ G_2", "∈ 𝔾₂", String.raw`\in \mathbb{G}_2`])(
  "an equation is in G2 if %s follows it",
  async (group) => {
    const statement = `{(x, r): C = x*G + r*H ${group} ∧ D = x*J}`;
    expect(await calls(`PoK${statement}`)).toEqual({ "msm_G2(2)": 1, mul_G1: 1 });
    expect(await calls(`PoK_verify${statement}`)).toEqual({ "msm_G2(3)": 1, "msm_G1(2)": 1 });
  },
);

test.each([
  ["{(x): y = g^x in G2}", { mul_G2: 1 }, { "msm_G2(2)": 1 }],
  ["{(x_1, …, x_4): C_1 = x_1*H in G2, …, C_4 = x_4*H in G2}", { mul_G2: 4 }, { "msm_G2(2)": 4 }],
  ["{(x): y = g^x in Gt}", { mul_Gt: 1 }, { mul_Gt: 2, add_Gt: 1 }],
  [
    String.raw`{(a, b): T = a*U - b*V \in \mathbb{G}_T}`,
    { mul_Gt: 2, add_Gt: 1 },
    { mul_Gt: 3, add_Gt: 2 },
  ],
  ["{(a, b): 1 = U^a V^b in Gt}", { mul_Gt: 2, add_Gt: 1 }, { mul_Gt: 2, add_Gt: 1 }],
  [
    "{(x): T = e(g, g)^x ∧ y = g^x}",
    { mul_G1: 2, "msm_Gt(1)": 1 },
    { mul_G1: 1, "msm_Gt(1)": 1, mul_Gt: 1, add_Gt: 1, "msm_G1(2)": 1 },
  ],
  [
    "{(e, r, s): e(A, w) / e(g, h) = e(A, h)^{-e} e(r*B, h) * e(C, h^s)}",
    { mul_G1: 3, "msm_Gt(3)": 1 },
    { mul_G1: 5, "msm_Gt(5)": 1 },
  ],
  [
    "{(m_1, …, m_8, r): T = e(A_1, h)^m_1 * … * e(A_8, h)^m_8 * U^r}",
    { mul_G1: 8, "msm_Gt(8)": 1, mul_Gt: 1, add_Gt: 1 },
    { mul_G1: 8, "msm_Gt(8)": 1, mul_Gt: 2, add_Gt: 2 },
  ],
  // Neither the name of a point nor a name `e` or `in` chooses a group.
  ["{(x, y): C = x*G2 + e[1] + y*in}", { "msm_G1(2)": 1 }, { "msm_G1(3)": 1 }],
])("the prover and the verifier of %s", async (statement, prover, verifier) => {
  expect(await calls(`PoK${statement}`)).toEqual(prover);
  expect(await calls(`PoK_verify${statement}`)).toEqual(verifier);
});

test("a proof has only scalars, whatever the groups", async () => {
  const formula = "PoK_bytes{(x, r): T = e(A, B)^x ∧ C = x*B + r*H in G2}";
  expect((await estimator.estimate({ formula })).amount.value).toBe(3 * 32);
});

test("a library without arithmetic in Gt is priced from its pairing", async () => {
  expect(await calls("PoK_verify{(x): T = e(A, B)^x}", "bare")).toEqual({
    mul_G1: 1,
    pairing: 1.5,
  });
});
