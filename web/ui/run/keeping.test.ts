// Imports and runs in any order, cut short in any way, over the real runner and store. Only the
// workers are made up: they answer at once, with times that say which step they are from.
import "fake-indexeddb/auto";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { device, resetDevice, wrap } from "../../../test-support/device.ts";
import { record, series } from "../../../test-support/fixtures.ts";
import { buildDataset } from "../../core/dataset/dataset.ts";
import { storedDevices } from "../../core/dataset/devices.ts";
import { fromElsewhere } from "../../core/records/identity.ts";
import { migrated } from "../../core/records/migration.ts";
import { notLoaded } from "../../runner/jobs/loading.ts";
import { plan, presets } from "../../runner/plan.ts";
import { deleteRecord, keepRecord, storedRecords } from "../store.ts";
import { runAndKeep } from "./keeping.ts";

vi.mock("comlink", () => ({ wrap: (worker) => wrap(worker) }));

const PROOF = "merkle/poseidon2-a7";
const SAMPLES = 2;
const exponents = fc.tuple(fc.integer({ min: 8, max: 11 }), fc.nat(2));
const steps = fc.array(
  fc.record({
    kind: fc.constantFrom(
      "import",
      "import a run",
      "finish",
      "cancel",
      "reload",
      "lose the connection",
    ),
    exponents,
    hasProof: fc.boolean(),
    /** How many samples are taken before the run is cut short. */
    after: fc.nat(7),
  }),
  { maxLength: 8 },
);

/** Resolves when the run ends or the page is gone, with what had been measured by then. */
async function measure({ kind, exponents: [min, more], hasProof, after }, time) {
  const only = ["fft/arkworks", ...(hasProof ? [PROOF] : [])];
  const groups = plan({ ...presets(1).Default, only, min, max: min + more });
  const [controller, counts] = [new AbortController(), new Map()];
  let taken = 0;
  resetDevice();
  device.slowdown = time / 1e8;
  const isWhole = await new Promise((resolve, reject) => {
    const isCut = () => kind !== "finish" && taken >= after;
    device.before = ({ method, case: one }) => {
      if (method === "start" && kind === "lose the connection" && isCut())
        throw notLoaded("Could not download it.");
      if (method !== "sample") return;
      if (kind === "reload" && isCut()) return new Promise(() => resolve(false));
      if (kind === "cancel" && isCut()) return controller.abort();
      taken++;
      const name = one.run ? PROOF : one.size;
      counts.set(name, (counts.get(name) ?? 0) + 1);
    };
    const keeping = { page: "run", isThreaded: false, signal: controller.signal, onChange() {} };
    runAndKeep({ groups, samples: SAMPLES }, keeping).then(
      () => resolve(!controller.signal.aborted),
      reject,
    );
  });
  // A reload takes the samples of the one size that was under way, but no proof's.
  const isKept = ([name, count]) => kind !== "reload" || name === PROOF || count === SAMPLES;
  return { isWhole, names: [...counts].filter(isKept).map(([name]) => name) };
}

test("no sequence of imports, runs, cancels and reloads loses a finished measurement", () =>
  fc.assert(
    fc.asyncProperty(steps, async (all) => {
      for (const { key } of await storedRecords()) await deleteRecord(key);
      const [expected, ofWholeRuns] = [new Map(), new Set()];
      for (const [i, step] of all.entries()) {
        const time = (i + 1) * 1e7;
        const points = [step.exponents[0], 12 + step.exponents[1]].map((k) => ({
          size: 2 ** k,
          time,
        }));
        const log = migrated(record("laptop", [series("fft", 0, { points })]));
        if (!step.kind.startsWith("import")) {
          const { isWhole, names } = await measure(step, time);
          for (const key of names.map((name) => `this_device@chromium ${name}`)) {
            // A run that was cut short fills gaps, and displaces nothing of a whole one.
            if (isWhole || !ofWholeRuns.has(key)) expected.set(key, time);
            if (isWhole) ofWholeRuns.add(key);
          }
          continue;
        }
        const imported =
          step.kind === "import"
            ? log
            : fromElsewhere({
                ...log,
                machine: { id: "this_device", label: "Phone", device: "a" },
              });
        await keepRecord(imported);
        for (const { size } of points) expected.set(`${imported.machine.id} ${size}`, time);
      }

      const records = (await storedRecords()).map((stored) => stored.record);
      const found = buildDataset(records).configurations.flatMap(({ machine, series: [one] }) =>
        one.sizes.map((size, i) => [`${machine} ${size}`, one.times[i]]),
      );
      const proofs = storedDevices(records).flatMap(({ runs }) =>
        runs.map(({ workload, ns }) => [`this_device@chromium ${workload}`, ns]),
      );
      expect(Object.fromEntries([...found, ...proofs])).toEqual(Object.fromEntries(expected));
      expect(records.flatMap(({ failures = [] }) => failures)).toEqual([]);
    }),
  ));
