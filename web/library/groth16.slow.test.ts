// The built `zkgauge/groth16` in Node, beside snarkjs.
import { spawnSync } from "node:child_process";
import { openAsBlob, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { curves, groth16, zKey } from "snarkjs";
import { afterAll, expect, test } from "vitest";
import { fullProve, prove, useThreads, verify, ZkgaugeError } from "../../dist/groth16/index.js";
import { inRoot } from "../../scripts/tools/paths.ts";
import { findOnPath } from "../../scripts/tools/process.ts";
import { damaged, flip, HEADER_COUNTS } from "../../test-support/damage.ts";
import { scratch } from "../../test-support/fixtures.ts";
import { MERKLE_INPUT, merklePath } from "../../test-support/groth16/merkle.ts";
import { serve } from "../node/server.ts";

const curve = await curves.getCurveFromName("bn128");
const { server, url } = await serve(inRoot("generated/circom"), 0);
afterAll(() => Promise.all([curve.terminate(), server.close()]));

const [KEY, WITNESS] = ["zkey", "wtns"].map((type) => readFileSync(merklePath(type)));
const VKEY = await zKey.exportVerificationKey(KEY);
const PROVED = await groth16.fullProve(MERKLE_INPUT, merklePath("wasm"), KEY);
const isAccepted = ({ proof, publicSignals }) => groth16.verify(VKEY, publicSignals, proof);

const bytesOf = (type) => readFileSync(merklePath(type));
const FORMS = {
  "a path": merklePath,
  "a file URL": (type) => pathToFileURL(merklePath(type)),
  "a URL's text": (type) => `${url}merkle.${type}`,
  "a URL": (type) => new URL(`merkle.${type}`, url),
  "a view at an odd offset": (type) => Buffer.concat([Buffer.of(1), bytesOf(type)]).subarray(1),
  "an ArrayBuffer": (type) => new Uint8Array(bytesOf(type)).buffer,
  "snarkjs's file in memory": (type) => ({ type: "mem", data: bytesOf(type) }),
  "snarkjs's file on disk": (type) => ({ type: "file", fileName: merklePath(type) }),
  "a Blob": (type) => new Blob([bytesOf(type)]),
  "a Blob on disk": (type) => openAsBlob(merklePath(type)),
};

test.each(Object.entries(FORMS))("a file can be %s", async (_, form) => {
  const [wasm, zkey, wtns] = await Promise.all(["wasm", "zkey", "wtns"].map(form));
  const [full, plain] = await Promise.all([
    fullProve(MERKLE_INPUT, wasm, zkey, console, {}, { singleThread: true }),
    prove(zkey, wtns, undefined, {}),
  ]);
  expect([await isAccepted(full), await isAccepted(plain)]).toEqual([true, true]);
  expect(full.publicSignals).toEqual(PROVED.publicSignals);
  expect(Object.keys(full.proof)).toEqual(Object.keys(PROVED.proof));
});

test("files that are too large to send whole are read in pieces", async () => {
  const [folder, padding] = [scratch(), Buffer.alloc(2 ** 25)];
  const files = [KEY, WITNESS].map((bytes) => Buffer.concat([bytes, padding]));
  const paths = ["key", "witness"].map((name) => join(folder, name));
  for (const [index, path] of paths.entries()) writeFileSync(path, files[index]);
  for (const given of [files, paths, await Promise.all(paths.map((path) => openAsBlob(path)))])
    expect(await isAccepted(await prove(...given))).toBe(true);
  expect(files[1].subarray(0, WITNESS.length).equals(WITNESS)).toBe(true);
});

test("a calculator that changes in place is compiled again", async () => {
  const code = bytesOf("wasm");
  await fullProve(MERKLE_INPUT, code, KEY);
  code.write("getInputSignalSide", code.indexOf("getInputSignalSize"));
  await expect(fullProve(MERKLE_INPUT, code, KEY)).rejects.toThrow("not a witness calculator");
});

const withDomain = (rows) => damaged(KEY, 2, (head) => head.writeUInt32LE(rows, HEADER_COUNTS + 8));
const inputWith = (change) => fullProve({ ...MERKLE_INPUT, ...change }, merklePath("wasm"), KEY);
const keyWith = (change) => verify({ ...VKEY, ...change }, PROVED.publicSignals, PROVED.proof);

test.each([
  ["arguments", "The key: give a path", () => prove(undefined, WITNESS)],
  ["arguments", "must be an object", () => fullProve("input.json", merklePath("wasm"), KEY)],
  ["arguments", "public signals first", () => verify(VKEY, PROVED.proof, PROVED.publicSignals)],
  ["arguments", "from 1 to 256", () => useThreads(0)],
  ["unknown_name", "no input signal root", () => inputWith({ root: 1 })],
  ["unavailable", "The witness: it could not be read", () => prove(KEY, "absent.wtns")],
  ["unavailable", "not a regular file", () => prove(scratch(), WITNESS)],
  ["unavailable", "status 404", () => prove(`${url}absent.zkey`, WITNESS)],
  ["malformed", "not a .zkey", () => prove(new Uint8Array(0), WITNESS)],
  ["malformed", "should take", () => prove(withDomain(2 ** 21), WITNESS)],
  ["malformed", "off the curve", () => prove(damaged(KEY, 8, flip(-40)), WITNESS)],
  ["malformed", "lacks some of its points", () => keyWith({ IC: undefined })],
  ["malformed", "off the curve", () => keyWith({ vk_alpha_1: ["1", "1", "1"] })],
  ["unsupported", "for plonk", () => keyWith({ protocol: "plonk" })],
  ["unsupported", "over bls12381", () => keyWith({ curve: "bls12381" })],
  ["unsatisfied", "does not verify", () => prove(KEY, damaged(WITNESS, 2, flip(1000)))],
  ["unsatisfied", "Assert Failed", () => inputWith({ isRight: Array(36).fill(2) })],
])("an error of the kind %s says: %s", async (kind, cause, call) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ZkgaugeError);
  expect([error.kind, error.message]).toEqual([kind, expect.stringContaining(cause)]);
});

