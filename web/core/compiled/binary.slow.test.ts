import fc from "fast-check";
import { F1Field } from "ffjavascript";
import { readR1cs } from "r1csfile";
import { curves, plonk, r1cs as snarkjsR1cs, wtns, zKey } from "snarkjs";
import { afterAll, describe, expect, test } from "vitest";
import { insecurePowers } from "../../../harness/shared/node/powers.ts";
import { BN254, r1csOf, read, squarings, wtnsOf } from "../../../test-support/compiled.ts";
import { evidenceOf, record, toySeries } from "../../../test-support/fixtures.ts";
import { InputError } from "../base/errors.ts";
import { cost } from "../cost/cost.ts";
import { checkedCostQuery } from "../records/records.ts";
import { readCircuitFrom, withAdded } from "./combine.ts";
import { readPart } from "./read.ts";
import { blobSource } from "./source.ts";

const POWER = 8;
const powers = new Uint8Array(await insecurePowers(POWER));
afterAll(async () => (await curves.getCurveFromName("bn128")).terminate());

const CIRCUITS = fc.integer({ min: 5, max: 14 }).chain((wires) => {
  const side = fc.dictionary(fc.nat(wires - 1).map(String), fc.bigInt(1n, BN254 - 1n), {
    maxKeys: 6,
  });
  const constraints = fc.array(fc.tuple(side, side, side), { minLength: 1, maxLength: 12 });
  return fc.record({
    wires: fc.constant(wires),
    outputs: fc.nat(2),
    inputs: fc.nat(2),
    constraints,
  });
});

async function keyOf(setup, r1cs, from = powers) {
  const key = { type: "mem" };
  expect(await setup(new Uint8Array(r1cs), from, key)).not.toBe(-1);
  return Buffer.from(key.data);
}

/** These powers serve one domain in Groth16's set-up, so it gets as many rows as fill that. */
const filled = (circuit) => ({
  ...circuit,
  constraints: [
    ...circuit.constraints,
    ...Array(2 ** (POWER - 1)).fill([{ 1: 1n }, { 2: 1n }, {}]),
  ],
});

describe("against iden3's own", () => {
  test("an .r1cs has the counts that r1csfile reads", () =>
    fc.assert(
      fc.asyncProperty(CIRCUITS, async (made) => {
        const file = await r1csOf(made);
        const theirs = await readR1cs(new Uint8Array(file), {
          getFieldFromPrime: (prime) => new F1Field(prime),
        });
        const wiresIn = (side) => theirs.constraints.flatMap((row) => Object.keys(row[side]));
        expect((await read({ file })).circuit).toEqual({
          kind: "r1cs",
          toolchain: "circom",
          curve: "bn254",
          constraints: theirs.nConstraints,
          wires: theirs.nVars,
          public: theirs.nOutputs + theirs.nPubInputs,
          a_wires: new Set(wiresIn(0)).size || undefined,
          b_wires: new Set(wiresIn(1)).size || undefined,
          coefficients: wiresIn(0).length + wiresIn(1).length || undefined,
          gates: expect.any(Number),
        });
      }),
    ));

  test("its gates are those of snarkjs' PLONK set-up", () =>
    fc.assert(
      fc.asyncProperty(CIRCUITS, async (made) => {
        const r1cs = await r1csOf(made);
        const key = await keyOf(plonk.setup, r1cs);
        const [ours, theirs] = [(await read({ r1cs })).circuit, (await read({ key })).circuit];
        expect([theirs.gates, theirs.public]).toEqual([ours.gates, ours.public]);
        expect(theirs.additions).toBe(ours.gates - ours.constraints);
        expect((await read({ key, r1cs })).circuit).toEqual(ours);
      }),
      { numRuns: 60 },
    ));

  test("a Groth16 key has its .r1cs' counts, and they give its size but for its header", () =>
    fc.assert(
      fc.asyncProperty(CIRCUITS, async (made) => {
        const r1cs = await r1csOf(filled(made));
        const key = await keyOf(zKey.newZKey, r1cs);
        const { gates: _, ...circuit } = (await read({ r1cs })).circuit;
        expect((await read({ key })).circuit).toEqual(circuit);
        const evidence = evidenceOf(record("toy", toySeries()));
        const priced = await cost(evidence, { prover: "snarkjs_groth16", circuit }, ["key"]);
        expect(Math.abs(priced.key.value - key.length)).toBeLessThan(1000);
      }),
      { numRuns: 15 },
    ));

  test("a witness has the shares of the values that snarkjs reads", () => {
    const value = fc.oneof(
      fc.constantFrom(0n, 1n, 65535n, 65536n, 2n ** 32n, BN254 - 1n),
      fc.bigInt(0n, BN254 - 1n),
    );
    return fc.assert(
      fc.asyncProperty(fc.array(value, { minLength: 1, maxLength: 50 }), async (values) => {
        const file = wtnsOf(values);
        const theirs = await wtns.exportJson(new Uint8Array(file));
        const share = (holds) => theirs.filter(holds).length / theirs.length;
        const { wires, shares } = await readPart(blobSource("w", new Blob([file])));
        expect(wires).toBe(theirs.length);
        expect(Math.abs(shares.zero - share((one) => one === 0n))).toBeLessThan(0.0051);
        expect(Math.abs(shares.full - share((one) => one >= 65536n))).toBeLessThan(0.0051);
        expect(shares.zero + shares.small + shares.full).toBeCloseTo(1, 9);
      }),
    );
  });
});

