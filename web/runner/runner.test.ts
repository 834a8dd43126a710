import { expect, test } from "vitest";
import { downloadingMs } from "./jobs/clock.ts";
import { Sampler } from "./jobs/sampler.ts";
import { plan, presets } from "./plan.ts";
import { workloadsFor } from "./shortest.ts";

test.each([0.005, 1])(
  "a 70 ns operation is timed within 2%% on a clock that ticks every %d ms",
  async (tick) => {
    let elapsed = 0;
    const now = () => {
      elapsed += 0.001;
      return Math.floor(elapsed / tick) * tick;
    };
    const sampler = new Sampler((iterations) => {
      elapsed += iterations * 70e-6;
    }, now);
    await sampler.warmUp();
    expect(Math.abs((await sampler.sample()) / 70 - 1)).toBeLessThan(0.02);
  },
);

test("a pause while the clock's step is measured does not lengthen the samples", async () => {
  let [elapsed, readings] = [0, 0];
  const now = () => {
    elapsed += ++readings === 2 ? 75 : 0.005;
    return elapsed;
  };
  const sampler = new Sampler((iterations) => {
    elapsed += iterations * 1e-3;
  }, now);
  await sampler.warmUp();
  const before = elapsed;
  await sampler.sample();
  expect(elapsed - before).toBeLessThan(20);
});

test("a first proof leaves out downloads, and those that overlap only once", () => {
  const spans = [
    [30, 40],
    [0, 10],
    [5, 20],
    [6, 8],
  ];
  expect(downloadingMs(spans.map(([startTime, responseEnd]) => ({ startTime, responseEnd })))).toBe(
    30,
  );
});

const SETTINGS = {
  ...presets(2).Default,
  only: ["field/arkworks", "msm/arkworks", "msm/halo2"],
  threads: [1, 2],
  min: 8,
  max: 9,
  samples: 3,
};

test("libraries and thread counts take turns at each size, and single operations run once", () => {
  const groups = plan(SETTINGS).map((cases) =>
    cases.map(({ workload, size, threads }) => `${workload.id} ${size} ${threads}`),
  );
  expect(groups).toHaveLength(5);
  expect(groups[0]).toEqual(["field/arkworks 1 1"]);
  expect(groups[3]).toEqual([
    "msm/arkworks 256 1",
    "msm/arkworks 256 2",
    "msm/halo2 256 1",
    "msm/halo2 256 2",
  ]);
});

test.each([
  [{ only: ["msm/other"] }, /no workload "msm\/other"/],
  [{ only: [] }, /at least one/],
  [{ threads: [0] }, /from 1 to 64/],
  [{ max: 21 }, /2\^20/],
  [{ samples: 0 }, /samples/],
  [{ curves: ["pallas"] }, /bn254 and bls12_381/],
  [{ only: ["msm/halo2"], curves: ["bls12_381"] }, /None of these workloads/],
  [{ rounds: 100 }, /15, 63/],
  [{ blowup: 3 }, /Blowup factor is one of 2, 4/],
  [{ only: ["mimc/stark"], blowup: 2 }, /42 queries.*32 points/],
])("%j is refused", (change, message) =>
  expect(() => plan({ ...SETTINGS, ...change })).toThrow(message),
);

test("the default run compares its proofs in turns, the quickest first, and adds one on a single thread", () => {
  const named = (threads) =>
    plan(presets(threads).Default)[0].map((one) => `${one.workload.id} ${one.threads}`);
  expect(named(8)).toEqual(["merkle/tuned 8", "merkle/poseidon2-a7 8", "merkle/tuned 1"]);
  expect(named(1)).toEqual(["merkle/tuned 1", "merkle/poseidon2-a7 1"]);
});

test("a missing operation brings a prover's usual arithmetic, all from one library", () => {
  const families = ["field", "group", "msm", "msm-g2", "fft", "pairing"];
  expect(workloadsFor("msm_G2", "bn254")).toEqual(families.map((one) => `${one}/arkworks`));
  expect([workloadsFor("hash_to_G1", "bn254"), workloadsFor("fft", "pallas")]).toEqual([[], []]);
});
