// The texts are made up, in each tool's layout. harness/circuits reads what the tools really print.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { read } from "../../../test-support/compiled.ts";
import { InputError } from "../base/errors.ts";

const SNARKJS = [
  "Curve: bls12-381",
  "# of Wires: 1003",
  "# of Constraints: 1000",
  "# of Private Inputs: 2",
  "# of Public Inputs: 3",
  "# of Labels: 1004",
  "# of Outputs: 1",
]
  .map((line) => `\x1b[32;22m[INFO]  \x1b[39;1msnarkJS\x1b[0m: ${line}`)
  .join("\n");
const CIRCOM =
  "template instances: 9\nnon-linear constraints: 700\nlinear constraints: 300\npublic inputs: 2\nprivate inputs: 5 (4 belong to witness)\npublic outputs: 1\nwires: 1010\nlabels: 4000";
const GNARK =
  "10:00:01 INF compiling circuit\n10:00:01 INF parsed circuit inputs nbPublic=2 nbSecret=7\n10:00:02 INF building constraint builder nbConstraints=5000";
const BB =
  'Scheme is: ultra_honk\n{"functions": [\n  {\n    "acir_opcodes": 12,\n    "circuit_size": 9000\n  }\n]}';
const COST =
  "CircuitCost { k: 11, max_deg: 5, advice_columns: 4, instance_queries: 1, advice_queries: 9, fixed_queries: 6, lookups: 2, permutation_cols: 5, point_sets: 3, max_rows: 1500 }";
const HALO2_LIB =
  '{"strategy":"Simple","degree":15,"num_advice":6,"num_lookup_advice":2,"num_fixed":1,"lookup_bits":14,"limb_bits":88,"num_limbs":3}';

const CASES = [
  [
    SNARKJS,
    {
      kind: "r1cs",
      toolchain: "circom",
      curve: "bls12_381",
      constraints: 1000,
      wires: 1003,
      public: 4,
    },
  ],
  [
    CIRCOM,
    {
      kind: "r1cs",
      toolchain: "circom",
      curve: "bn254",
      constraints: 1000,
      wires: 1010,
      public: 3,
    },
  ],
  [GNARK, { kind: "r1cs", toolchain: "gnark", constraints: 5000, public: 2 }],
  [
    `${GNARK}\n10:00:09 DBG prover done backend=plonk curve=bn254 nbConstraints=5000 took=80`,
    { kind: "gates", toolchain: "gnark", curve: "bn254", gates: 5000, public: 2 },
  ],
  [BB, { kind: "gates", system: "ultrahonk", curve: "bn254", gates: 9000, toolchain: "noir" }],
  [
    "| Package | Expression Width | ACIR Opcodes | Backend Circuit Size |\n| demo | Bounded { width: 3 } | 12 | 2800 |",
    { kind: "gates", system: "ultrahonk", curve: "bn254", gates: 2800, toolchain: "noir" },
  ],
  [
    COST,
    {
      kind: "plonkish",
      k: 11,
      columns: 4,
      degree: 5,
      lookups: 2,
      permutation_columns: 5,
      fixed_columns: 6,
      advice_queries: 9,
      used_rows: 1500,
    },
  ],
  [
    HALO2_LIB,
    {
      kind: "plonkish",
      curve: "bn254",
      k: 15,
      columns: 8,
      degree: 4,
      lookups: 2,
      permutation_columns: 9,
      fixed_columns: 8,
      gate_multiplications: 12,
      advice_queries: 26,
    },
  ],
  [
    "[ERROR] snarkJS: circuit too big for this power of tau ceremony. 5003 > 2**12",
    { kind: "gates", toolchain: "circom", gates: 5003 },
  ],
  ["[INFO]  snarkJS: Plonk constraints: 5003", { kind: "gates", toolchain: "circom", gates: 5003 }],
  ["1.2M", { kind: "r1cs", constraints: 1_200_000 }],
  ["2^20 constraints\n", { kind: "r1cs", constraints: 2 ** 20 }],
  ["50k gates", { kind: "gates", gates: 50_000 }],
];