const chain = squarings(130);
const r1cs = await r1csOf(chain);
const FILES = {
  r1cs,
  groth16: await keyOf(zKey.newZKey, r1cs),
  plonk: await keyOf(plonk.setup, r1cs),
  witness: wtnsOf(chain.values),
};
const withFile = (name, file) => read(name === "witness" ? { r1cs, file } : { file });
const changed = (file, at, word) => {
  const copy = Buffer.from(file);
  copy.writeUInt32LE(word, at);
  return copy;
};

describe.each(Object.entries(FILES))("a damaged %s file", (name, file) => {
  test("that is cut anywhere is said to be", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 4, max: file.length - 1 }), async (length) => {
        await expect(withFile(name, file.subarray(0, length))).rejects.toThrow(
          "file: it is cut short",
        );
      }),
    ));

  test("gives a valid shape or a refusal, and nothing else", () => {
    const place = fc.oneof(fc.nat(320), fc.nat(file.length - 4));
    const word = fc.oneof(
      fc.constantFrom(0, 1, 2, 2 ** 28, 2 ** 31, 2 ** 32 - 1),
      fc.nat(2 ** 32 - 1),
    );
    return fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(place, word), { minLength: 1, maxLength: 3 }),
        async (edits) => {
          const damaged = edits.reduce((bytes, [at, value]) => changed(bytes, at, value), file);
          const outcome = await withFile(name, damaged).catch((error) => error);
          if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
          else
            expect(checkedCostQuery({ circuit: outcome.circuit }, "It").circuit).toEqual(
              outcome.circuit,
            );
        },
      ),
      { numRuns: 1500 },
    );
  });

  test("of a later version is refused as that", () =>
    expect(withFile(name, changed(file, 4, 3))).rejects.toThrow("it is of version 3"));
});

test.each([
  [
    "an unknown field",
    { file: await r1csOf({ ...chain, prime: 2n ** 255n - 19n }) },
    "its field is unknown",
  ],
  [
    "2^32 constraints in its header",
    { file: changed(r1cs, 84, 2 ** 32 - 1) },
    "constraints end before their count does",
  ],
  ["2^32 wires in its header", { file: changed(r1cs, 60, 2 ** 32 - 1) }, "over the limit of 2^28"],
  [
    "a longer witness",
    { r1cs, w: wtnsOf([...chain.values, 0n]) },
    "w: this is a witness for another circuit: it has 133 values, and r1cs has 132 wires",
  ],
  [
    "a witness of that length",
    { r1cs, w: wtnsOf(chain.values.with(9, 5n)) },
    "another circuit: it does not satisfy constraint 8 of r1cs",
  ],
  [
    "a witness of another field",
    { r1cs, w: wtnsOf(chain.values, 2n ** 64n - 2n ** 32n + 1n) },
    "another circuit: it is for Goldilocks",
  ],
  ["a witness alone", { w: FILES.witness }, "There is no circuit yet"],
  ["two circuits", { r1cs, other: await r1csOf(squarings(7)) }, "These are two circuits"],
  ["powers of tau", { powers }, "powers of tau, which hold no circuit"],
])("%s is named as the cause", (_, files, cause) => expect(read(files)).rejects.toThrow(cause));

test.each(["r1cs", "groth16", "plonk"])(
  "a witness goes with the %s file, in either order",
  async (name) => {
    const { witness, [name]: file } = FILES;
    for (const files of [
      { witness, file },
      { file, witness },
    ])
      expect((await read(files)).circuit.witness).toEqual({ zero: 0, small: 0.04, full: 0.96 });
  },
);

test("a file is read a window at a time, with progress, and not at all past the limit", async () => {
  const source = blobSource("large", new Blob([await r1csOf(squarings(80_000))]));
  const [lengths, progress] = [[], []];
  const watched = {
    ...source,
    read: (start, length) => lengths.push(length) && source.read(start, length),
  };
  const { circuit } = await readCircuitFrom([watched], {
    onProgress: (done) => progress.push(done),
  });
  expect([circuit.constraints, circuit.coefficients, circuit.a_wires]).toEqual([
    80_000, 160_000, 80_000,
  ]);
  expect(Math.max(...lengths)).toBeLessThan(source.size / 2);
  expect(Math.max(...progress)).toBeGreaterThan(0.5);

  lengths.length = 0;
  await expect(readCircuitFrom([{ ...watched, size: 17e9 }])).rejects.toThrow(
    "it is 1.00 GB over the limit of 16.0 GB",
  );
  expect(Math.max(...lengths)).toBe(4);
  await expect(readCircuitFrom([{ ...watched, size: 16e9 + 1 }])).rejects.toThrow(
    "it is 1 B over the limit of 16.0 GB",
  );
});

