// The real runner over made-up workers, on a made-up device whose speed the test sets.
import { range } from "d3-array";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { device, FakeWorker, resetDevice, wrap } from "../../test-support/device.ts";
import { Bridge } from "./bridge.ts";
import { plan, presets } from "./plan.ts";
import { toRecord } from "./record.ts";
import { run } from "./run.ts";

vi.mock("comlink", () => ({ wrap: (worker) => wrap(worker) }));
beforeEach(resetDevice);

const STOCK = { only: ["merkle/poseidon2-a7"] };

async function recordOf(settings, controller = new AbortController()) {
  const chosen = { ...presets(2).Default, ...settings };
  let latest = [];
  await run(plan(chosen), {
    samples: chosen.samples,
    isThreaded: true,
    signal: controller.signal,
    onProgress: async () => undefined,
    onOutcomes: async (outcomes) => {
      latest = outcomes;
    },
  });
  const record = toRecord(latest, { id: "this_device" }, { kind: "browser" });
  const proving = record.provers[0]?.phases.find(({ name }) => name === "prove");
  return { ...record, proving, retaken: latest[0].retaken };
}

const samplesSoFar = () => device.calls.filter(({ method }) => method === "sample").length;

test("a steady run has no mark, and retakes nothing", async () => {
  const { marks, proving, retaken } = await recordOf({});
  expect([marks, retaken, proving.samples.length, proving.cold_samples.length]).toEqual([
    undefined,
    0,
    5,
    2,
  ]);
});

test("a sample that other work disturbs is taken again", async () => {
  let busyFor = 0;
  device.before = ({ method }) => {
    if (method === "sample" && samplesSoFar() === 2) busyFor = 6;
    device.slowdown = busyFor-- > 0 ? 2 : 1;
  };
  const { marks, proving, retaken } = await recordOf(STOCK);
  expect([marks, retaken, proving.samples]).toEqual([undefined, 1, range(5).map(() => 1e8)]);
});

test("a device that other work keeps interrupting is marked as busy, though its loops agree", async () => {
  device.interrupted = 0.3;
  expect((await recordOf(STOCK)).marks).toEqual(["busy"]);
});

test("one interrupted loop does not make a short run busy", async () => {
  device.before = ({ method }) => {
    device.interrupted = method === "lap" && samplesSoFar() === 1 ? 0.5 : 0;
  };
  expect((await recordOf({ ...STOCK, samples: 1 })).marks).toBeUndefined();
});

test("bursts that fall between the loops show in the samples", async () => {
  device.before = ({ method }) => {
    device.slowdown = method === "sample" && samplesSoFar() > 1 ? 1.3 : 1;
  };
  expect((await recordOf(STOCK)).marks).toEqual(["busy"]);
});

test("a device that slows down as the run goes on is marked so, and so is its next run", async () => {
  device.before = () => {
    device.slowdown = samplesSoFar() > 50 ? 1.4 : 1;
  };
  expect((await recordOf({})).marks).toEqual(["slowed"]);
  expect((await recordOf({})).marks).toEqual(["slowed"]);
});

test("a first proof during which the tab was hidden is made again in a fresh worker", async () => {
  device.before = ({ method }) => {
    if (method !== "prepare") return;
    const isFirst = device.calls.filter((call) => call.method === "prepare").length === 1;
    device.slowdown = isFirst ? 1000 : 1;
    if (isFirst) device.hideBriefly();
  };
  const { marks, proving } = await recordOf(STOCK);
  expect([marks, proving.cold, proving.samples.length]).toEqual([["hidden"], 3e8, 5]);
});

test("the watchdog counts only the time in which the tab is in front", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const bridge = new Bridge(new FakeWorker());
  const answer = bridge.call(() => new Promise(() => undefined)).catch(({ message }) => message);
  document.hidden = true;
  await vi.advanceTimersByTimeAsync(6 * 60_000);
  expect(bridge.isClosed).toBe(false);
  document.hidden = false;
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  expect(await answer).toBe("there was no answer in 5 minutes");
});

test("a run that is cancelled at its second proof of nine is marked, and keeps its sample", async () => {
  const controller = new AbortController();
  device.before = () => samplesSoFar() === 2 && controller.abort();
  const { marks, provers, proving } = await recordOf({ ...STOCK, samples: 9 }, controller);
  expect([marks, provers[0].partial, proving.samples]).toEqual([["partial"], true, [1e8]]);
});

test("more threads than the device reports are marked", async () =>
  expect((await recordOf({ ...STOCK, threads: [32] })).marks).toEqual(["oversubscribed"]));

test("the explorer's circuits of one size take turns in one worker, after a first proof each in its own", async () => {
  const cell = (arity, leaves) => `merkle/poseidon-arity${arity}-alpha5-leaves${leaves}`;
  const [a, b, large] = [cell(3, 16), cell(4, 16), cell(3, 36)];
  await recordOf({ only: [a, b, large], samples: 2 });
  const samples = device.calls.filter(({ method }) => method === "sample");
  expect(samples.map(({ id }) => id)).toEqual([a, b, a, b, large, large]);
  expect(new Set(samples.map(({ worker }) => worker)).size).toBe(1);
  expect(device.calls.filter(({ method }) => method === "start")).toHaveLength(4);
});

test("on a slow device the default run takes fewer samples, and a chosen plan all of its own", async () => {
  device.slowdown = 10;
  const [usual, chosen] = [await recordOf({}), await recordOf(STOCK)];
  expect([usual, chosen].map(({ proving }) => proving.samples.length)).toEqual([3, 5]);
  expect(usual.proving.cold_samples).toBeUndefined();
  const { points } = usual.series.find(({ operation }) => operation === "msm_G1");
  expect([usual.marks, points.map(({ size }) => Math.log2(size))]).toEqual([
    undefined,
    [10, 12, 13],
  ]);
});
