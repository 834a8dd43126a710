// The built `zkgauge/groth16` on 500 seeded random circuits, with snarkjs's verifier as the judge.
import { range } from "d3-array";
import { curves, groth16, zKey } from "snarkjs";
import { afterAll, expect, test } from "vitest";
import { prove, verify } from "../../dist/groth16/index.js";
import { insecureKey } from "../../scripts/build/circom/zkey.ts";
import { BN254, wtnsOf } from "../../test-support/compiled.ts";
import { randomCircuits, randomOf } from "../../test-support/groth16/random.ts";

const curve = await curves.getCurveFromName("bn128");
afterAll(() => curve.terminate());

function randomSize(seed) {
  const { below, pick } = randomOf(`size ${seed}`);
  const wires = 2 + below(pick([4, 16, 16, 64, 200]));
  const publics = below(Math.min(wires, pick([1, 3, 3, 12])));
  return { wires, publics, constraints: 1 + below(pick([4, 16, 16, 64, 200])) };
}

/** A key has a row for each constraint, for each public signal and for the constant. */
const withRows = (rows, wires) => ({ wires, publics: 1, constraints: rows - 2 });

const CHOSEN_SIZES = [
  { wires: 2, publics: 0, constraints: 1 },
  { wires: 2, publics: 1, constraints: 1 },
  { wires: 100, publics: 99, constraints: 20 },
  { wires: 1500, publics: 0, constraints: 1 },
  { wires: 3, publics: 0, constraints: 1500 },
  ...range(2, 11).flatMap((power) => [-1, 0, 1].map((by) => withRows(2 ** power + by, 2 ** power))),
  withRows(2 ** 11 + 1, 5000),
  withRows(2 ** 12, 3000),
];
const SINGLE_SIZES = range(400).map((seed) => CHOSEN_SIZES[seed] ?? randomSize(seed));
const PAIR_SIZES = [withRows(2000, 2000), ...range(49).map((seed) => randomSize(`pair ${seed}`))];

const plus = (text, amount) => String(BigInt(text) + amount);
const minus = (text) => String((curve.q - BigInt(text)) % curve.q);
const negatedG1 = ([x, y, z]) => [x, minus(y), z];
const negatedG2 = ([x, y, z]) => [x, y.map(minus), z];

/** Each gives the points to replace. */
const PROOF_DAMAGES = [
  ({ pi_a }) => ({ pi_a: negatedG1(pi_a) }),
  ({ pi_b }) => ({ pi_b: negatedG2(pi_b) }),
  ({ pi_c }) => ({ pi_c: negatedG1(pi_c) }),
  ({ pi_a, pi_c }) => ({ pi_a: pi_c, pi_c: pi_a }),
  ({ pi_a }) => ({ pi_a: pi_a.with(0, plus(pi_a[0], 1n)) }),
  ({ pi_b }) => ({ pi_b: pi_b.with(0, pi_b[0].toReversed()) }),
  ({ pi_c }) => ({ pi_c: pi_c.with(1, plus(pi_c[1], 1n)) }),
  () => ({ pi_a: ["0", "1", "0"] }),
  () => ({ pi_c: ["1", "2", "1"] }),
];
/** The second leaves a signal the same in the field, which must not pass either. */
const SIGNAL_DAMAGES = [1n, BN254];

function damaged({ proof, publicSignals }, { below, oneIn, pick }) {
  if (publicSignals.length === 0 || !oneIn(3))
    return { proof: { ...proof, ...pick(PROOF_DAMAGES)(proof) }, publicSignals };
  const index = below(publicSignals.length);
  const signal = plus(publicSignals[index], pick(SIGNAL_DAMAGES));
  return { proof, publicSignals: publicSignals.with(index, signal) };
}

async function withKeys(circuit, name) {
  const key = await insecureKey(circuit.r1cs);
  const verifyingKey = await zKey.exportVerificationKey(key);
  return { ...circuit, name, key, verifyingKey, random: randomOf(`damage ${name}`) };
}

async function verdicts({ verifyingKey }, { proof, publicSignals }) {
  const [snarkjs, ours] = await Promise.all(
    [groth16.verify, verify].map((check) => check(verifyingKey, publicSignals, proof)),
  );
  return { snarkjs, ours };
}

/** Both verifiers accept the proof of a witness, and refuse it once it is damaged. */
async function expectProof(circuit, witness) {
  const { name, key, r1cs, random } = circuit;
  const proved = await prove(key, wtnsOf(witness));
  expect(proved.publicSignals, name).toEqual(witness.slice(1, 1 + r1cs.nPubInputs).map(String));
  expect(await verdicts(circuit, proved), name).toEqual({ snarkjs: true, ours: true });
  const broken = damaged(proved, random);
  expect(await verdicts(circuit, broken), name).toEqual({ snarkjs: false, ours: false });
}

/** The prover checks its own proof, so a wrong witness gives none at all. */
const expectRefusal = ({ name, key, wrong }) =>
  expect(prove(key, wtnsOf(wrong)), name).rejects.toThrow("does not verify");

test("each of 400 circuits has a proof that snarkjs accepts, and none from a wrong witness", async () => {
  for (const [seed, size] of SINGLE_SIZES.entries()) {
    const circuit = await withKeys(randomCircuits(1, size, seed)[0], `circuit ${seed}`);
    // A key is new to the prover in a refusal, or else in a proof.
    if (seed % 2 === 0) await expectRefusal(circuit);
    await expectProof(circuit, circuit.witnesses[0]);
    if (seed % 2 === 1) await expectRefusal(circuit);
  }
});

test("nothing of a key or a witness carries over, in 50 pairs of keys of equal size", async () => {
  for (const [seed, size] of PAIR_SIZES.entries()) {
    const name = `pair ${seed}`;
    const [one, other] = await Promise.all(
      randomCircuits(2, size, name).map((circuit) => withKeys(circuit, name)),
    );
    expect(one.key.length, name).toBe(other.key.length);
    await expectProof(one, one.witnesses[0]);
    await expectProof(one, one.witnesses[1]);
    await expectRefusal(one);
    await expectProof(other, other.witnesses[0]);
    await expectRefusal(other);
    await expectProof(one, one.witnesses[0]);
    // A caller may read its next key into the same buffer.
    one.key.set(other.key);
    await expectProof({ ...other, key: one.key }, other.witnesses[1]);
  }
});
