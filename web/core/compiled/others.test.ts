// The files that people hand over with a circuit, or in place of one.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { read, sample, wtnsOf } from "../../../test-support/compiled.ts";
import { whatCostReads } from "./read.ts";
import { sourceOf } from "./source.ts";

const bytesOf = (name) => readFileSync(sample(name));
const [r1cs, json] = [bytesOf("cube.r1cs"), String(bytesOf("cube.r1cs.json"))];
const CUBE = {
  kind: "r1cs",
  toolchain: "circom",
  curve: "bn254",
  constraints: 3,
  wires: 6,
  public: 2,
};
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"ab".repeat(32)}\nsize 73400912\n`;
const ELEMENT = `"0x${"0a".repeat(32)}"`;
const gnarkWitness = Buffer.concat([
  Buffer.from("000000010000000200000003", "hex"),
  Buffer.alloc(96, 1),
]);

const OTHERS = [
  ["cube.sym", bytesOf("cube.sym"), /circom's list of signal names.* Give the \.r1cs/],
  [
    "verification_key.json",
    bytesOf("verification-key.json"),
    /a verifying key, which does not hold the circuit's size\. Give the \.r1cs or the \.zkey/,
  ],
  ["pointer.zkey", POINTER, /Git LFS pointer to a file of 73\.4 MB.*git lfs pull/],
  [
    "gnark.r1cs",
    bytesOf("gnark-0.14.r1cs"),
    /gnark's compiled circuit.* nbConstraints=, or the size/,
  ],
  [
    "gnark.scs",
    bytesOf("gnark-0.14.scs"),
    /gnark's compiled circuit.* nbConstraints=, or the size/,
  ],
  [
    "sp1.txt",
    bytesOf("zkvm-sp1-cycles.txt"),
    /SP1's report of 4,271,905 cycles.*zkvm_prove\(cycles = 4271905\)/,
  ],
  [
    "risc0.txt",
    bytesOf("zkvm-risc0-cycles.txt"),
    /RISC Zero's report of 2,621,440 total cycles.*zkvm_prove\(cycles = 2621440\)/,
  ],
  ["gnark.witness", gnarkWitness, /gnark's witness/],
  ["gnark.pk", Buffer.alloc(500, 2), /a binary file in no format that zkgauge reads/],
  [
    "circuit.go",
    'package main\n\nimport "github.com/consensys/gnark/frontend"',
    /source of a gnark circuit/,
  ],
  [
    "cube_constraints.json",
    '{"constraints":[[{"3":"1"},{"3":"1"},{"4":"1"}]]}',
    /circom's list of constraints/,
  ],
  ["cube_substitutions.json", '{"5":{"2":"1"}}', /signals that it substituted/],
  [
    "generate_witness.js",
    'const wc = require("./witness_calculator.js");',
    /circom's witness calculator/,
  ],
  ["none_substituted.json", "{\n}", /an empty JSON object/],
  ["cube.dat", Buffer.from([0, 0, 7, 0xf3, 0, 1]), /a binary file/],
  ["cube.cpp", '#include "circom.hpp"', /circom's witness calculator/],
  ["cube", "\x7fELF\x02\x01", /an executable/],
  ["proof.json", '{"pi_a":["1","2","1"],"protocol":"groth16"}', /a proof, which/],
  ["plonk-proof.json", '{"A":["1"],"Wxi":["1"],"protocol":"plonk"}', /a proof, which/],
  ["public.json", '[\n "33",\n "1"\n]', /a list of field elements/],
  [
    "key.json",
    '{"protocol":"groth16","nVars":6,"nPublic":2}',
    /proving key that was exported to JSON/,
  ],
  ["calldata.txt", `[${ELEMENT}, ${ELEMENT}],[[${ELEMENT}]]`, /calldata/],
  ["verifier.sol", "// A licence\npragma solidity >=0.7.0;", /a Solidity contract/],
  ["Verifier.json", '{"abi":[],"bytecode":"0x60"}', /a compiled Solidity contract/],
  ["prove.log", "[INFO]  snarkJS: OK!", /a log of snarkjs that has no count/],
  ["pot.ptau", "ptau\x01\0\0\0", /powers of tau/],
  ["witness.gz", gzipSync("values"), /the witness that nargo execute writes/],
  ["Nargo.toml", '[package]\nname = "demo"', /manifest/],
  ["Prover.toml", 'x = "1"\ny = ["2"]', /Prover\.toml/],
  ["package.json", '{"name":"demo","private":true}', /no circuit that zkgauge reads/],
  ["cut.json", json.slice(0, 500), /this JSON is cut short/],
  ["cut.r1cs", r1cs.subarray(0, 300), /it is cut short/],
  ["empty", "", /it is empty/],
];

describe.each(OTHERS)("%s", (name, file, cause) => {
  test("alone is refused as what it is", () =>
    expect(read({ [name]: file })).rejects.toThrow(cause));

  test("beside a circuit is named, and changes nothing", async () => {
    const { circuit, notes } = await read({ [name]: file, r1cs });
    expect(circuit).toEqual((await read({ r1cs })).circuit);
    expect(notes).toEqual(["r1cs is an R1CS.", expect.stringContaining(`Left out ${name}: `)]);
  });
});

const circomOutput =
  "non-linear constraints: 2\nlinear constraints: 1\npublic inputs: 1\npublic outputs: 1\nwires: 6";
const others = Object.fromEntries(OTHERS.map(([name, file]) => [name, file]));

test("a whole build folder gives its circuit, and names every file", async () => {
  const files = {
    ...others,
    json,
    circomOutput,
    r1cs,
    input: '{"x":"2","k":[1,"0x1f"]}',
    wasm: "\0asm",
  };
  const { circuit, notes } = await read(files);
  expect(circuit).toMatchObject(CUBE);
  expect(notes).toHaveLength(Object.keys(files).length);
  expect(notes).toContain("input is a witness calculator's input.");
});

test("files without a circuit among them are each given their cause", async () => {
  const { message } = await read(others).catch((error) => error);
  for (const [, , cause] of OTHERS) expect(message).toMatch(cause);
});

test("a damaged witness is refused, since the answer would differ without it", () =>
  expect(read({ r1cs, witness: wtnsOf([1n]).subarray(0, 70) })).rejects.toThrow(
    "witness: it is cut short",
  ));

test("an .r1cs in JSON is the same circuit, and its counts are held to its lists", async () => {
  const { circuit } = await read({ json });
  expect(circuit).toMatchObject(CUBE);
  expect(circuit).toEqual((await read({ r1cs })).circuit);
  for (const [name, cause] of [
    ["nVars", "99 wires, but lists 6"],
    ["nConstraints", "99 constraints, but lists 3"],
  ])
    await expect(
      read({ file: JSON.stringify({ ...JSON.parse(json), [name]: 99 }) }),
    ).rejects.toThrow(cause);
});

test("snarkjs' logs give their counts, and the log that says more is used", async () => {
  const [setup, info] = [
    bytesOf("snarkjs-setup-too-big.txt"),
    bytesOf("snarkjs-info-near-domain.txt"),
  ];
  expect((await read({ setup })).circuit).toEqual({
    kind: "r1cs",
    toolchain: "circom",
    constraints: 70318,
  });
  const { circuit, notes } = await read({ setup, info });
  expect(circuit).toMatchObject({ constraints: 32760, public: 11 });
  expect(notes[0]).toContain("Left out setup");
});

test("circom's output, which names no field, goes with an .r1cs of any field", async () => {
  const prime = String(0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n);
  const bls = JSON.stringify({ ...JSON.parse(json), prime });
  expect((await read({ circomOutput, bls })).circuit.curve).toBe("bls12_381");
});

test("files of one size that differ in another count are two circuits", () =>
  expect(read({ r1cs, log: circomOutput.replace("inputs: 1", "inputs: 2") })).rejects.toThrow(
    /two circuits.* differ in "public"/,
  ));

test.each([
  [r1cs, "a compiled circuit (.r1cs)"],
  [bytesOf("noir-0.34.json"), "a program of Noir 0.34.0"],
  [Buffer.from(circomOutput), "circom's output"],
  [Buffer.from("12"), undefined],
  [Buffer.from('{"x":1}'), undefined],
])("other commands can learn what cost reads a file as (%#)", async (file, what) =>
  expect(await whatCostReads(sourceOf("file", file))).toBe(what),
);
