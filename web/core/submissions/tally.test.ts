import { readFileSync } from "node:fs";
import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { madeUpSubmission, oneOfMany } from "../../../scripts/bench/made-up.ts";
import { expectedOf } from "../../../scripts/build/write-submissions.ts";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { cost } from "../cost/cost.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { runsWithOwn } from "../dataset/runs.ts";
import { Estimator, inMemory } from "../formula/estimator.ts";
import { parseRecord } from "../records/records.ts";
import { fingerprint } from "../records/submission.ts";
import { objectionTo } from "./expected.ts";
import { modelId } from "./models.ts";
import { Pooling } from "./pooling.ts";
import { Tally } from "./tally.ts";

const { records: shipped } = await readSources(undefined);
const EXPECTED = await expectedOf(shipped);
const PIXEL = "model_pixel8@chromium";

const pixel = (device, factor, more = {}) =>
  madeUpSubmission({ model: "Pixel 8", device, factor, ...more });

function tallyOf(...records) {
  const tally = new Tally(EXPECTED);
  const entries = records.map((record) => tally.add(record, fingerprint(record)));
  return {
    tally,
    reasons: entries.map((entry) => tally.whyHeld(entry)),
    file: (path) => tally.files(false).get(path)(),
    stock: tally.summary(PIXEL)?.device.runs[0],
  };
}

test.each([
  ["Pixel 8", " pixel8 ", "Google Pixel 8", "ＰＩＸＥＬ－８"],
  ["Galaxy S23 Ultra", "SM-S918B", "Samsung galaxy s23 ultra"],
  ["Galaxy S23+", "galaxy s23 plus", "sm-s916u1"],
  ["Intel Core i7-13700HX", "Intel(R) Core(TM) i7-13700HX"],
])("%s is one model, however it is spelt", (...names) =>
  expect(new Set(names.map(modelId)).size).toBe(1),
);

test("other models have other ids, and each is safe as a file's name", () => {
  const names = ["Galaxy S23", "Galaxy S23+", "小米 14", "红米 14", "../..", "???", "x".repeat(90)];
  const ids = names.map(modelId);
  expect([new Set(ids).size, ids.filter((id) => !/^model_\w{1,60}$/.test(id))]).toEqual([7, []]);
});

test("a model has a row for each browser, with the median, the spread and the number of runs", () => {
  const inSafari = { ...pixel(9, 2), runtime: { kind: "browser", name: "safari" } };
  const respelt = pixel(3, 1.2, { model: "google pixel8" });
  const { file } = tallyOf(respelt, pixel(1, 0.9), pixel(2, 1, { model: "PIXEL-8" }), inSafari);
  expect(file("devices.json")).toMatchObject([
    {
      id: PIXEL,
      label: "Pixel 8, in Chromium (self-reported)",
      runs: [{ ns: 8e8, spread: [7.28e8, 9.44e8], count: 3, threads: 2 }, { ns: 1.6e8 }],
    },
    { label: "Pixel 8, in Safari (self-reported)", runs: [{ ns: 16e8, count: 1 }, {}] },
  ]);
});

test("a device has one vote, however many runs it sends", () => {
  const many = range(20).map((i) => pixel("eager", 1.5 + i / 1e4));
  expect(tallyOf(pixel(1, 0.9), pixel(2, 1), ...many).stock).toMatchObject({ ns: 8e8, count: 22 });
});

