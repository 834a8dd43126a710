import { describe, expect, test } from "vitest";
import ZK_BENCH from "../../../data/papers/zk-bench-2023.json" with { type: "json" };
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { timedIn } from "../../../web/core/cost/reference.ts";
import { runsIn } from "../../../web/core/dataset/runs.ts";
import { parseRecord } from "../../../web/core/records/records.ts";
import { proverName, runsOf } from "../../../web/core/views/provers.ts";
import { passes, traitsOf } from "../../../web/core/views/traits.ts";
import { proverRows } from "../../build/rows.ts";
import { readSources } from "../sources.ts";
import { readDatasets } from "./index.ts";

const LABELS = {
  proving_system: "STARK",
  field_curve: "BabyBear",
  pcs: "FRI",
  is_zk: true,
  is_zkvm: true,
  is_pq: true,
  security_bits: 96,
};
const FIGURES = {
  target: "sha256",
  input_size: 128,
  proof_duration: 5e9,
  verify_duration: 1e7,
  proof_size: 2e5,
  num_constraints: 0,
  peak_memory: 1e9,
  cycles: 4000,
};

const [DECEMBER, NEWEST] = [19450978214, 26644954256];

function file(job, document) {
  const bytes = Buffer.from(typeof document === "string" ? document : JSON.stringify(document));
  const path = `csp-benchmarks/results/collected_benchmarks_${job}.json`;
  return { path, size: bytes.length, bytes: async () => bytes };
}

const flat = (...rows) => rows.map((row) => ({ name: "risc0", ...LABELS, ...FIGURES, ...row }));
const nested = (labels, ...rows) => ({
  metadata: { timestamp: "2026-05-20T10:00:00Z", commit_sha: "0" },
  systems: { risc0: { ...LABELS, ...labels } },
  measurements: rows.map((row) => ({ system: "risc0", ...FIGURES, ...row })),
});

async function read(...files) {
  const { records, skipped, corrections } = await readDatasets(files);
  const valid = records.map((one) => parseRecord(JSON.stringify(one), "it").record);
  return { runs: runsIn(valid), ranked: runsOf(valid, [ZK_BENCH]), skipped, corrections };
}

test("both layouts give the same run, each with the labels of its date", async () => {
  const { runs, ranked } = await read(
    file(NEWEST, nested({ is_zk: false }, {})),
    file(DECEMBER, `\uFEFF${JSON.stringify(flat({}), null, 1).replaceAll("\n", "\r\n")}`),
  );
  const same = { size: 128, cycles: 4000, proof_bytes: 2e5, curve: "babybear", security_bits: 96 };
  expect(runs).toMatchObject([
    { ...same, date: "2025-12-03", zero_knowledge: true, relabelled: { date: "2026-05-20" } },
    { ...same, date: "2026-05-20", zero_knowledge: false },
  ]);
  expect(runs[0].phases).toEqual(runs[1].phases);
  expect(runs.map((run) => traitsOf(run).zeroKnowledge)).toEqual([false, false]);
  expect(ranked.map((run) => [proverName(run), run.date])).toEqual([
    ["RISC Zero (zkVM)", "2026-05-20"],
  ]);
});

/** A file in the newest layout, with one measurement of each system. */
const newest = (systems) =>
  file(NEWEST, {
    ...nested({}),
    systems: Object.fromEntries(
      Object.entries(systems).map(([id, labels]) => [id, { ...LABELS, ...labels }]),
    ),
    measurements: Object.keys(systems).map((system) => ({ system, ...FIGURES, input_size: 256 })),
  });

test("an earlier run takes each label that the newest file lowers, and none that it raises", async () => {
  const earlier = [
    { name: "lowered", security_bits: 128 },
    { name: "raised", is_zk: false },
    { name: "dropped" },
  ];
  const { runs, corrections } = await read(
    newest({ lowered: { security_bits: 94, is_zk: false }, raised: { security_bits: 128 } }),
    file(DECEMBER + 1, flat({ name: "lowered", security_bits: 110, input_size: 64 })),
    file(DECEMBER, flat(...earlier)),
  );
  const december = runs.filter(({ size }) => size === 128);
  expect(december.map(traitsOf)).toMatchObject([
    { securityBits: 94, zeroKnowledge: false },
    { securityBits: 96, zeroKnowledge: false },
    { securityBits: 96, zeroKnowledge: true },
  ]);
  expect(december.map((run) => passes(run, { leastBits: 96 }))).toEqual([false, true, true]);
  expect(corrections).toContainEqual(
    expect.objectContaining({
      where: "csp-benchmarks: Lowered (zkVM)",
      fault:
        "The file of 2026-05-20 says that it is not zero-knowledge, and has 94 bits of security, not 128.",
      changed: 1,
    }),
  );
});

