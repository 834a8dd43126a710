// Holds the prover's WASM instance, and does the tasks. It blocks its thread, so it belongs in a worker.
import { transfer } from "comlink";
import {
  initSync as initThreaded,
  initThreadPool,
  Groth16 as ThreadedGroth16,
  verifyGroth16 as verifyThreaded,
  wipeStack as wipeThreadedStack,
} from "#generated/bundles/groth16-threaded/index.js";
import {
  Groth16,
  initSync,
  verifyGroth16,
  wipeStack,
} from "#generated/bundles/groth16-unshared/index.js";
import { sourceOf } from "../../core/compiled/source.ts";
import type { Source } from "../../core/compiled/types.ts";
import { calculateWitness, compileCalculator, type Log } from "../../core/proving/calculator.ts";
import { type Groth16Bundle, proveGroth16 } from "../../core/proving/groth16.ts";
import { type Guard, guardOf } from "../../core/proving/guard.ts";
import type { Proved } from "../../core/proving/types.ts";
import type { PoolParts, ThreadStart } from "./parts.ts";
import type { Caller, Outcome, Parcel, Task } from "./protocol.ts";
import { refusalFrom } from "./refusal.ts";

interface Loaded extends Groth16Bundle {
  verifyGroth16: typeof verifyGroth16;
  guard: Guard;
}

export interface Engine {
  /** Loads the module that works on this thread alone. */
  load(module: WebAssembly.Module): void;
  /** Loads the module for a pool. Each of `count` threads must then join, before `buildPool`. */
  loadThreaded(module: WebAssembly.Module, count: number): Promise<ThreadStart>;
  buildPool(): void;
  /** Takes one task at a time. It never rejects, so that the parcels always come back. */
  run(task: Task, parcels: Parcel[]): Promise<Outcome>;
}

/** A thread can have only one instance of a module, so a trap outlasts the engine that met it. */
let loaded: Loaded;
/** Held because the threads read from it, and the garbage collector would free it. */
let builder: PoolParts["builder"];
/** A module that has run before is faster, since it has been optimized by then. */
let lastCalculator: { code: Uint8Array; module: WebAssembly.Module } | undefined;

function areEqual(left: Uint8Array, right: Uint8Array): boolean {
  if (left.length !== right.length) return false;
  const wordsOf = ({ buffer, byteOffset, length }: Uint8Array) =>
    new Int32Array(buffer, byteOffset, length >>> 2);
  const [leftWords, rightWords] = [wordsOf(left), wordsOf(right)];
  for (let at = 0; at < leftWords.length; at++) if (leftWords[at] !== rightWords[at]) return false;
  for (let at = 4 * leftWords.length; at < left.length; at++)
    if (left[at] !== right[at]) return false;
  return true;
}

async function calculatorIn(source: Source): Promise<WebAssembly.Module> {
  const code = await source.read(0, source.size);
  if (!lastCalculator || !areEqual(code, lastCalculator.code))
    lastCalculator = { module: await compileCalculator(code), code: code.slice() };
  return lastCalculator.module;
}

function sourceIn(parcel: Parcel, caller: Caller): Source {
  const { role, name, size } = parcel;
  if (parcel.isWhole) return sourceOf(name, new Uint8Array(parcel.buffer, 0, size));
  return {
    name,
    size,
    async read(start, wanted) {
      const [used, length] = [parcel.buffer, Math.min(wanted, size - start)];
      // If the read fails, the buffer stays with the caller.
      parcel.buffer = new ArrayBuffer(0);
      parcel.buffer = await caller.read(role, start, length, transfer(used, [used]));
      return new Uint8Array(parcel.buffer, 0, length);
    },
  };
}

async function perform(task: Task, sources: Source[], log: Log): Promise<Proved | boolean> {
  if (task.name === "verify") return loaded.guard.run(() => loaded.verifyGroth16(...task.claim));
  const [key, second] = sources as [Source, Source];
  const prove = (witness: Source) => loaded.guard.run(() => proveGroth16(loaded, key, witness));
  if (task.name === "prove") return prove(second);
  const witness = await calculateWitness(await calculatorIn(second), task.signals, log);
  return prove(sourceOf("The witness", witness)).finally(() => witness.fill(0));
}

export const engineOf = (caller: Caller): Engine => ({
  load(module) {
    loaded ??= { Groth16, verifyGroth16, wipeStack, guard: guardOf(initSync({ module }).memory) };
  },
  async loadThreaded(module, count) {
    const { memory } = initThreaded({ module });
    loaded = {
      Groth16: ThreadedGroth16,
      verifyGroth16: verifyThreaded,
      wipeStack: wipeThreadedStack,
      guard: guardOf(memory, () => caller.stopPool()),
    };
    ({ builder } = (await initThreadPool(count)) as PoolParts);
    return { module, memory, receiver: builder.receiver() };
  },
  buildPool: () => builder.build(),
  async run(task, parcels) {
    const lines: string[] = [];
    const sources = parcels.map((parcel) => sourceIn(parcel, caller));
    const result = await perform(task, sources, (line) => lines.push(line)).then(
      (value) => ({ value }),
      (error) => ({ refusal: refusalFrom(error) }),
    );
    return transfer(
      { result, parcels, lines, hasTrapped: loaded.guard.hasTrapped },
      parcels.map(({ buffer }) => buffer),
    );
  },
});
