import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { WitnessCalculatorBuilder } from "circom_runtime";
import { afterAll, expect, test, vi } from "vitest";
import { inRoot, ROOT } from "../../../scripts/tools/paths.ts";
import { run } from "../../../scripts/tools/process.ts";
import { BN254 } from "../../../test-support/compiled.ts";
import { MERKLE_INPUT, merklePath } from "../../../test-support/groth16/merkle.ts";
import { calculateWitness, compileCalculator } from "./calculator.ts";
import { signalsOf } from "./signals.ts";

const SOURCE = `pragma circom 2.2.0;
bus Point() { signal x; signal y[2]; }
template Bit() { signal input in; in * (in - 1) === 0; }
template Main() {
  signal input a, bit, grid[2][3];
  input Point() point, points[2];
  signal output out <== a * grid[1][2] + point.y[1] + points[1].x;
  signal quotient <-- 10 \\ a;
  Bit()(bit);
  log("out is", out);
}
component main = Main();`;

const folder = relative(ROOT, mkdtempSync(join(tmpdir(), "zkgauge-")));
afterAll(() => rmSync(inRoot(folder), { recursive: true }));

function compiled(...flags) {
  writeFileSync(inRoot(folder, "main.circom"), SOURCE);
  const source = join(folder, "main.circom");
  run(process.execPath, ["node_modules/circom2/cli.js", source, "--wasm", "-o", folder, ...flags]);
  return readFileSync(inRoot(folder, "main_js/main.wasm"));
}

const CODE = compiled();
const pointAt = (x) => ({ x, y: [x + 1, x + 2] });
const INPUT = {
  a: 2,
  bit: 1,
  grid: [
    [1, 2, 3],
    [4, 5, 6],
  ],
  point: pointAt(10),
  points: [pointAt(20), pointAt(30)],
};

const ours = async (input, code = CODE, log = () => {}) =>
  Buffer.from(await calculateWitness(await compileCalculator(code), signalsOf(input), log));
/** circom_runtime takes a bus only as the list of its values. */
const flat = (value) => (typeof value === "object" ? Object.values(value).flatMap(flat) : value);

async function theirs(input, code = CODE) {
  const lists = Object.entries(input).map(([name, value]) => [name, flat(value)]);
  const calculator = await WitnessCalculatorBuilder(code);
  return Buffer.from(await calculator.calculateWTNSBin(Object.fromEntries(lists)));
}

const refusalOf = (promise) => promise.then(expect.unreachable, ({ refusal }) => refusal);

test.each([
  {},
  { a: "12345678901234567890123456789" },
  { a: "0xFFffFFffFFffFFffFF" },
  { a: -5, bit: true },
  { a: "-5", bit: "0" },
  { a: BN254 - 1n, bit: BN254 + 1n },
  { a: -(2n ** 300n), bit: [[0]] },
  { a: Number.MAX_SAFE_INTEGER, grid: [1, "2", 3n, [4, 5, 6]] },
  { point: [7, 8, 9] },
])("the .wtns is the same as circom_runtime's (%#)", async (change) => {
  expect(await ours({ ...INPUT, ...change })).toEqual(await theirs({ ...INPUT, ...change }));
});

test("it is the same for a real circuit, and over another field", async () => {
  for (const [input, code] of [
    [MERKLE_INPUT, readFileSync(merklePath("wasm"))],
    [{ ...INPUT, a: -1 }, compiled("--prime", "bls12381")],
  ])
    expect((await ours(input, code)).equals(await theirs(input, code))).toBe(true);
});

test("a typed array is a list of values", async () => {
  expect(await ours({ ...INPUT, grid: Uint8Array.of(1, 2, 3, 4, 5, 6) })).toEqual(
    await ours(INPUT),
  );
});

test.each([
  [{ a: 2 ** 53 }, "malformed", "signal a is a number of 2^53 or more"],
  [{ grid: [INPUT.grid[0], [4, 5.5, 6]] }, "malformed", "signal grid[1][1] is not an integer"],
  ...["", "1e3", "ff", null, undefined, Number.NaN].map((a) => [{ a }, "malformed", "signal a is"]),
  [{ points: [pointAt(1), { x: "?" }] }, "malformed", "signal points[1].x is"],
  [{ b: 1 }, "unknown_name", "no input signal b"],
  [{ point: { ...pointAt(1), z: 1 } }, "unknown_name", "no input signal point.z"],
  [{ grid: [1, 2, 3] }, "arguments", "grid takes 6 values, but the input gives 3"],
  [{ a: [1, 2] }, "arguments", "a takes 1 value, but the input gives 2"],
  [{ point: { x: 1 } }, "arguments", "A signal is missing"],
  [{ "point.x": 1 }, "arguments", "point.x twice"],
  [{ point: [1, 2, 3], "point.x": 1 }, "arguments", "both whole and by its fields"],
  [{ a: 0 }, "unsatisfied", "The circuit's code failed"],
])("a wrong input is refused (%#)", async (change, kind, cause) => {
  expect(await refusalOf(ours({ ...INPUT, ...change }))).toEqual({
    kind,
    message: expect.stringContaining(cause),
  });
});

test("a failed assertion gives circom's message", async () => {
  const input = { ...INPUT, bit: 2 };
  const { message } = await theirs(input).catch((error) => error);
  expect(await refusalOf(ours(input))).toEqual({
    kind: "unsatisfied",
    message: message.replace(/^Error: /, "").trim(),
  });
});

test("what the circuit logs is passed on", async () => {
  const log = vi.fn();
  await ours(INPUT, CODE, log);
  expect(log.mock.calls).toEqual([["out is 54"]]);
});

test.each([
  [CODE.subarray(0, 1000), "malformed"],
  [Buffer.from("<!doctype html>"), "malformed"],
  [readFileSync(inRoot("generated/count/index_bg.wasm")), "unsupported"],
])("a file that is no calculator is refused (%#)", async (code, kind) => {
  expect((await refusalOf(ours(INPUT, code))).kind).toBe(kind);
});

test("the calculator's memory is wiped, whether it succeeds or fails", async () => {
  const instantiate = vi.spyOn(WebAssembly, "instantiate");
  await Promise.allSettled([ours(INPUT), ours({ ...INPUT, bit: 2 })]);
  const memories = instantiate.mock.settledResults.map(({ value }) => value.exports.memory);
  instantiate.mockRestore();
  expect(memories.map(({ buffer }) => new Uint8Array(buffer).some(Boolean))).toEqual([
    false,
    false,
  ]);
});
