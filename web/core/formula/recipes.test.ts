import { describe, expect, test } from "vitest";
import { RECIPE_TESTS } from "../../../scripts/bench/accuracy/cases.ts";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { paperRows } from "../catalog/papers.ts";
import { loadRecipes } from "./recipes.ts";

const estimator = estimatorOf(
  record(
    "aws_m6i.8xlarge",
    ["bn254", "bls12_381", "curve25519", "grumpkin", "babybear", "goldilocks"].flatMap((curve) => [
      ...toySeries({ curve }),
      series("mul_ext", 30, { curve }),
      ...["add_G2", "hash_to_G1", "hash_to_G2"].map((id) => series(id, 1500, { curve })),
      series("lde/columns=16/blowup=2", (n) => 300 * n, { curve }),
      series("merkle_commit/columns=16", (n) => 200 * n, { curve }),
    ]),
  ),
  record("bare", [series("msm_G1", (n) => n), series("mul_ff", 20), series("add_ff", 2)]),
);
const price = (formula, more = {}) => estimator.estimate({ formula, ...more });
const value = async (formula, more = {}) => {
  const { amount, error } = await price(formula, more);
  return amount?.value ?? error.message;
};
const calls = async (formula, operation) => {
  const counts = {};
  for (const term of (await price(formula)).terms.filter((one) => one.operation === operation))
    counts[term.size ?? 1] = (counts[term.size ?? 1] ?? 0) + term.count;
  return counts;
};

test.each((await estimator.definitions()).filter(({ file }) => file))(
  "$name's example has a cost",
  async ({ example, name }) => {
    expect(example).toContain(name);
    expect(await value(example)).toBeGreaterThan(0);
  },
);

