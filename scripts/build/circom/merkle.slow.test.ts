import { readFileSync } from "node:fs";
import { WitnessCalculatorBuilder } from "circom_runtime";
import { buildBn128 } from "ffjavascript";
import { groth16, zKey } from "snarkjs";
import { afterAll, expect, test, vi } from "vitest";
import { inRoot } from "../../tools/paths.ts";

const read = (name) => new Uint8Array(readFileSync(inRoot("generated/circom", name)));
const calculator = await WitnessCalculatorBuilder(read("merkle.wasm"), { memorySize: 1 });
const siblings = Array.from({ length: 36 }, (_, i) => 100 + i);
const PATH = { leaf: 7, siblings, isRight: siblings.map((sibling) => sibling % 2) };

const rootOf = async (path) => (await calculator.calculateWitness(path))[1];

afterAll(async () => (await buildBn128()).terminate());

test("a proof verifies for its root alone, and not from a tampered witness", async () => {
  const key = read("merkle.zkey");
  const verifyingKey = await zKey.exportVerificationKey(key);
  const witness = await calculator.calculateWTNSBin(PATH);
  const { proof, publicSignals } = await groth16.prove(key, witness);
  expect(await groth16.verify(verifyingKey, publicSignals, proof)).toBe(true);
  const otherRoot = String(await rootOf({ ...PATH, leaf: 8 }));
  expect(await groth16.verify(verifyingKey, [otherRoot], proof)).toBe(false);

  witness[witness.length - 32] ^= 1;
  const forged = await groth16.prove(key, witness);
  expect(await groth16.verify(verifyingKey, publicSignals, forged.proof)).toBe(false);
});

test("a node and its sibling may change places, and a position must be a bit", async () => {
  const swapped = { leaf: 100, siblings: siblings.with(0, 7), isRight: PATH.isRight.with(0, 1) };
  expect(await rootOf(swapped)).toBe(await rootOf(PATH));
  vi.spyOn(console, "error").mockImplementation(() => {});
  await expect(rootOf({ ...PATH, isRight: PATH.isRight.with(3, 2) })).rejects.toThrow(/Assert/);
});

test("in the best tree, a node has any of eight places, and must have one", async () => {
  const best = await WitnessCalculatorBuilder(read("merkle-best.wasm"), { memorySize: 1 });
  const path = {
    leaf: 7,
    siblings: Array(12).fill(siblings.slice(0, 8)),
    positions: Array(12).fill(0),
  };
  const at = async (position) =>
    (await best.calculateWitness({ ...path, positions: path.positions.with(5, position) }))[1];
  const roots = new Set();
  for (let position = 0; position < 8; position++) roots.add(await at(position));
  expect(roots.size).toBe(8);
  vi.spyOn(console, "error").mockImplementation(() => {});
  await expect(at(8)).rejects.toThrow(/Assert/);
});
