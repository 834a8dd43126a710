import { expect, test } from "vitest";
import { referenceOf, sampleInTurns } from "./sampler.ts";

/** A machine on which everything takes `factor` times as long during the samples that `isBusy` picks. */
function machine(isBusy, factor = 2) {
  const state = { taken: [], isDisturbed: false };
  const reference = referenceOf(async () => {
    const time = state.isDisturbed ? factor * 100 : 100;
    state.isDisturbed = false;
    return time;
  });
  const subject = (name, ns, wanted = 3) => ({
    wanted,
    async take() {
      state.isDisturbed = isBusy(state.taken.push(name));
      return state.isDisturbed ? factor * ns : ns;
    },
  });
  return { reference, subject, taken: state.taken };
}

test("sizes take turns", async () => {
  const { reference, subject, taken } = machine(() => false);
  const sampled = await sampleInTurns([subject("a", 10), subject("b", 50)], reference);
  expect([taken.join(""), sampled.map(({ time }) => time)]).toEqual(["ababab", [10, 50]]);
});

test.each([2, 0.6])(
  "a sample at %d times the usual is taken again, and left out",
  async (factor) => {
    const { reference, subject, taken } = machine((turn) => turn === 2 || turn === 4, factor);
    const [, b] = await sampleInTurns([subject("a", 10), subject("b", 50)], reference);
    expect([taken.join(""), b]).toEqual(["abababbb", { time: 50, samples: [50, 50, 50] }]);
  },
);

test("where the usual speed never lasts, the samples stand as they were taken, and are counted", async () => {
  const { reference, subject, taken } = machine(() => true);
  const [only] = await sampleInTurns([subject("a", 10)], reference);
  expect([taken.length, only]).toEqual([9, { time: 20, samples: [20, 20, 20], disturbed: 3 }]);
});

test("waiting out a long disturbance does not make it the usual speed", async () => {
  let loops = 0;
  const reference = referenceOf(async () => (++loops > 100 ? 150 : 100));
  const [only] = await sampleInTurns([{ wanted: 3, take: async () => 15 }], reference);
  expect([reference.usual(), only.disturbed]).toEqual([100, 3]);
});

test("without retakes, each sample is taken once, and the disturbed ones are counted", async () => {
  let taken = 0;
  const reference = referenceOf(async () => (taken === 2 ? 150 : 100), false);
  const [sampled] = await sampleInTurns([{ wanted: 5, take: async () => ++taken }], reference);
  expect(sampled).toEqual({ time: 3, samples: [1, 2, 3, 4, 5], disturbed: 2 });
});