describe("counts", () => {
  test("PLONK has nine MSMs; gnark's has ten, of which three vanish for a constant witness", async () => {
    expect(await calls("plonk_prove(1000)", "msm_G1")).toEqual({ 1024: 9 });
    expect(
      await calls("gnark_plonk_prove(constraints=1024, public=1, witness=bits)", "msm_G1"),
    ).toEqual({ 2048: 10 });
    expect(await calls("gnark_plonk_prove(1023, 1, ones)", "msm_G1")).toEqual({ 1024: 7 });
  });

  test("Groth16's wires cost less when they are small, and its quotient does not", async () => {
    const [dense, ones, bits] = await Promise.all(
      ["dense", "ones", "bits"].map((witness) =>
        value(`gnark_groth16_prove(3000, witness=${witness})`),
      ),
    );
    expect(dense > ones && ones > bits).toBe(true);
    expect((await calls("gnark_groth16_prove(3000, witness=bits)", "msm_G1"))[4096]).toBe(1);
  });

  test("the precompiles' gas is a lower bound: for Groth16 181,150, and 6,150 for each input", async () => {
    expect([
      await value("groth16_verify_gas(0)"),
      await value("groth16_verify_gas(public=10)"),
    ]).toEqual([181_150, 242_650]);
    for (const formula of ["groth16_verify_gas(2)", "plonk_verify_gas()", "kzg_verify_gas()"])
      expect((await price(formula)).amount.basis, formula).toBe("at_least");
    expect(await value("kzg_verify_gas()", { curve: "grumpkin" })).toContain("grumpkin");
  });

  test("BLS12-381's gas is that of EIP-2537", async () => {
    const [pairings, multiplication, addition] = [37_700 + 4 * 32_600, 12_000, 375];
    expect(await value("groth16_verify_gas(1)", { curve: "bls12_381" })).toBe(
      pairings + multiplication + addition,
    );
    expect(await value("kzg_verify_gas()", { curve: "bls12_381" })).toBe(50_000);
  });

  test("a whole transaction is near what others report of Groth16 and PLONK", async () => {
    // Orbiter Research: 207k, and 7.16k for each input. SP1: about 300k.
    expect((await value("snarkjs_groth16_gas(2)")) / 221_000).toBeCloseTo(1, 1);
    expect((await value("gnark_plonk_gas(2)")) / 300_000).toBeCloseTo(1, 1);
  });

  test("a lookup raises halo2's degree to 4", async () => {
    expect(await value("halo2_kzg_proof_bytes(9, 3, lookups=1)")).toBe(2240);
  });

  test.each([
    [1, 7],
    [2, 13],
    [3, 19],
  ])(
    "PSE's halo2 with %d lookups is bounded near the %d MiB of its issue 291",
    async (w, measured) => {
      const { amount } = await price(
        `halo2_extended_memory(k=10, columns=4*${w}, degree=6, lookups=${w}, fixed_columns=8*${w})`,
      );
      expect(amount.basis).toBe("at_least");
      expect(amount.value / 2 ** 20 / measured).toBeGreaterThan(0.85);
      expect(amount.value / 2 ** 20).toBeLessThan(measured + 1);
    },
  );

  test("inputs push Groth16 into the next domain, except gnark's", async () => {
    expect(Object.keys(await calls("groth16_prove(2^16, public=2)", "fft"))).toEqual(["131072"]);
    expect(Object.keys(await calls("gnark_groth16_prove(2^16, public=2)", "fft"))).toEqual([
      "65536",
    ]);
  });

  test("a witness's shares lie between the named ones, and halo2's empty rows cost less", async () => {
    const prove = (given) => value(`arkworks_groth16_prove(3000, ${given})`);
    const [dense, bits] = [await prove("witness=dense"), await prove("witness=bits")];
    expect(await prove("zero=0.25, small=0.25")).toBeCloseTo((dense + bits) / 2, 0);
    expect(await value("halo2_kzg_prove(12, 9, 5, used_rows=100)")).toBeLessThan(
      await value("halo2_kzg_prove(12, 9, 5)"),
    );
  });

  test.each([
    ["", 127],
    ["extension=1", 63],
    ["queries=20", 59],
  ])("a STARK on Goldilocks with (%s) has %d bits of security", async (given, bits) => {
    expect(await value(`stark_security_bits(${given})`, { curve: "goldilocks" })).toBe(bits);
  });

  test.each([
    ["babybear", 4],
    ["goldilocks", 2],
  ])("a STARK on %s takes an extension of degree %d, and warns of less", async (curve, degree) => {
    const prove = (given) => price(`stark_prove(2^10, 2${given})`, { curve });
    expect((await prove("")).amount).toEqual((await prove(`, extension=${degree}`)).amount);
    expect((await prove(", extension=1")).warnings.join()).toContain("under 100 bits");
  });

  test.each(
    [
      ["groth16_prove(1000, public=5000)", /more public inputs than wires/],
      ["groth16_verify_gas(1.5)", /whole/],
      ["halo2_kzg_prove(10, columns=0, degree=3)", /at least one advice column/],
      ["halo2_kzg_prove(10, 1, 3, used_rows=2000)", /no more can be in use/],
      ["bulletproofs_range_proof_bytes(bits=7)", /8, 16, 32 or 64/],
      ["plonk_proof_bytes()", /babybear|curve/, "babybear"],
      ["stark_prove(2^10, 2, blowup=3)", /power of two/],
      ["stark_prove(2^10, 2, folding=3)", /2, 4, 8 or 16/],
      ["stark_prove(2^10, 2, degree=9, blowup=2)", /too small/],
      ["gnark_groth16_prove(2^10, zero=0.7, small=0.7)", /at most 1/],
    ].map(([formula, message, curve = "bn254"]) => [formula, message, curve]),
  )("%s is refused", async (formula, message, curve) => {
    expect(await value(formula, { curve })).toMatch(message);
  });

  test("no recipe has more than two fitted constants, and each constant has one recipe", async () => {
    const { files } = (await loadRecipes()).book;
    const fitted = Object.entries(files).flatMap(([path, text]) =>
      path.endsWith("fitted.json") ? (text.match(/^\w+(?= =)/gm) ?? []) : [],
    );
    expect([
      "zkvm_work",
      "zkvm_verifying",
      ...RECIPE_TESTS.flatMap(({ constants }) => constants),
    ]).toEqual(fitted);
    expect(Math.max(...RECIPE_TESTS.map(({ constants }) => constants.length))).toBe(2);
  });
});

