import { expect, test } from "vitest";
import { browserRun, powers, record, series } from "../../../test-support/fixtures.ts";
import { exportAs } from "../export/export.ts";
import { compare, variations } from "../formula/analysis.ts";
import { Estimator, inMemory } from "../formula/estimator.ts";
import { exportable } from "../formula/method.ts";
import { comparisonTable, estimateTable } from "../formula/reports.ts";
import { apartByDevice } from "../records/identity.ts";
import { migrated } from "../records/migration.ts";
import { buildDataset } from "./dataset.ts";
import { devicesIn, storedDevices } from "./devices.ts";
import { replacedBy } from "./own.ts";

const msm = (times, more = {}) =>
  series("msm_G1", 0, {
    points: Object.entries(times).map(([size, time]) => ({ size: Number(size), time })),
    ...more,
  });
const titled = (title) => ({ source: { kind: "imported", title } });
const SHIPPED = [10, 14].map((last) =>
  record(`to${last}`, [msm(Object.fromEntries(powers(6, last).map((n) => [n, 1000 * n])))]),
);
const estimatorWith = (...own) => new Estimator(inMemory(buildDataset(SHIPPED)), own);
const priced = (estimator, formula, machine) => estimator.estimate({ formula, machine });

test("a later record adds sizes, and replaces only those that it has (I1, R2)", async () => {
  const [first, second] = [
    record("mine", [msm({ 1024: 10, 4096: 30 })], titled("a.csv")),
    record("mine", [msm({ 4096: 35, 65536: 900 })], titled("b.csv")),
  ];
  const estimator = estimatorWith(first, second);
  for (const [size, ns] of Object.entries({ 1024: 10, 4096: 35, 65536: 900 }))
    expect(await priced(estimator, `msm_G1(${size})`, "mine")).toMatchObject({
      ns,
      basis: "measured",
    });
  const said = "On mine, b.csv replaces these from the earlier a.csv: msm_G1(2^12).";
  expect(replacedBy(second, [first])).toEqual([said]);
  expect((await priced(estimator, "msm_G1(1024)", "mine")).warnings[0]).toContain(said);
});

test("an undated import is later than what came before it, and a date decides otherwise", async () => {
  const at = (ns, date) => record("mine", [series("mul_ff", ns)], { date });
  const winner = async (...own) => (await priced(estimatorWith(...own), "mul_ff", "mine")).ns;
  expect(await winner(at(1, "2026-02-01"), at(2))).toBe(2);
  expect(await winner(at(1, "2026-02-01"), at(2, "2026-01-01"))).toBe(1);
});

test("own data moves no other machine's figures (D1)", async () => {
  const steep = (machine) => record(machine, [msm({ 64: 64e3, 1024: 1024e3, 16384: 9e9 })]);
  const short = record("short", [msm({ 256: 256e3, 512: 512e3 })]);
  for (const [machine, base] of [
    ["to10", []],
    ["short", [short]],
  ]) {
    const alone = await priced(estimatorWith(...base), "msm_G1(2^14)", machine);
    for (const other of ["mine", "to14"]) {
      const estimator = estimatorWith(...base, steep(other));
      expect((await priced(estimator, "msm_G1(2^14)", other)).ns).toBe(9e9);
      expect(await priced(estimator, "msm_G1(2^14)", machine)).toEqual(alone);
    }
  }
});

test("a result on own data says so, in its caption and its citation too (D1)", async () => {
  const estimator = estimatorWith(record("to10", [msm({ 1024: 5 })], titled("my_log.txt")));
  const cited = async (machine) => {
    const query = { formula: "msm_G1(1024)", machine };
    const answer = await estimator.estimate(query);
    const all = exportable(estimator.index, query, estimateTable(estimator.index, query, answer));
    const texts = ["bibtex", "latex", "method"].map((format) => exportAs(format, all));
    return [...texts, answer.warnings.join()].map((text) =>
      /own measurements \(my\\?_log/.test(text),
    );
  };
  expect(await cited("to10")).toEqual([true, true, true, true]);
  expect(await cited("to14")).toEqual([false, false, false, false]);
});

test("each version of a library has a row, by name (D2)", async () => {
  const at = (library_version, ns) => record("mine", [series("mul_ff", ns, { library_version })]);
  const estimator = estimatorWith(at("0.4", 20), at("0.5", 15));
  const query = { formula: "mul_ff", machine: "mine" };
  const among = variations(estimator, await estimator.resolve(query), ["curve"]);
  const { rows } = comparisonTable(estimator.index, query, await compare(estimator, query, among));
  expect(rows.map((row) => row.slice(0, 2))).toEqual([
    ["toy 0.5", "15.0 ns"],
    ["toy 0.4", "20.0 ns"],
  ]);
});

test("downloaded runs of two devices are two machines", () => {
  const named = (label) => browserRun(0, { machine: { id: "this_device", label } });
  const ids = (...labels) => apartByDevice(labels.map(named)).map(({ machine }) => machine.id);
  expect(ids("Phone", "Phone")).toEqual(["this_device", "this_device"]);
  expect(ids("This device", "Phone")).toEqual(["this_device", expect.stringMatching(/^phone_/)]);
});

test("a step that was stored under its long name is that step, and an imported run is not this device's", () => {
  const proof = (id, circuit, time) =>
    migrated(
      browserRun(time, {
        format: 2,
        machine: { id },
        provers: [{ circuit, size_unit: "leaves", phases: [{ name: "prove", time }] }],
      }),
    );
  const stored = [
    proof("this_device", "merkle/poseidon2-a7", 5),
    proof("this_device", "merkle/poseidon2-arity7-alpha7-leaves36", 6),
    proof("phone_1", "merkle/poseidon2-a7", 9),
  ];
  expect(storedDevices(stored)).toMatchObject([
    { kind: "own", runs: [{ workload: "merkle/poseidon2-a7", ns: 6 }] },
    { kind: "imported", runs: [{ ns: 9 }] },
  ]);
  expect(devicesIn([record("server", [])], "measured")).toEqual([]);
});