test("a file that is added joins those of its circuit, and another circuit's replaces them", async () => {
  const held = async (name, file) => {
    const source = blobSource(name, new Blob([file]));
    return { ...(await readPart(source)), source };
  };
  const before = [await held("r1cs", r1cs), await held("witness", FILES.witness)];
  const after = async (...file) =>
    (await withAdded(before, [await held(...file)])).map(({ source }) => source.name);
  expect(await after("key", FILES.groth16)).toEqual(["r1cs", "witness", "key"]);
  expect(await after("second", FILES.witness)).toEqual(["r1cs", "second"]);
  expect(await after("again", r1cs)).toEqual(["witness", "again"]);
  expect(await after("other", await r1csOf(squarings(7)))).toEqual(["other"]);
});

test("an .r1cs that is given again keeps its key and its witness, and an edited one does not", async () => {
  const held = async (name, file) => {
    const source = blobSource(name, new Blob([file]));
    return { ...(await readPart(source)), source };
  };
  const before = await Promise.all(
    ["r1cs", "groth16", "witness"].map((name) => held(name, FILES[name])),
  );
  const after = async (file) =>
    (await withAdded(before, [await held("new", file)])).map(
      ({ source, role }) => `${source.name} ${role}`,
    );
  const edited = (row) => r1csOf({ ...chain, constraints: chain.constraints.with(0, row) });
  expect(await after(r1cs)).toEqual(["groth16 zkey", "witness witness", "new r1cs"]);
  // The first edit changes a count, and the second only a coefficient.
  expect(await after(await edited([{ 0: 1n, 1: 1n }, { 1: 1n }, { 2: 1n }]))).toEqual(["new r1cs"]);
  expect(await after(await edited([{ 1: 2n }, { 1: 1n }, { 2: 1n }]))).toEqual([
    "new r1cs",
    "witness unused",
  ]);
});

/** Where a section's contents start. */
function startOf(file, section) {
  let at = 12;
  while (file.readUInt32LE(at) !== section) at += 12 + Number(file.readBigUInt64LE(at + 4));
  return at + 12;
}

// An .r1cs has one prime of 36 bytes before its counts, and a key has two.
test.each([
  ["r1cs", 1, 36, 2 ** 28, "counts 268,435,456 wires"],
  ["r1cs", 1, 36, 133, "counts 133 wires"],
  ["groth16", 2, 72, 2 ** 28, "counts 268,435,456 wires"],
  ["groth16", 2, 76, 2, "counts 2 public signals"],
  ["groth16", 2, 80, 2 ** 21, "counts a domain of 2,097,152"],
  ["groth16", 4, 0, 131, "counts 131 coefficients"],
  ["plonk", 2, 76, 2, "counts 2 public signals"],
  ["plonk", 2, 80, 2 ** 21, "counts a domain of 2,097,152"],
  ["plonk", 2, 84, 5, "counts 5 additions"],
  ["plonk", 2, 88, 65, "counts 65 rows"],
])(
  "a count in the %s file is held to its sections' lengths (%i, %i, %i)",
  (name, section, offset, count, cause) => {
    const file = changed(FILES[name], startOf(FILES[name], section) + offset, count);
    return expect(read({ file })).rejects.toThrow(`file: it is damaged: it ${cause}`);
  },
);

test("an .r1cs without labels has its wires held to its constraints", async () => {
  const bare = changed(r1cs.subarray(0, startOf(r1cs, 3) - 12), 8, 2);
  expect((await read({ bare })).circuit.wires).toBe(132);
  await expect(read({ bare: changed(bare, 60, 2 ** 28) })).rejects.toThrow(
    "name only the first 132",
  );
});

test("an .r1cs that snarkjs exported to JSON has the same counts", () =>
  fc.assert(
    fc.asyncProperty(CIRCUITS, async (made) => {
      const file = await r1csOf(made);
      const json = JSON.stringify(await snarkjsR1cs.exportJson(new Uint8Array(file)));
      expect((await read({ json })).circuit).toEqual((await read({ file })).circuit);
    }),
    { numRuns: 3 },
  ));

test("a Blob whose stream has no reader for a given buffer is read all the same", async () => {
  class Plain extends Blob {
    slice(start, end) {
      return Object.assign(super.slice(start, end), { stream: () => new ReadableStream() });
    }
  }
  const { circuit } = await readCircuitFrom([blobSource("plain", new Plain([r1cs]))]);
  expect(circuit).toEqual((await read({ r1cs })).circuit);
});

test("a file that arrives in pieces is read whole", async () => {
  const source = blobSource("pieces", new Blob(["ab", "cd", "ef"]));
  expect(String.fromCharCode(...(await source.read(1, 4)))).toBe("bcde");
  expect(String.fromCharCode(...(await source.read(3, 9)))).toBe("def");
});