test.each([
  ["far too fast", { factor: 0.001 }],
  ["ten times too fast", { factor: 0.1 }],
  ["just within what is believed", { factor: 0.55 }],
  ["far too slow", { factor: 50 }],
  ["proofs of a millisecond", { factor: 1, proofFactor: 0.00125 }],
])("with a tenth of a model's submissions %s, its figure moves by under 5%%", (_, absurd) => {
  // The honest ones are spread evenly between 20% below their median and 20% above it.
  const honest = range(90).map((i) => pixel(i, 0.8 + (0.4 * i) / 89));
  const forged = range(10).map((i) =>
    pixel(`forged_${i}`, absurd.factor * (1 + i / 1e3), { proofFactor: absurd.proofFactor }),
  );
  const [before, after] = [tallyOf(...honest), tallyOf(...forged, ...honest)];
  expect(Math.abs(after.stock.ns / before.stock.ns - 1)).toBeLessThan(0.05);
  expect(after.reasons.slice(10).filter(Boolean)).toEqual([]);
});

test.each([
  [
    { proofFactor: 0.00125 },
    /disagrees with itself: merkle\/poseidon2-a7 took 1\.00 ms.*MSMs alone/,
  ],
  [{ proofFactor: 0.33 }, /disagrees with itself/],
  [{ proofFactor: 5 }, /disagrees with itself.*took 4\.00 s.*takes about/],
  [{ factor: 0.01 }, /too fast to believe/],
])("the only submission of a model is held back with %j", (change, reason) => {
  const { reasons, file } = tallyOf(pixel(1, 1, change));
  expect([reasons, file("devices.json")]).toEqual([[expect.stringMatching(reason)], []]);
  expect(file("newest/1.json").arrivals[0].held).toBe(reasons[0]);
});

test("a proof of a millisecond is held back without arithmetic too, and on a circuit that we have not run", () => {
  const { provers } = pixel(1, 1, { proofFactor: 0.00125 });
  for (const circuit of ["merkle/poseidon2-a7", "merkle/poseidon-arity3-alpha7-leaves16"]) {
    const record = { ...pixel(1, 1), series: [], provers: [{ ...provers[0], circuit }] };
    expect(objectionTo(record, EXPECTED)).toMatch(/too fast to believe/);
  }
});

test("none of our own browser runs would be held back", () => {
  const ours = shipped.filter(
    ({ runtime, source }) => runtime.kind === "browser" && source.kind === "measured",
  );
  expect(ours.length).toBeGreaterThan(3);
  expect(ours.flatMap((record) => objectionTo(record, EXPECTED) ?? [])).toEqual([]);
});

describe.each(["merkle/tuned", "groth16/tuned"])("the check of %s", (circuit) => {
  const measured = shipped.find(({ provers }) =>
    provers.some((run) => run.circuit === circuit && run.threads === 1),
  );
  const proofs = measured.provers.filter((run) => run.circuit === circuit);
  const timeOf = ({ phases }) => phases.find(({ name }) => name === "prove").time;
  const taking = (run, time) => ({ ...run, phases: [{ name: "prove", time }] });
  const objection = (provers, series = measured.series) =>
    objectionTo({ ...measured, provers, series }, EXPECTED);
  const scaled = (runs, factor) => runs.map((run) => taking(run, factor * timeOf(run)));

  /** The record's proofs and arithmetic on more threads, by Amdahl's law from their times on one and on two. */
  function onThreads(threads) {
    const amdahl = (one, two) => {
      const serial = Math.min(Math.max(2 * two - one, 0), one);
      return serial + (one - serial) / threads;
    };
    const alone = (all, isSame) => all.find((other) => other.threads === 1 && isSame(other));
    const provers = proofs
      .filter((run) => run.threads === 2)
      .map((run) => {
        const serial = alone(proofs, ({ statement }) => statement === run.statement);
        return { ...taking(run, amdahl(timeOf(serial), timeOf(run))), threads };
      });
    const series = measured.series.map((one) => {
      if (one.threads === 1) return one;
      const serial = alone(measured.series, ({ origin }) => origin === one.origin);
      const points = one.points.map(({ size, time }, i) => ({
        size,
        time: amdahl(serial.points[i].time, time),
      }));
      return { ...one, threads, points };
    });
    return { provers, series };
  }

  test.each([1, 2, 8, 32])(
    "has room to spare on %d threads, and still finds a forgery",
    (count) => {
      const { provers, series } = onThreads(count);
      // Only the quickest thread count of a workload is checked, so each proof is given alone.
      for (const run of provers) {
        for (const factor of [1 / 1.5, 1, 1.5])
          expect(objection(scaled([run], factor), series), `${factor}`).toBeUndefined();
        expect(objection(scaled([run], 0.1), series)).toMatch(/MSMs alone|too fast/);
      }
    },
  );

  test("does not judge a proof by MSMs that are far smaller than its own", () => {
    const series = measured.series.map((one) => ({ ...one, points: one.points.slice(0, 1) }));
    expect(objection(scaled(proofs, 1 / 1.5), series)).toBeUndefined();
  });

  test("does not hold the slower prover of an earlier release to today's recipe", () => {
    const slow = scaled(proofs, 6);
    const framework_version = circuit === "merkle/tuned" ? "0.5.3" : "0.2.0";
    expect(objection(slow)).toMatch(/takes about/);
    expect(objection(slow.map((run) => ({ ...run, framework_version })))).toBeUndefined();
  });
});