const { G1, G2, F2, q, r } = curve;
const { pi_a, pi_b, pi_c } = PROVED.proof;
const [SIGNAL] = PROVED.publicSignals.map(BigInt);
const integersOf = (point) => point.map((item) => (item.map ? item.map(BigInt) : BigInt(item)));
const plus = (point, index, amount) => point.with(index, String(BigInt(point[index]) + amount));

/** The same point, in Jacobian coordinates whose `z` is `factor`. */
function rescaled({ F }, point, factor) {
  const [x, y, z] = [...integersOf(point).slice(0, 2), factor].map((item) => F.fromObject(item));
  return [F.mul(x, F.square(z)), F.mul(y, F.mul(z, F.square(z))), z].map((item) =>
    F.toObject(item),
  );
}

/** A point of the twisted curve whose order has no factor in common with G2's. */
function torsionPoint() {
  for (let x = F2.one; ; x = F2.add(x, F2.one)) {
    const square = F2.add(F2.mul(F2.square(x), x), G2.b);
    if (F2.isSquare(square)) return G2.timesScalar(Uint8Array.of(...x, ...F2.sqrt(square)), r);
  }
}

const outsideG2 = G2.toObject(G2.toAffine(G2.add(G2.fromObject(integersOf(pi_b)), torsionPoint())));
const G2_IDENTITY = [
  [0, 0],
  [1, 0],
  [0, 0],
];

test.each([
  ["nothing changed", true, {}],
  ["projective points", true, { pi_a: rescaled(G1, pi_a, 5n), pi_b: rescaled(G2, pi_b, [3n, 4n]) }],
  ["no z", true, { pi_b: pi_b.slice(0, 2), pi_c: pi_c.slice(0, 2) }],
  ["hexadecimal digits", true, { pi_a: pi_a.map((text) => `0x${BigInt(text).toString(16)}`) }],
  ["a coordinate plus the prime", true, { pi_a: plus(pi_a, 0, q), pi_c: plus(pi_c, 2, 4n * q) }],
  ["a coordinate plus 2^256", true, { pi_c: plus(pi_c, 1, 2n ** 256n) }],
  ["a negative coordinate", false, { pi_a: plus(pi_a, 0, -q) }],
  ["a z that does not fit", false, { pi_a: plus(pi_a, 2, 1n) }],
  ["A off the curve", false, { pi_a: plus(pi_a, 1, 1n) }],
  ["B off the curve", false, { pi_b: pi_b.with(0, plus(pi_b[0], 1, 1n)) }],
  ["C off the curve", false, { pi_c: plus(pi_c, 0, 1n) }],
  ["B outside G2", false, { pi_b: outsideG2 }],
  ["A the identity", false, { pi_a: pi_a.with(2, "0") }],
  ["B the identity", false, { pi_b: G2_IDENTITY }],
  ["only identities", false, { pi_a: [0, 0, 1], pi_b: G2_IDENTITY, pi_c: [0, 1, 0] }],
  ["a bigint for a signal", true, {}, [SIGNAL]],
  ["another signal", false, {}, [SIGNAL + 1n]],
  ["a signal plus the prime", false, {}, [SIGNAL + r]],
  ["a signal minus the prime", false, {}, [String(SIGNAL - r)]],
  ["a signal plus 2^256", false, {}, [SIGNAL + 2n ** 256n]],
  ["no signal", false, {}, []],
])(
  "with %s, both verifiers answer %s",
  async (_, answer, change, publicSignals = PROVED.publicSignals) => {
    const proof = { ...PROVED.proof, ...change };
    const answers = [verify, groth16.verify].map((check) => check(VKEY, publicSignals, proof));
    expect(await Promise.all(answers)).toEqual([answer, answer]);
  },
);

