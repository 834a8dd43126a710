// The harness at its smallest sizes, through each toolchain, and what it does when things go wrong.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Noir } from "@noir-lang/noir_js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compileNoir } from "../../scripts/build/noir/compile.ts";
import { processorName } from "../../scripts/tools/machine.ts";
import { scriptArguments } from "../../scripts/tools/process.ts";
import { zkgauge } from "../../test-support/command.ts";
import { scratch } from "../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../test-support/shared.ts";
import { statementOf } from "../provers/barretenberg_ultrahonk_zk/statements.ts";
import { execute, start } from "./child.ts";
import { PROTOCOLS, PROVERS } from "./manifests.ts";
import { BUILD, build } from "./programs.ts";
import { proverJobs } from "./provers.ts";

// The first run compiles.
vi.setConfig({ testTimeout: 900_000 });
// No time here is kept, and optimising would take several times as long as all these tests.
process.env.CARGO_PROFILE_RELEASE_OPT_LEVEL = "0";
process.env.CARGO_PROFILE_RELEASE_LTO = "off";

const commandLine = (out, flags) => [
  ...scriptArguments("harness/driver/main.ts"),
  ...["--out", out, "--machine", "box", "--threads", "1", "--no-retakes", ...flags.split(" ")],
];
const measure = (out, flags, env = {}) =>
  spawnSync(process.execPath, commandLine(out, flags), {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
const recordOf = (out, file) => JSON.parse(readFileSync(join(out, "box", `${file}.json`), "utf8"));

async function refusesDamage(id, circuit, size, ...data) {
  const prover = PROVERS.find((one) => one.id === id);
  const [command, folder] = [await build(prover), join(BUILD, `test-${id}`)];
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const phase = async (name) => {
    const given = [...data, name, prover.curves[0], circuit, String(size), "2", folder];
    const session = start([...command, ...given], { threads: 1, seconds: 300 });
    for (const request of name === "prove" ? ["prove", "prove"] : []) await session.ask(request);
    return session.end();
  };
  for (const name of prover.phases) await phase(name);
  const proof = readFileSync(join(folder, "proof-1"));
  proof[40] ^= 1;
  writeFileSync(join(folder, "proof-1"), proof);
  await expect(phase("verify")).rejects.toThrow();
}

test.each([
  ["curve25519-dalek", "curve25519"],
  ["gnark_crypto", "bn254"],
  ["ffjavascript", "bn254"],
])("%s becomes a machine that prices a formula", (library, curve) => {
  const out = scratch();
  const flags = `--library ${library} --curve ${curve} --operation mul_ff,msm_G1 --max-size 4`;
  expect(measure(out, flags).stdout).toContain("6 jobs measured, 0 failed");
  const { series } = recordOf(out, library);
  const sampled = series.map((one) => [
    one.operation,
    one.points.map(({ samples }) => samples.length),
  ]);
  expect(Object.fromEntries(sampled)).toEqual({ mul_ff: [50], msm_G1: [10, 10] });
  expect(series[0]).toMatchObject({
    origin: "samples in turns",
    threads: 1,
    library_version: expect.stringMatching(/^\d+\.\d+/),
  });
  const estimate = zkgauge([
    "estimate",
    "msm_G1(4)",
    "--data",
    out,
    "--machine",
    "box",
    "--json",
  ]).json();
  expect(estimate.ns).toBe(series.find(({ operation }) => operation === "msm_G1").points[1].time);
  expect(measure(out, flags).stdout).toContain("0 jobs measured, 0 failed, 6 already");
});

test.each([
  ["gnark_crypto", "bn254", "msm_G1_small,fixed_msm_G1,eq_table,bind", "msm_G1_small(40, 20)"],
  ["arkworks", "bn254", "sumcheck,bind,merkle_commit", "sumcheck(64, 4)"],
])("%s on %s checks %s, and prices %s between them", (library, curve, operations, formula) => {
  const out = scratch();
  const flags = `--library ${library} --curve ${curve} --operation ${operations} --max-size 64`;
  expect(measure(out, flags).stdout).toMatch(/\d jobs measured, 0 failed/);
  expect(zkgauge(["estimate", formula, "--data", out, "--json"]).json().basis).toBe("interpolated");
});

test.each([
  ["gnark_crypto", "bls12_381"],
  ["arkworks", "bls12_381"],
])(
  "%s on %s checks its FFT of points, its decompression and its powers in Gt",
  (library, curve) => {
    const out = scratch();
    const flags = `--library ${library} --curve ${curve} --operation fft_G1,decompress_G2,exp_Gt --max-size 4`;
    expect(measure(out, flags).stdout).toContain("11 jobs measured, 0 failed");
    const formula = "fft_G1(4) + decompress_G2 + exp_Gt";
    expect(zkgauge(["estimate", formula, "--data", out, "--json"]).json().basis).toBe("measured");
  },
);

test("a protocol's short steps are pooled over rounds, and those without a size have one point", () => {
  const out = scratch();
  const flags = "--protocol bls_signatures --max-size 2";
  expect(measure(out, flags).stdout).toContain("12 jobs measured, 0 failed");
  const sampled = recordOf(out, "protocol-bls_signatures.control").series.map(
    ({ operation, points }) => [
      operation,
      points.map(({ size, samples }) => [size, samples.length]),
    ],
  );
  expect(Object.fromEntries(sampled)).toEqual({
    bls_sign: [[1, 30]],
    bls_verify: [[1, 30]],
    bls_aggregate: [[2, 30]],
    bls_aggregate_verify: [[2, 30]],
  });
  expect(measure(out, flags).stdout).toContain("0 jobs measured, 0 failed, 12 already");
});

test("a protocol in Go answers as one in Rust does", async () => {
  const command = await build(PROTOCOLS.find(({ id }) => id === "go_eth_kzg"));
  const limits = { threads: 1, seconds: 300 };
  expect(await execute([...command, "list"], limits)).toContain("bls12_381 blob_verify\n");
  const session = start([...command, "bls12_381", "blob_verify"], limits);
  expect(await session.ask("1 1")).toBeGreaterThan(0);
  await session.ask("1 check");
  expect(await session.ask("1 bytes")).toBe(0);
  await session.end();
});

describe.each([
  "gnark_groth16",
  "gnark_plonk",
  "snarkjs_groth16",
  "arkworks_groth16",
  "winterfell",
  "bulletproofs",
])("%s", (id) => {
  const prover = PROVERS.find((one) => one.id === id);
  const [curve] = prover.curves;

  test("has every phase, each with its own memory", () => {
    const out = scratch();
    measure(
      out,
      `--prover ${id} --curve ${curve} --circuit mimc --max-size ${prover.circuits.find((one) => one.id === "mimc").constraints(15)}`,
    );
    const [run] = recordOf(out, `prover-${id}`).provers;
    expect(run.failure).toBeUndefined();
    expect(run.phases.map(({ name }) => name)).toEqual(prover.phases);
    expect(run).toMatchObject({
      prover: id,
      statement: "mimc",
      zero_knowledge: id !== "winterfell",
      includes: [id === "snarkjs_groth16" ? "key" : "witness"],
    });
    expect(run.shape.constraints ?? run.shape.gates ?? run.shape.rows).toBe(run.constraints);
    expect(run.parameters?.queries).toBe(id === "winterfell" ? 42 : undefined);
    const { first, samples } = run.phases.find(({ name }) => name === "prove");
    expect([first > 0, samples.length]).toEqual([true, 5]);
    expect(run.proof_bytes).toBeGreaterThan(100);
    if (process.platform === "linux")
      for (const phase of run.phases) expect(phase.peak_memory_bytes).toBeGreaterThan(1e6);
  });

  test("refuses a damaged proof", () => refusesDamage(id, "mimc", 15));
});

test.each([
  ["gnark_groth16", "sha2", 1],
  ["gnark_plonk", "sha2", 1],
  ["gnark_groth16", "mimc", undefined],
])("%s reports the commitments of %s", async (id, circuit, commitments) => {
  const prover = { ...PROVERS.find((one) => one.id === id), phases: ["compile"] };
  const addRun = vi.fn();
  const selection = { curves: ["bn254"], circuits: [circuit], threads: [1], maxSize: 2 ** 20 };
  const [job] = await proverJobs(prover, selection);
  await job.run({ store: { addRun }, folder: scratch(), limits: { threads: 1, seconds: 300 } });
  expect(addRun.mock.lastCall[1].shape.commitments).toBe(commitments);
});

test.each([
  ["plonky3", "exponentiate_random", 4],
  ["plonky3", "sha256", 32],
  ["spartan2", "merkle/poseidon2", 64],
])("%s proves %s, and refuses a damaged proof", refusesDamage);

test.skipIf(!HAS_SHARED)(needsShared("so does Barretenberg"), () =>
  refusesDamage(
    "barretenberg_ultrahonk_zk",
    "exponentiate_random",
    4,
    `${SHARED}/upstream/aztec-crs`,
  ),
);

test("Noir's SHA-256 gives Node's digest, where the padding takes a block of its own", async () => {
  const { code, claim } = statementOf("sha256", 64);
  const { inputs, outputs } = claim();
  const { returnValue } = await new Noir(await compileNoir(code, scratch())).execute(inputs);
  expect(returnValue.map(BigInt)).toEqual(outputs);
});

test("without its reference string, Barretenberg is skipped with what to do", () => {
  const flags = "--prover barretenberg_ultrahonk_zk";
  expect(measure(scratch(), flags, { ZKGAUGE_UPSTREAM: "none" }).stdout).toMatch(
    /Skipped barretenberg.*npm run data:fetch/,
  );
});

test("a size with a wrong answer fails alone", () => {
  const out = scratch();
  // ark-ec 0.6 is wrong past one chunk of four pairs.
  measure(out, "--library arkworks --curve BW6_761 --operation msm_Gt --max-size 8");
  const { series, failures } = recordOf(out, "arkworks");
  expect([series[0].points, failures].map((all) => all.map(({ size }) => size))).toEqual([
    [2, 4],
    [8],
  ]);
});

test("rapidsnark is used when it is on the PATH, and its failure is kept as one", () => {
  const [out, bin] = [scratch(), scratch()];
  const flags = "--prover rapidsnark --circuit exponentiate_random --max-size 4";
  const withProgram = (body) => {
    writeFileSync(join(bin, "rapidsnark"), `#!/bin/sh\n${body}\n`);
    chmodSync(join(bin, "rapidsnark"), 0o755);
    measure(out, flags, { PATH: bin + delimiter + process.env.PATH });
    return recordOf(out, "prover-rapidsnark_groth16").provers;
  };
  const [failed] = withProgram("exit 3");
  expect(failed.failure).toMatch(/^prove: .*status 3/);
  expect(failed.phases.map(({ name }) => name)).toEqual(["compile", "setup", "witness"]);
  // It takes the same four arguments as snarkjs's own command.
  const runs = withProgram(
    `exec "${process.execPath}" node_modules/snarkjs/build/cli.cjs groth16 prove "$@"`,
  );
  expect(runs).toHaveLength(1);
  expect(runs[0].phases.at(-1).name).toBe("verify");
});

test("a missing toolchain skips its library, and no other", () => {
  const out = scratch();
  const flags = "--library gnark,ffjavascript --curve bn254 --operation fft --max-size 2";
  const { stdout, status } = measure(out, flags, { PATH: scratch(), ZKGAUGE_CACHE: scratch() });
  expect(stdout).toContain("Skipped gnark_crypto: Go is not installed");
  expect([status, recordOf(out, "ffjavascript").series.length]).toEqual([0, 1]);
});

test("an interrupted run keeps what finished, and goes on from there", async () => {
  const out = scratch();
  const flags = "--library dalek --operation add_ff,mul_ff,invert --max-size 2";
  const child = spawn(process.execPath, commandLine(out, flags));
  child.stderr.on("data", (text) => String(text).includes("[4/15") && child.kill("SIGINT"));
  expect((await once(child, "close"))[0]).toBe(130);
  expect(measure(out, flags).stdout).toMatch(/1[0-2] jobs measured, 0 failed, [3-5] already/);
  expect(
    recordOf(out, "curve25519-dalek").series.map(({ points }) => points[0].samples.length),
  ).toEqual([50, 50, 50]);
});

test("the records of another processor are not extended", () => {
  const out = scratch();
  const flags = "--library ffjavascript --curve bn254 --operation fft --max-size";
  measure(out, `${flags} 2`);
  const saved = recordOf(out, "ffjavascript");
  saved.machine.cpu = "Another CPU";
  writeFileSync(join(out, "box", "ffjavascript.json"), JSON.stringify(saved));
  const { status, stderr } = measure(out, `${flags} 4`);
  expect(stderr).toMatch(/is from Another CPU .* --machine/);
  expect([status, recordOf(out, "ffjavascript")]).toEqual([1, saved]);
});

test.each([
  ["AMD EPYC", 25, 17, "AMD EPYC Genoa"],
  ["AMD EPYC", 25, 1, "AMD EPYC Milan"],
  ["Intel(R) Xeon(R) Processor @ 2.60GHz", 6, 999, "Intel Xeon 2.60GHz family 6 model 999"],
  ["AMD EPYC 7R13 Processor", 25, 1, "AMD EPYC 7R13"],
])("%s, of family %i and model %i, is named %s", (brand, family, model, name) => {
  expect(processorName(brand, `cpu family\t: ${family}\nmodel\t\t: ${model}\n`)).toBe(name);
});

test.each([
  ["setInterval(() => {}, 1000)", "it took over 1 s"],
  ["process.kill(process.pid, 'SIGKILL')", "lack of memory"],
  ["console.error('memory allocation of 9 bytes failed'); process.abort()", "it ran out of memory"],
  ["throw new Error('the result is wrong')", "the result is wrong"],
])("a job that runs %s fails with the reason", async (code, reason) => {
  await expect(execute([process.execPath, "-e", code], { threads: 1, seconds: 1 })).rejects.toThrow(
    reason,
  );
});

test.each([
  ["--library gnarck", /no "gnarck".*gnark_crypto/],
  ["--max-size 2^40", /from 2 to 4194304/],
  ["--threads 0", /from 1 to/],
])("%s is bad usage", (flags, message) => {
  const { status, stderr } = measure(scratch(), flags);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