test("a run that the earlier release stored is not held back", () => {
  const path = new URL("../../../test-support/release/browser.json", import.meta.url);
  const { record } = parseRecord(readFileSync(path, "utf8"), "The stored run");
  expect(record.provers).toContainEqual(
    expect.objectContaining({ prover: "halo2_kzg_tuned", framework_version: "0.5.3" }),
  );
  expect(objectionTo(record, EXPECTED)).toBeUndefined();
});

test("a submission that disagrees with its model is held back once there are enough to tell", () => {
  const odd = pixel(1, 3);
  expect(tallyOf(odd, pixel(2, 1)).reasons).toEqual([undefined, undefined]);
  const { reasons, stock } = tallyOf(odd, pixel(2, 1), pixel(3, 1.1));
  expect(reasons[0]).toMatch(/others of its model.*2\.40 s.*median of 3 devices is 880 ms/);
  expect(stock).toMatchObject({ ns: 8.4e8, count: 2 });
});

test.each([
  [{ marks: ["partial"] }, /stopped before its end/],
  [{ marks: ["hidden"] }, /tab was hidden/],
  [{ marks: ["busy"] }, /busy with other work/],
  [{ machine: { id: "other", label: "Pixel 8", cores: 1 } }, /more threads than the device has/],
])("a run with %j is listed, and counts for nothing", (change, reason) => {
  const { reasons, stock, file } = tallyOf(pixel(1, 1), { ...pixel(2, 1.5), ...change });
  expect([reasons[1], stock.ns]).toEqual([expect.stringMatching(reason), 8e8]);
  expect(file("newest/1.json").total).toBe(2);
});

test("a run on one thread does not move the figure for all", () => {
  const alone = pixel(2, 1.7);
  for (const one of [...alone.provers, ...alone.series]) one.threads = 1;
  expect(tallyOf(pixel(1, 1), alone).stock).toMatchObject({ ns: 8e8, threads: 2 });
});

test("the newest come first by their arrival, and the pages reach the oldest", () => {
  const arrived = (i) => new Date(Date.UTC(2026, 5, 1, 0, i)).toISOString();
  const records = range(120).map((i) => ({
    ...oneOfMany(i, 3),
    received_at: arrived(i),
    recorded_at: arrived(-i),
  }));
  const { file, tally } = tallyOf(...records);
  const times = [1, 2, 3].flatMap((page) =>
    file(`newest/${page}.json`).arrivals.map(({ at }) => at),
  );
  expect(times).toEqual(range(120).map(arrived).reverse());
  expect(tally.files(false).has("newest/4.json")).toBe(false);
});