test.each([
  ["a signal too many", [SIGNAL, 0n], PROVED.proof],
  ["a signal that is no number", ["root"], PROVED.proof],
  ["a missing point", [SIGNAL], { pi_a, pi_b }],
  ["no proof", [SIGNAL], null],
])("with %s, snarkjs throws, and ours answers false", async (_, publicSignals, proof) => {
  await expect(groth16.verify(VKEY, publicSignals, proof)).rejects.toThrow();
  expect(await verify(VKEY, publicSignals, proof)).toBe(false);
});

test("a last signal of 0 cannot be left out, though snarkjs allows that", async () => {
  const [key, { publicSignals, proof }] = [{ ...VKEY, nPublic: 2, IC: [...VKEY.IC, pi_a] }, PROVED];
  expect(await verify(key, [...publicSignals, 0], proof)).toBe(true);
  expect(await groth16.verify(key, publicSignals, proof)).toBe(true);
  expect(await verify(key, publicSignals, proof)).toBe(false);
});

/** Runs a program that uses the library, and that has to end by itself. */
function ran(body, [command, ...flags] = [process.execPath]) {
  const input = `import { prove, threads, useThreads } from "./dist/groth16/index.js";
    const proveIt = (name) => prove(...["zkey", "wtns"].map((type) => \`generated/circom/\${name}.\${type}\`));
    const say = (...values) => console.log(JSON.stringify(values));
    ${body}`;
  const options = { input, cwd: inRoot("."), encoding: "utf8", timeout: 120_000 };
  const { status, stdout, stderr } = spawnSync(command, [...flags, "--input-type=module"], options);
  expect(status, stderr).toBe(0);
  return { said: JSON.parse(stdout), warnings: stderr.match(/zkgauge\/groth16.*/g) ?? [] };
}

test("Node waits for a proof, is not blocked by it, and then exits", () => {
  const { said, warnings } = ran(`await threads();
    let ticks = 0;
    setInterval(() => ticks++, 5).unref();
    proveIt("merkle").then(async ({ proof }) => say(proof.curve, ticks > 5, await threads()));`);
  expect(said).toEqual(["bn128", true, { count: Math.min(availableParallelism(), 16) }]);
  expect(warnings).toEqual([]);
});

test.runIf(findOnPath(["taskset"], process.env))(
  "it starts no more threads than it may use cores",
  () => {
    const [, core] = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
    const { said } = ran("say(await threads())", ["taskset", "-c", core, process.execPath]);
    expect(said).toEqual([{ count: 1 }]);
  },
);

test("where workers are forbidden, it proves on the calling thread, and says so once", () => {
  const permission = ["--permission", "--experimental-permission"].find((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  );
  const { said, warnings } = ran(
    `const { kind } = await useThreads(2).catch((error) => error);
    await proveIt("merkle");
    say(kind, (await proveIt("merkle")).proof.curve, await threads());`,
    [process.execPath, permission, "--allow-fs-read=*"],
  );
  const reason = expect.stringContaining("on the calling thread");
  expect([...said, warnings]).toEqual(["unavailable", "bn128", { count: 1, reason }, [reason]]);
});

test.each([1, 2])("on %i threads, it starts afresh after running out of memory", (count) => {
  const { said } = ran(
    `await useThreads(${count});
    const { kind } = await proveIt("sha256").catch((error) => error);
    const { kind: next } = await prove(new Uint8Array(4), new Uint8Array(4)).catch((error) => error);
    say(kind, next, await threads());`,
    [process.execPath, "--wasm-max-mem-pages=160"],
  );
  expect(said).toEqual(["limit", "malformed", { count }]);
});

// Each pattern is from one of circom_runtime, ffjavascript and snarkjs's reader of files.
test("it holds none of iden3's GPL packages", () => {
  for (const name of readdirSync(inRoot("dist/groth16")))
    expect(readFileSync(inRoot("dist/groth16", name), "utf8"), name).not.toMatch(
      /calculateWTNSBin|curve_bn128|Invalid File format/,
    );
});
