import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { curves, groth16, zKey } from "snarkjs";
import { afterAll, expect, test } from "vitest";
import * as bundle from "#generated/bundles/groth16-unshared/index.js";
import { insecurePowers } from "../../../harness/shared/node/powers.ts";
import { inRoot } from "../../../scripts/tools/paths.ts";
import { BN254, r1csOf, wtnsOf } from "../../../test-support/compiled.ts";
import { damaged, extended, flip, HEADER_COUNTS, spanOf } from "../../../test-support/damage.ts";
import { sourceOf } from "../compiled/source.ts";
import { openZkey, verifyingPart } from "../compiled/zkey.ts";
import { proveGroth16 } from "./groth16.ts";

bundle.initSync({
  module: readFileSync(inRoot("generated/bundles/groth16-unshared/index_bg.wasm")),
});
afterAll(async () => (await curves.getCurveFromName("bn128")).terminate());

const read = (name) => new Uint8Array(readFileSync(inRoot("generated/circom", name)));
const [KEY, WITNESS] = [read("merkle.zkey"), read("merkle.wtns")];
const prove = (key, witness, itemsInAPiece) =>
  proveGroth16(bundle, sourceOf("key", key), sourceOf("witness", witness), itemsInAPiece);
const verifies = async (key, { proof, publicSignals }) =>
  groth16.verify(await zKey.exportVerificationKey(key), publicSignals, proof);

test("snarkjs accepts its proofs, whole or in pieces, and each is blinded anew", async () => {
  const proofs = [
    await prove(KEY, WITNESS),
    await prove(new Blob([KEY]), new Blob([WITNESS]), 1000),
  ];
  for (const proved of proofs) expect(await verifies(KEY, proved)).toBe(true);
  for (const point of ["pi_a", "pi_b", "pi_c"])
    expect(proofs[0].proof[point]).not.toEqual(proofs[1].proof[point]);
  const part = await verifyingPart(sourceOf("key", KEY));
  expect(await zKey.exportVerificationKey(part)).toEqual(await zKey.exportVerificationKey(KEY));
});

test("a witness of bits proves its SHA-256 digest", async () => {
  const key = read("sha256.zkey");
  const proved = await prove(key, read("sha256.wtns"));
  expect(await verifies(key, proved)).toBe(true);
  const message = Buffer.from("924924".repeat(11).slice(0, 64), "hex");
  expect(
    proved.publicSignals.map((half) => BigInt(half).toString(16).padStart(32, "0")).join(""),
  ).toBe(createHash("sha256").update(message).digest("hex"));
});

test.each([
  ...[2, 3, 5, 7, 8, 9].map((section) => [section, flip(-40), "a point is off the curve"]),
  [9, (section) => section.fill(255, 0, 32), "a point is off the curve"],
  [2, (section) => section.fill(0, section.length - 128), "is the identity"],
  [4, (section) => section.writeUInt32LE(2, 4), "a coefficient is outside"],
  [4, (section) => section.writeUInt32LE(2 ** 20, 8), "a coefficient is outside"],
  [4, (section) => section.writeUInt32LE(2 ** 20, 12), "a coefficient is outside"],
  [4, flip(20), "does not verify"],
  [1, (section) => section.writeUInt32LE(2), "a key for PLONK"],
])("a key damaged in section %i is refused (%#)", (section, change, cause) =>
  expect(prove(damaged(KEY, section, change), WITNESS)).rejects.toThrow(cause),
);

test("the points that a proof keeps never stand in for others", async () => {
  const swap = (points) => points.copyWithin(0, 64, 128);
  for (const [key, cause] of [
    [damaged(KEY, 9, flip(-40)), "a point is off the curve"],
    [damaged(KEY, 7, flip(-40)), "a point is off the curve"],
    [damaged(KEY, 9, swap), "does not verify"],
  ]) {
    expect(await verifies(KEY, await prove(KEY, WITNESS))).toBe(true);
    await expect(prove(key, WITNESS)).rejects.toThrow(cause);
  }
});

test("a key that is too large to keep is summed a piece at a time", async () => {
  const unused = 330_000;
  const countThem = (at) => (header) => header.writeUInt32LE(header.readUInt32LE(at) + unused, at);
  const key = Object.entries({ 5: 64, 6: 64, 7: 128, 8: 64 }).reduce(
    (file, [section, bytes]) => extended(file, Number(section), unused * bytes),
    damaged(KEY, 2, countThem(HEADER_COUNTS)),
  );
  const witness = extended(damaged(WITNESS, 1, countThem(36)), 2, unused * 32);
  const memoryBefore = bundle.wasmMemory().buffer.byteLength;
  expect(await verifies(KEY, await prove(key, witness, 5000))).toBe(true);
  expect(bundle.wasmMemory().buffer.byteLength - memoryBefore).toBeLessThan(key.length / 2);
});