test("a saved tally goes on where it stopped, and counts a run once", () => {
  const saved = JSON.parse(JSON.stringify(tallyOf(pixel(1, 1)).tally));
  const tally = new Tally(EXPECTED, saved);
  for (const record of [pixel(1, 1), pixel(2, 1.2)]) tally.add(record, fingerprint(record));
  expect(tally.summary(PIXEL).device.runs[0]).toMatchObject({ ns: 8.8e8, count: 2 });
});

test("a model's record is valid, prices a circuit on that model, and moves no other estimate", async () => {
  const runs = [1, 1.1, 1.2].map((factor, i) => pixel(i, factor, { model: "iphone 16 pro" }));
  const machine = "model_iphone16pro@chromium";
  const json = JSON.stringify(tallyOf(...runs).file(`models/${machine}.json`));
  const { record, doubts } = parseRecord(json, "The model");
  expect([record.machine, doubts]).toMatchObject([
    { label: "iPhone 16 Pro", cpu: "Apple A18 Pro", cores: 2 },
    [],
  ]);

  const source = inMemory(buildDataset(shipped));
  const priced = (own, on) =>
    cost(
      { estimator: new Estimator(source, own), runs: runsWithOwn(shipped, own) },
      { prover: "snarkjs_groth16", circuit: { kind: "r1cs", constraints: 20_000 }, machine: on },
      ["prove"],
    );
  const { prove, notes } = await priced([record], machine);
  expect(prove.basis).toBe("scaled");
  expect(notes.at(-1).message).toContain("Median of 3 self-reported runs on 3 devices");
  for (const other of ["iphone_16_pro@browser", undefined])
    expect((await priced([record], other)).prove).toEqual((await priced([], other)).prove);
});

test("--data pools a model's devices, and keeps a lone one and the one that is named", () => {
  const machines = (named) => {
    const pooling = new Pooling(EXPECTED, named);
    const lone = [2, 2.1].map((factor) => pixel("lone", factor, { model: "Rare" }));
    for (const record of [pixel(1, 1), pixel(2, 1.1), pixel(1, 1.2), ...lone]) pooling.add(record);
    return pooling.result().records.map(({ machine }) => machine.id);
  };
  const usual = ["model_pixel8", "made_up_lone", "made_up_lone"];
  expect([machines(), machines("made_up_2@chromium")]).toEqual([usual, [...usual, "made_up_2"]]);
});

test("--data leaves out what is held back and says so, unless it is asked for, and finds a lone model by its id", () => {
  const absurd = pixel("absurd", 0.02, { model: "T4" });
  const pooled = (named, ...all) => {
    const pooling = new Pooling(EXPECTED, named);
    for (const record of all) pooling.add(record);
    const { records, warnings } = pooling.result();
    return [records.map(({ machine }) => machine.id).join(), warnings.join()];
  };
  const [leftOut, used] = [
    /leaves out 1 submission.*T4.*too fast/,
    /would hold back.*T4.*too fast/,
  ].map((text) => expect.stringMatching(text));
  expect(pooled(undefined, absurd, pixel(1, 1))).toEqual(["made_up_1", leftOut]);
  expect(pooled(PIXEL, absurd, pixel(1, 1))).toEqual(["model_pixel8", leftOut]);
  expect(pooled("made_up_absurd", absurd, pixel(1, 1))).toEqual(["made_up_1,made_up_absurd", used]);
  expect(pooled(undefined, absurd)).toEqual(["made_up_absurd", used]);
});

test("a published record that is posted again as another device's gets no second vote", () => {
  const at = (device, minute) => ({
    ...pixel(device, 1),
    recorded_at: `2026-01-02T00:0${minute}:00.000Z`,
  });
  const { reasons, stock } = tallyOf(at("copy", 2), at("owner", 1));
  expect([reasons, stock.count]).toEqual([[expect.stringMatching(/same times/), undefined], 1]);
});

test.each(["!!!", "Unnamed device", "this device"])("%j names no model", (model) =>
  expect(tallyOf(pixel(1, 1, { model })).reasons).toEqual(["It names no model."]),
);
