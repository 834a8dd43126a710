// What a marked run may and may not change, for the visitor's own device.
import { expect, test } from "vitest";
import { madeUpSubmission } from "../../../scripts/bench/made-up.ts";
import { migrated } from "../records/migration.ts";
import { runsOf } from "../views/provers.ts";
import { buildDataset } from "./dataset.ts";
import { storedDevices } from "./devices.ts";
import { runsIn } from "./runs.ts";

/** A run of this device on the given day. At a factor of 1 its proof takes 800 ms. */
function runOn(day, factor, { threads = 2, partial, ...more } = {}) {
  const record = madeUpSubmission({ model: "This device", device: 0, factor });
  const onThreads = (one) => (one.threads > 1 ? { ...one, threads } : one);
  return {
    ...record,
    date: `2026-01-0${day}`,
    machine: { id: "this_device", cores: 2 },
    source: { kind: "measured", title: "a test" },
    series: record.series.map(onThreads),
    provers: [{ ...onThreads(record.provers[0]), partial }],
    ...more,
  };
}

const shown = (...records) => storedDevices(records)[0].runs[0];
const msms = (...records) =>
  buildDataset(records)
    .configurations.find(({ library }) => library === "halo2_curves")
    .series.flatMap(({ operation, threads, times }) =>
      operation === "msm_G1" ? [[threads, times[0]]] : [],
    );

test.each([
  ["one sample of an interrupted run", { partial: true }],
  ["a cancelled run", { marks: ["partial"] }],
  ["a hidden run", { marks: ["hidden"] }],
  ["a busy run", { marks: ["busy"] }],
  ["a run on 32 threads of 2 cores", { threads: 32 }],
])("%s displaces nothing, and is not ranked", (_, change) => {
  const [finished, later] = [runOn(1, 1), runOn(2, 2, change)];
  expect(shown(finished, later)).toMatchObject({ ns: 8e8, marks: undefined });
  expect(msms(finished, later)).toEqual(msms(finished));
  expect(runsIn([finished, later]).at(-1).phases[0].time).toBe(8e8);
  expect([shown(later).marks.length, runsOf([later])]).toEqual([1, []]);
});

test("a later run replaces an earlier one, unless it is on fewer threads", () => {
  expect(shown(runOn(1, 1), runOn(2, 1.5, { marks: ["slowed"] })).ns).toBe(12e8);
  expect(shown(runOn(1, 1), runOn(2, 1.5, { threads: 1 })).ns).toBe(8e8);
});

test("no cost rests on a proof that lacks samples, but a cancelled run's finished arithmetic is used", () => {
  const cancelled = runOn(1, 1, { partial: true });
  expect([runsIn([cancelled]), msms(cancelled)]).toEqual([[], [[2, 35_840_000]]]);
  expect(buildDataset([cancelled]).configurations[0].series[0].note).toContain("marked as partial");
});

test("where the browser hides its cores, nothing threaded of an oversubscribed run is used", () => {
  const hidden = { threads: 32, marks: ["oversubscribed"], machine: { id: "this_device" } };
  expect(msms(runOn(1, 1, hidden))).toEqual([]);
});

test("a proof that format 2 noted as cut short is partial", () => {
  const old = runOn(1, 1, { format: 2 });
  old.provers[0].note = "The run was cut short, so it has fewer samples and no sizes.";
  expect(shown(migrated(old)).marks).toEqual(["partial"]);
});