test.each(CASES)("%j is read, however it was saved", async (text, circuit) => {
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`;
  for (const file of [text, windows, Buffer.from(windows, "utf16le")])
    expect((await read({ file })).circuit).toEqual(circuit);
});

test.each([BB, HALO2_LIB, '{"k":15,"num_advice_per_phase":[4,2],"num_fixed":1}'])(
  "%j reads the same with its numbers quoted, or as floats",
  async (file) => {
    const { circuit } = await read({ file });
    expect((await read({ file: file.replace(/\d+/g, '"$&"') })).circuit).toEqual(circuit);
    expect((await read({ file: file.replace(/: ?\d+/g, "$&.0") })).circuit).toEqual(circuit);
  },
);

test.each([
  [SNARKJS.replace("1000", "1.000"), "# of Constraints is 1.000. Write a count in plain digits"],
  [GNARK.replace("5000", "5e3"), "nbConstraints is 5e3"],
  [
    "| Package | Function | ACIR Opcodes | Brillig Opcodes |\n| demo | main | 12 | 40 |",
    "counts ACIR opcodes",
  ],
  [
    '{"programs":[{"package_name":"demo","functions":[{"name":"main","opcodes":12}]}]}',
    "counts ACIR opcodes",
  ],
  [`${CIRCOM}\n${CIRCOM.replace("700", "800")}`, "is both 700 and 800"],
  [CIRCOM.replace("linear constraints: 300\n", ""), 'lacks a count for "linear constraints"'],
  [SNARKJS.replace("bls12-381", "toy"), 'there is no curve "toy"'],
  ["pragma circom 2.1.0;\ntemplate A() {}", "a circuit's source"],
  ['{"noir_version":"1.0.0","abi":{"param', "cut short or damaged"],
  [" \n", "it is empty"],
  ["12\n34", "no circuit that zkgauge reads"],
])("%j is refused: %s", (file, cause) => expect(read({ file })).rejects.toThrow(cause));

test.each(["1234567", "1,234,567", "1 234 567", "1\u202f234\u202f567", "1_234_567", "1'234'567"])(
  "the count %j is read whole, whatever follows it",
  async (count) => {
    for (const after of ["", ".", ", and", " took=5", " k=5", " 10:00:03 INF done", "\n12"])
      expect((await read({ file: `nbConstraints=${count}${after}` })).circuit.constraints).toBe(
        1234567,
      );
  },
);

test.each([
  "12k",
  "12 k",
  "1.2M",
  "2^20",
  "2 ^ 20",
  "2**20",
  "2 ** 20",
  "3x100",
  "12,34",
  "1 23 456",
  "1,234 567",
  "0x10",
  "-5",
  "5-10",
  "100 + 20",
  "3 million",
])("the count %j is refused, and never read in part", (count) =>
  expect(read({ file: `nbConstraints=${count}` })).rejects.toThrow("Write a count in plain digits"),
);

test.each([BB, COST, HALO2_LIB, CASES[5][0]])(
  "%j that is cut anywhere gives its whole counts or a refusal",
  async (text) => {
    const { circuit } = await read({ text });
    for (let length = 1; length < text.length; length++)
      for (const ending of ["", "\n"]) {
        const outcome = await read({ cut: text.slice(0, length) + ending }).catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
        else expect(outcome.circuit).toEqual(circuit);
      }
  },
);

test("a line of JSON without its closing brace may have lost digits", () =>
  expect(read({ file: '"circuit_size": 158' })).rejects.toThrow(
    "cut short at or after its circuit_size",
  ));

// Quadratic work on any of these would outlast the test's time limit.
test.each(["\r", "\n", " ", "|", "{", "1 ", "template a", "risc0 ", "nbPublic=1 "])(
  "a log is read after a long run of %j",
  async (noise) => {
    const file = `x${noise.repeat(400_000 / noise.length)}}\nnbConstraints=7`;
    expect((await read({ file })).circuit.constraints).toBe(7);
    await expect(read({ file: file.slice(0, -16) })).rejects.toThrow(
      "no circuit that zkgauge reads",
    );
  },
);

const field = { kind: "field" };
const PROGRAM = JSON.stringify({
  noir_version: "1.0.0+abc",
  bytecode: gzipSync("acir").toString("base64"),
  abi: {
    parameters: [
      { type: field, visibility: "private" },
      {
        type: {
          kind: "struct",
          fields: [{ name: "x", type: { kind: "array", length: 3, type: field } }],
        },
        visibility: "public",
      },
    ],
    return_type: {
      abi_type: { kind: "tuple", fields: [field, { kind: "string", length: 2 }] },
      visibility: "public",
    },
  },
});

test("a Noir program has the gates that Barretenberg counts, and no others", async () => {
  const countGates = async (acir) => 1000 * acir.length;
  expect((await read({ PROGRAM }, { countGates })).circuit).toMatchObject({
    gates: 4000,
    public: 6,
  });
  await expect(read({ PROGRAM })).rejects.toThrow("only Barretenberg can count");
  await expect(
    read({ PROGRAM }, { countGates: () => Promise.reject(new Error("no")) }),
  ).rejects.toThrow(/compiled by Noir 1\.0\.0,.* failed \(no\).* Run `bb gates/);
});

test.each([
  ['"length":3', '"length":-4', "its ABI is damaged (the length of one array is -4)"],
  ['"length":3', '"length":1.5', "its ABI is damaged (the length of one array is 1.5)"],
  ['"length":2', '"length":"x"', "its ABI is damaged (the length of one string"],
  ['"1.0.0+abc"', '{"toString":1}', "its noir_version is not a version"],
  ['"bytecode":"', '"bytecode":"AAAA', "its bytecode is damaged"],
])("a Noir program with %s changed to %s has its cause named", (before, after, cause) =>
  expect(
    read({ file: PROGRAM.replace(before, after) }, { countGates: async () => 1 }),
  ).rejects.toThrow(cause),
);

test("a text that is edited at random gives a shape or a refusal", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(PROGRAM, ...CASES.map(([text]) => text)),
      fc.nat(400),
      fc.nat(12),
      fc.oneof(fc.string(), fc.constantFrom("0", "null", "99999999999999999999", "[]")),
      async (text, at, length, put) => {
        const file =
          text.slice(0, at % text.length) + put + text.slice((at % text.length) + length);
        const outcome = await read({ file }, { countGates: async () => 1 }).catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
        else
          expect(
            Object.values(outcome.circuit).filter(
              (one) => typeof one === "number" && !Number.isInteger(one),
            ),
          ).toEqual([]);
      },
    ),
    { numRuns: 3000 },
  ));