describe("sigma protocols", () => {
  test.each([
    ["PoK{(x, r): C = x*G + r*H}", { 2: 1 }, 2],
    ["PoK{(x, r): C = x*G - r*H}", { 2: 1 }, 2],
    ["PoK{(x, r): -x G + D = C − r·H}", { 2: 1 }, 2],
    ["PoK{(a, b): y = g^a h^{-b}}", { 2: 1 }, 2],
    ["PoK{(x1, ..., x10): C = x1*G1 + ... + x10*G10}", { 10: 1 }, 10],
    ["n = 64; PoK{(x_0, …, x_{n-1}, r): C = x_0*G_0 - … - x_{n-1}*G_{n-1} + r*H}", { 65: 1 }, 65],
    ["PoK{(x_1, …, x_5, r): C_1 = x_1*G + r*H ∧ … ∧ C_5 = x_5*G + r*H}", { 2: 5 }, 6],
  ])("%s", async (formula, msms, secrets) => {
    expect([await calls(formula, "msm_G1"), await calls(formula, "mul_ff")]).toEqual([
      msms,
      { 1: secrets },
    ]);
  });

  test("the verifier has one term more in each equation, and the proof a scalar for each secret and the challenge", async () => {
    const statement = "{(x): A = x*G and B = x*H}";
    expect(await calls(`PoK${statement}`, "mul_G1")).toEqual({ 1: 2 });
    expect(await calls(`PoK_verify${statement}`, "msm_G1")).toEqual({ 2: 2 });
    expect(await value(`PoK_bytes${statement}`)).toBe(64);
  });
});

describe("proof sizes equal the measured ones", async () => {
  const { papers, records } = await readSources(undefined);

  test("El-Hajj and Oude Roelink's", async () => {
    const rows = paperRows(papers, "el-hajj-roelink-2024", "sizes").filter(
      ({ implementation }) => implementation !== "winterfell",
    );
    expect(rows).toHaveLength(15);
    for (const { implementation, rounds, proof } of rows) {
      const [formula, curve] = {
        bulletproofs: [`bulletproofs_proof_bytes(2 * ${rounds})`, "curve25519"],
        bellman: ["groth16_proof_bytes(compressed)", "bls12_381"],
        gnark: ["gnark_groth16_proof_bytes(uncompressed)", "bls12_381"],
      }[implementation];
      expect(await value(formula, { curve })).toBe(proof);
    }
  });

  test("our own Merkle proof's", async () => {
    const run = records
      .flatMap(({ provers }) => provers)
      .find(({ circuit }) => circuit === "merkle/poseidon2-a7");
    expect(
      await value(
        "halo2_kzg_proof_bytes(columns=9, degree=8, permutation_columns=3, fixed_columns=12, advice_queries=17)",
      ),
    ).toBe(run.proof_bytes);
  });
});

describe("what a configuration lacks", () => {
  test("is a substitution that the result shows", async () => {
    const { warnings, terms } = await price("plonk_prove(1000)", { machine: "bare" });
    expect(warnings).toContainEqual(
      expect.stringMatching(
        /^Substitution: fft was not measured here, so it is priced from mul_ff and add_ff/,
      ),
    );
    expect(terms.map(({ operation }) => operation)).not.toContain("fft");
  });

  test("also in a sweep", async () => {
    const { warnings } = await estimator.sweep(
      { formula: "plonk_prove(n)", machine: "bare" },
      "n",
      [100, 1000],
    );
    expect(warnings.filter((warning) => warning.startsWith("Substitution"))).toHaveLength(1);
  });

  test("a recipe says when it is used outside its back-tests", async () => {
    const { warnings } = await price("gnark_groth16_prove(10) + plonk_memory(10) / 1 B * 1 ns");
    expect(warnings.join(" ")).toMatch(
      /from 1,000 constraints.*dense witness.*lower bound.*built on gnark_crypto/,
    );
  });

  test("or an error at the recipe's call", async () => {
    const { error } = await price("2 * gnark_groth16_prove(1000)", { machine: "bare" });
    expect(error).toEqual({
      kind: "missing_operation",
      subject: "msm_G2",
      brief: "In gnark_groth16_prove: msm_G2 was not measured on bn254 / toy / bare.",
      message: expect.stringMatching(
        /^In gnark_groth16_prove: msm_G2 was not measured.*These have it: bn254 \/ toy \/ aws_m6i/,
      ),
      span: { start: 4, end: 29 },
    });
  });

  test("a price is listed with its date, given, or an error", async () => {
    expect(await price("cost(30 min)")).toMatchObject({
      amount: { unit: "money", value: 0.768 },
      warnings: [expect.stringContaining("as of 2026")],
    });
    expect(await value("cost(30 min)", { usd_per_hour: 3 })).toBeCloseTo(1.5, 12);
    expect(await value("cost(30 min)", { machine: "bare" })).toContain("no listed price");
  });
});
