import { expect, test } from "vitest";
import { guardOf } from "./guard.ts";

/** A module whose one function, `trap`, is the instruction `unreachable`. */
const TRAPPING = Buffer.from(
  "0061736d0100000001040160000003020100070801047472617000000a05010300000b",
  "hex",
);
const { trap } = new WebAssembly.Instance(new WebAssembly.Module(TRAPPING)).exports;

test("work that overlaps is done in turn, and an ordinary error stops nothing", async () => {
  const guard = guardOf(new WebAssembly.Memory({ initial: 1 }));
  const steps = [];
  const work = (name) => async () => {
    steps.push(`${name} starts`);
    await new Promise((resolve) => setImmediate(resolve));
    steps.push(`${name} ends`);
    if (name === "first") throw new Error("a bad key");
    return name;
  };
  const [first, second] = await Promise.allSettled([guard(work("first")), guard(work("second"))]);
  expect([first.reason.message, second.value]).toEqual(["a bad key", "second"]);
  expect(steps).toEqual(["first starts", "first ends", "second starts", "second ends"]);
});

test("a trap wipes the memory, even of a thread's last write, and work that waits is refused", async () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const bytes = new Uint8Array(memory.buffer).fill(7);
  const guard = guardOf(memory, () => bytes.fill(9, 100, 132));
  const results = await Promise.allSettled([guard(async () => trap()), guard(async () => "ran")]);
  expect(results.map(({ reason }) => reason?.message)).toEqual([
    expect.stringContaining("ran out of memory"),
    expect.stringContaining("an earlier proof crashed it"),
  ]);
  expect(bytes.some(Boolean)).toBe(false);
});