test("no proof is returned if A would be the identity, which cannot be blinded", async () => {
  const { G1 } = await curves.getCurveFromName("bn128");
  const alphaStart = spanOf(KEY, 2)[0] + HEADER_COUNTS + 12;
  const minusAlpha = G1.neg(KEY.slice(alphaStart, alphaStart + 64));
  const key = damaged(KEY, 5, (points) => points.fill(0).set(minusAlpha));
  await expect(prove(key, WITNESS)).rejects.toThrow("could not be blinded");
});

test("a domain that the key's sections contradict is refused before any memory is taken", async () => {
  const key = damaged(KEY, 2, (section) => section.writeUInt32LE(2 ** 21, HEADER_COUNTS + 8));
  const memoryBefore = bundle.wasmMemory().buffer.byteLength;
  await expect(prove(key, WITNESS)).rejects.toThrow("is damaged");
  expect(bundle.wasmMemory().buffer.byteLength).toBe(memoryBefore);
});

test("the module itself holds a header's counts to the lengths of the parts", async () => {
  const { wires, publics, domain } = (await openZkey(sourceOf("key", KEY))).counts;
  const [headerStart, headerEnd] = spanOf(KEY, 2);
  const points = KEY.subarray(headerStart + HEADER_COUNTS + 12, headerEnd);
  const lengths = {
    Witness: 32 * wires,
    Coefficients: 44,
    H: 64 * domain,
    Inputs: 64 * (publics + 1),
    A: 64 * wires,
    B2: 128 * wires,
    C: 64 * (wires - publics - 1),
  };
  const start = (rows, changes) => {
    const stated = BigUint64Array.from(Object.values({ ...lengths, ...changes }), BigInt);
    new bundle.Groth16(wires, publics, rows, points, stated).free();
  };
  start(domain);
  expect(() => start(2 ** 21)).toThrow("the part H is not of the size");
  expect(() => start(3000)).toThrow("counts contradict");
  expect(() => start(2 ** 22)).toThrow("2^21 wires or rows");
  for (const [part, bytes] of Object.entries(lengths))
    expect(() => start(domain, { [part]: bytes + 128 })).toThrow(`the part ${part} is not`);
});

/** A point of the twisted curve that is outside G2, as almost all of its points are. */
async function pointOutsideG2() {
  const { G2, F2, r } = await curves.getCurveFromName("bn128");
  for (let x = F2.one; ; x = F2.add(x, F2.one)) {
    const square = F2.add(F2.mul(F2.square(x), x), G2.b);
    if (!F2.isSquare(square)) continue;
    const point = Uint8Array.of(...x, ...F2.sqrt(square));
    expect(G2.isZero(G2.timesScalar(point, r))).toBe(false);
    return point;
  }
}

test.each([
  ["δ", 2, (section) => section.length - 128],
  ["the constant wire's point in B", 7, () => 0],
])("no proof is returned if %s is outside G2", async (_, number, position) => {
  const point = await pointOutsideG2();
  const key = damaged(KEY, number, (section) => section.set(point, position(section)));
  await expect(prove(key, WITNESS)).rejects.toThrow("does not verify");
});

test.each([
  [damaged(WITNESS, 2, flip(1000)), "the witness is not for this key"],
  [damaged(WITNESS, 2, flip(0)), "its first value is not 1"],
  [damaged(WITNESS, 2, (values) => values.fill(255, 64, 96)), "outside the field"],
  [read("sha256.wtns"), "it is for another circuit"],
  [WITNESS.subarray(0, -1), "cut short"],
  [KEY, "not a .wtns"],
])("a wrong witness is refused (%#)", (witness, cause) =>
  expect(prove(KEY, witness)).rejects.toThrow(cause),
);

test("files in the wrong order are named", () =>
  expect(prove(WITNESS, KEY)).rejects.toThrow("key: it is not a .zkey"));

test.each([
  [2, 0],
  [2, 2],
  [5, 3],
])(
  "it proves from snarkjs's own key of 2^%i rows, with %i public signals",
  async (power, inputs) => {
    const values = [1n, 0n, 1n, BN254 - 1n, 7n];
    const terms = fc.array(fc.tuple(fc.nat(), fc.bigInt(1n, BN254 - 1n)), { maxLength: 4 });
    const sides = fc.sample(fc.tuple(terms, terms), {
      numRuns: 2 ** power - inputs - 1,
      seed: power,
    });
    const constraints = sides.map((pair) => {
      const factors = pair.map((side) =>
        Object.fromEntries(side.map(([wire, by]) => [wire % values.length, by])),
      );
      const [a, b] = factors.map((side) =>
        Object.entries(side).reduce((sum, [wire, by]) => sum + values[wire] * by, 0n),
      );
      return [...factors, { [values.push((a * b) % BN254) - 1]: 1n }];
    });
    const r1cs = await r1csOf({ wires: values.length, outputs: 0, inputs, constraints });
    const key = { type: "mem" };
    await zKey.newZKey(new Uint8Array(r1cs), new Uint8Array(await insecurePowers(power)), key);
    const proved = await prove(key.data, wtnsOf(values));
    expect(proved.publicSignals).toEqual(values.slice(1, inputs + 1).map(String));
    expect(await verifies(key.data, proved)).toBe(true);
  },
);
