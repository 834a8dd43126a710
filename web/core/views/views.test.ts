import { expect, test } from "vitest";
import { browserRun, record } from "../../../test-support/fixtures.ts";
import { parseNumber } from "../base/numbers.ts";
import { sizeWithUnit } from "../chart/text.ts";
import { storedDevices } from "../dataset/devices.ts";
import { METRICS, proverName, runNames, runsOf } from "./provers.ts";
import { passes } from "./traits.ts";

const run = (prover, time, more) => ({
  prover,
  framework: prover,
  system: "s",
  curve: "bn254",
  circuit: "merkle/best",
  size: 8,
  size_unit: "leaves",
  phases: time ? [{ name: "prove", time, samples: [time] }] : [],
  machine: { id: "aws_m6i.8xlarge", runtime: { kind: "native" }, hardware: { class: "server" } },
  ...more,
});

test("runs on several machines are never joined into one series", () => {
  const on = (id, prover) => run(prover, 1, { machine: { id, label: id } });
  const seriesOf = (...runs) => runs.map(runNames(runs)).map(({ series }) => series.split(",")[0]);
  expect(seriesOf(on("x", "a"), on("y", "a"))).toEqual(["x", "y"]);
  const alike = ["x", "y"].map((id) => run("a", 1, { machine: { id, label: "Phone" } }));
  expect(seriesOf(...alike)).toEqual(["Phone (x)", "Phone (y)"]);
  expect(seriesOf(on("x", "a"), on("y", "a"), on("y", "b"))).toEqual(["x: a", "y: a", "y: b"]);
});

test("a proof costs its share of the hour, and is unknown without a price", () => {
  expect(METRICS.cost.read(run("a", 1800e9)).value).toBeCloseTo(1.536 / 2);
  expect(METRICS.cost.read(run("a", 1, { machine: { id: "box" } })).value).toBeUndefined();
});

test("a run that failed gives no figure", () => {
  const phases = [{ name: "prove", time: 5, peak_memory_bytes: 852_000 }];
  const failed = run("a", 5, { phases, failure: "killed" });
  expect(Object.values(METRICS).flatMap(({ read }) => read(failed).value ?? [])).toEqual([]);
});

test("a file of whole milliseconds keeps that rounding, and a finer one has none", () => {
  const provers = [
    run("a", 20e6, { origin: "a.csv" }),
    run("a", 41e6, { origin: "a.csv", size: 16 }),
    run("b", 20_000_123, { origin: "b.csv" }),
  ];
  const runs = runsOf([record("box", [], { provers })]);
  expect(runs.map((one) => METRICS.prove.read(one).resolution)).toEqual([1e6, undefined, 1e6]);
});

const RUNS = [
  run("gnark_groth16"),
  run("barretenberg_ultrahonk", 1, { zero_knowledge: true }),
  run("plonky3", 1, { curve: "babybear", security_bits: 104 }),
  run("spartan2"),
  run("snarkjs_groth16"),
  run("unlabelled"),
  run("corrected", 1, {
    zero_knowledge: true,
    security_bits: 128,
    relabelled: { date: "2026-05", zero_knowledge: false, security_bits: 96 },
  }),
];

test.each([
  [{ zeroKnowledge: true }, "gnark_groth16 plonky3 spartan2 snarkjs_groth16"],
  [{ leastBits: 128 }, ""],
  [{ leastBits: 104 }, "plonky3"],
  [{ setups: ["none"] }, "plonky3 spartan2"],
  [{ setups: ["none", "universal"] }, "barretenberg_ultrahonk plonky3 spartan2"],
  [{ postQuantum: true }, "plonky3"],
  [{ runtime: "node" }, "snarkjs_groth16"],
  [{ device: "phone" }, ""],
])("%j leaves %j, and never a run that does not say", (filters, left) => {
  expect(RUNS.flatMap((one) => (passes(one, filters) ? [one.prover] : [])).join(" ")).toBe(left);
});

test("a released Merkle run is named by its hash and arity, and a size by its unit", () => {
  const released = run("snarkjs_groth16", 1, { framework: "snarkjs", circuit: "merkle/snarkjs" });
  expect(proverName(released)).toBe("snarkjs, Poseidon, arity 2, α = 5");
  expect([sizeWithUnit(8192, "bytes"), sizeWithUnit(2 ** 36, "leaves")]).toEqual([
    "8,192 bytes",
    "2^36 leaves",
  ]);
});

test("a device counts at its best number of threads, and one that crashed has no time", () => {
  const provers = [run("a", 8e9, { threads: 1 }), run("a", 5e9, { threads: 2 })];
  const crashed = {
    machine: { id: "other" },
    provers: [run("a", 0, { failure: "out of memory" })],
  };
  const devices = storedDevices([browserRun(1, crashed), browserRun(0, { provers })]);
  expect(devices.map(({ kind, runs }) => [kind, ...runs.map(({ ns }) => ns)])).toEqual([
    ["own", 5e9],
    ["imported", undefined],
  ]);
});

test.each([
  ["1,5", 1.5],
  ["0,001", 0.001],
  ["1,000,000", 1e6],
  ["2^20", 2 ** 20],
  [" 1 000 ", 1000],
  ["$0.5", 0.5],
  ["-1"],
  ["2^9999"],
  ["x"],
  [""],
])("%j is read as %j", (text, value = undefined) => expect(parseNumber(text)).toBe(value));
