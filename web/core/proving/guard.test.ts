import { expect, test } from "vitest";
import { guardOf } from "./guard.ts";

/** A module whose one function, `trap`, is the instruction `unreachable`. */
const TRAPPING = Buffer.from(
  "0061736d0100000001040160000003020100070801047472617000000a05010300000b",
  "hex",
);
const { trap } = new WebAssembly.Instance(new WebAssembly.Module(TRAPPING)).exports;

test("an ordinary error stops nothing", async () => {
  const guard = guardOf(new WebAssembly.Memory({ initial: 1 }));
  await expect(guard.run(() => Promise.reject(new Error("a bad key")))).rejects.toThrow("bad key");
  expect([await guard.run(() => "ran"), guard.hasTrapped]).toEqual(["ran", false]);
});

test("a trap wipes the memory, even of a thread's last write, and later work is refused", async () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const bytes = new Uint8Array(memory.buffer).fill(7);
  const guard = guardOf(memory, () => bytes.fill(9, 100, 132));
  await expect(guard.run(trap)).rejects.toThrow("ran out of memory");
  expect([bytes.some(Boolean), guard.hasTrapped]).toEqual([false, true]);
  await expect(guard.run(() => "ran")).rejects.toThrow("an earlier proof crashed it");
});
