// The protocols' counts, on made-up figures. Their errors on real runs are in the back-tests.
import { describe, expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";

const plain = estimatorOf(record("box", toySeries()));
const measured = estimatorOf(
  record("box", [
    ...toySeries(),
    series("msm_G1_small/bits=1", (n) => 10 * n),
    series("sumcheck/degree=2", (n) => 7 * n),
  ]),
);
const calls = ({ terms }, name) => terms.filter(({ operation }) => operation === name);

test.each([
  ["sumcheck_proof_bytes(2^20, 3)", 20 * 3 * 32],
  ["hyrax_proof_bytes(2^21)", (2048 + 2) * 32 + 3 * 32],
  ["hyrax_commitment_bytes(2^21)", 1024 * 32],
  ["hyperkzg_proof_bytes(2^20)", 22 * 32 + 60 * 32],
  ["dory_proof_bytes(2^20)", 62 * 384 + 32 * 32 + 31 * 64],
  ["bctv14a_proof_bytes()", 288],
  ["zkvm_cells(1000, 2, keccak)", 179_000 + 2 * 93_844],
])("%s is %d", async (formula, value) =>
  expect((await plain.estimate({ formula })).amount.value).toBe(value),
);

test("a sumcheck is the measured one where there is one, and says so where there is not", async () => {
  const formula = "sumcheck_prove(2^10)";
  const [counted, read] = [await plain.estimate({ formula }), await measured.estimate({ formula })];
  expect([counted.ns, read.ns]).toEqual([4 * 1024 * 20, 7 * 1024]);
  expect(
    [counted, read].map(({ notes }) => notes.some(({ kind }) => kind === "substitution")),
  ).toEqual([true, false]);
});

test.each([
  "gnark_groth16_prove",
  "gnark16_groth16_prove",
  "arkworks_groth16_prove",
  "snarkjs_groth16_prove",
])("%s uses the measured small MSM for a witness of bits, and only there", async (recipe) => {
  const priced = (estimator, witness) =>
    estimator.estimate({ formula: `${recipe}(2^12, witness = ${witness})` });
  expect(calls(await priced(measured, "bits"), "msm_G1_small").length).toBeGreaterThan(0);
  expect(calls(await priced(plain, "bits"), "msm_G1_small")).toEqual([]);
  expect((await priced(measured, "dense")).ns).toBe((await priced(plain, "dense")).ns);
});

test.each([
  ["hyperplonk_prove(2^10)", /compared with none/],
  ["spartan_prove(2^10, commitment = hyrax)", /with HyperKZG alone/],
  ["logup_prove(2^10)", /no back-test covers/],
])("%s says what is not tested", async (formula, message) =>
  expect((await plain.estimate({ formula })).warnings.join()).toMatch(message),
);

test("what needs a hash is refused without one", async () => {
  expect((await plain.estimate({ formula: "ligero_commit(2^10)" })).error).toMatchObject({
    kind: "missing_operation",
    subject: "merkle_commit",
  });
});

describe("signatures and blobs", () => {
  const on = { curve: "bls12_381" };
  const ofGroups = (...ids) => ids.flatMap((id) => [`${id}_G1`, `${id}_G2`]);
  const singles = (ids) => ids.map((id) => series(id, 100, on));
  const bare = [...toySeries(on), ...singles(["add_G2", ...ofGroups("hash_to")])];
  const withoutEncodings = estimatorOf(record("box", bare));
  const full = estimatorOf(
    record("box", [
      ...bare,
      ...singles(ofGroups("compress", "decompress", "mixed_add")),
      ...singles(["sub_ff", "mul_base_G1", "mul_double_base_G1"]),
      ...["sha256_bytes", "msm_Gt", "fft_G1", "batch_invert"].map((id) =>
        series(id, (n) => 9 * n, on),
      ),
    ]),
  );
  const groupCalls = async (formula) => {
    const counts = {};
    for (const { operation, size, count } of (await full.estimate({ formula })).terms) {
      const call = size ? `${operation}(${size})` : operation;
      if (/_G|pairing/.test(operation)) counts[call] = (counts[call] ?? 0) + count;
    }
    return counts;
  };

  test.each([
    ["bls_signature_bytes()", 96],
    ["bls_signature_bytes(g1)", 48],
    ["bls_key_bytes()", 48],
    ["bbs_signature_bytes()", 80],
    ["bbs_proof_bytes(10, disclosed = 10)", 272],
    ["bbs_proof_bytes(10, disclosed = 4)", 272 + 6 * 32],
  ])("%s is %d", async (formula, bytes) =>
    expect((await full.estimate({ formula })).amount.value).toBe(bytes),
  );

  test.each([
    ["bls_sign(g1)", { hash_to_G1: 1, mul_G1: 1, compress_G1: 1 }],
    ["bls_aggregate_verify(7)", { decompress_G2: 1, hash_to_G2: 7, "msm_Gt(8)": 1 }],
    [
      "bls_multisig_verify(7)",
      { mixed_add_G1: 6, compress_G1: 1, decompress_G2: 1, hash_to_G2: 1, "msm_Gt(2)": 1 },
    ],
    ["threshold_bls_combine(5)", { mul_G2: 5, add_G2: 5, compress_G2: 1 }],
    ["threshold_bls_combine(5, together)", { "msm_G2(5)": 1, compress_G2: 1 }],
    ["schnorr_verify()", { mul_double_base_G1: 1, compress_G1: 1 }],
    ["bbs_prove(10, disclosed = 3)", { "msm_G1(10)": 1, "msm_G1(8)": 1, mul_G1: 6 }],
    ["blob_prove_cells()", { "msm_G1(64)": 128, mul_G1: 770, compress_G1: 770 + 2 * 896 }],
    ["blob_prove_cells(library)", { "msm_G1(64)": 128, "fft_G1(128)": 2 }],
    ["blob_batch_verify(6)", { decompress_G1: 12, "msm_G1(6)": 3, mul_G1: 1, "msm_Gt(2)": 1 }],
    ["blob_batch_verify(1)", { decompress_G1: 2, mul_G1: 1, mul_G2: 1, "msm_Gt(2)": 1 }],
  ])("%s calls %j in its groups", async (formula, expected) =>
    expect(await groupCalls(formula)).toEqual(expected),
  );

  test.each([
    ["bls_sign()", /point compression was not measured/],
    ["bls_verify()", /point decompression was not measured/],
    ["schnorr_sign()", /SHA-256 was not measured/],
    ["blob_verify()", /SHA-256 was not measured/],
  ])("%s is a lower bound that names what was not measured", async (formula, missing) => {
    const { amount, warnings } = await withoutEncodings.estimate({ formula });
    expect(amount.basis).toBe("at_least");
    expect(warnings.join()).toMatch(missing);
    expect((await full.estimate({ formula })).amount.basis).not.toBe("at_least");
  });

  test("a BLS signature is refused without a hash to the curve", async () =>
    expect((await plain.estimate({ formula: "bls_sign()" })).error).toMatchObject({
      kind: "missing_operation",
      subject: "hash_to_G2",
    }));

  test.each([
    ["bbs_prove(3, disclosed = 4)", /No more messages can be disclosed/],
    ["bls_aggregate(0)", /at least one signer/],
    ["threshold_bls_combine(0)", /at least one share/],
    ["blob_verify_cells(2, blobs = 3)", /at least one cell/],
  ])("%s is refused", async (formula, message) =>
    expect((await full.estimate({ formula })).error.message).toMatch(message),
  );

  test("blobs are refused on another curve", async () =>
    expect((await plain.estimate({ formula: "blob_commit()" })).error.message).toMatch(
      /BLS12-381/,
    ));
});