test("without the newest file, no claim that it could lower passes a filter", async () => {
  const { runs, corrections } = await read(file(DECEMBER, flat({}, { name: "b", is_zk: false })));
  expect(runs.map(traitsOf)).toMatchObject([
    { securityBits: undefined, zeroKnowledge: undefined },
    { securityBits: undefined, zeroKnowledge: false },
  ]);
  expect(corrections[0]).toMatchObject({ fault: expect.stringMatching(/lacks the newest/) });
});

test("Circle-PCS needs no trusted setup, and a commitment that is not known is reported", async () => {
  const { runs, skipped } = await read(newest({ a: { pcs: "Circle-PCS" }, b: { pcs: "Novel" } }));
  expect(runs.map((run) => passes(run, { setups: ["none"] }))).toEqual([true, false]);
  expect(skipped).toEqual([expect.stringContaining('b commits with "Novel"')]);
});

test("rapidsnark's verifying time is left out, and listed among the corrections", async () => {
  const groth16 = { proving_system: "Groth16", pcs: undefined, field_curve: "Bn254" };
  const { runs, corrections } = await read(newest({ circom: groth16, risc0: {} }));
  expect(runs.map(({ phases }) => phases.map(({ name }) => name))).toEqual([
    ["prove"],
    ["prove", "verify"],
  ]);
  expect(corrections).toContainEqual(
    expect.objectContaining({ where: "csp-benchmarks: circom, verifying", changed: 1 }),
  );
});

test("a 0 is unknown, and variants stay apart", async () => {
  const rows = [{ peak_memory: 0 }, { feat: "wide", acceleration: "precompile" }];
  const { ranked } = await read(
    file(NEWEST, nested({ security_bits: 0, field_curve: "Bn254" }, ...rows)),
  );
  expect(ranked.map(proverName)).toEqual([
    "RISC Zero (zkVM)",
    "RISC Zero (zkVM), wide, precompile",
  ]);
  const [run] = ranked;
  expect([run.constraints, run.phases[0].peak_memory_bytes, traitsOf(run).securityBits]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a result that cannot be used is listed, and a broken file stops the build", async () => {
  const { runs, skipped } = await read(file(1, flat({ target: "rsa" }, { proof_duration: 0 }, {})));
  expect(runs).toMatchObject([{ note: expect.stringContaining("states no date") }]);
  expect(skipped.join()).toMatch(/result 1: "rsa" is no known target.*result 2: it lacks/);
  await expect(read(file(7, "[{"))).rejects.toThrow("collected_benchmarks_7.json");
  await expect(read(file(7, {}))).rejects.toThrow("neither a list");
});

describe.skipIf(!HAS_SHARED)(needsShared("December 2025's file"), async () => {
  const { records } = HAS_SHARED ? await readSources(`${SHARED}/upstream`) : { records: [] };
  const isOnM1 = ({ machine }) => machine.id === "apple_m1";
  const ranked = runsOf(records, [ZK_BENCH]).filter(isOnM1);

  test("has 11 systems, and its circom is rapidsnark", () => {
    expect([ranked.length, new Set(ranked.map(proverName)).size]).toEqual([58, 11]);
    const traits = (prover) => traitsOf(ranked.find((run) => run.prover === prover));
    expect(["rapidsnark_groth16", "barretenberg_ultrahonk", "csp_nexus"].map(traits)).toEqual([
      { zeroKnowledge: true, securityBits: 100, setup: "circuit", postQuantum: false },
      { zeroKnowledge: false, securityBits: 100, setup: "universal", postQuantum: false },
      { zeroKnowledge: undefined, securityBits: undefined, setup: "none", postQuantum: true },
    ]);
  });

  test("a run that is also published counts once", () => {
    const ns = 354823915;
    const isIt = ({ phases }) => phases[0]?.time === ns;
    expect([
      ranked.filter(isIt).length,
      runsIn(records).filter(isIt).flatMap(timedIn).length,
      proverRows(records).filter((row) => row.ns === ns).length,
    ]).toEqual([1, 1, 1]);
  });
});
