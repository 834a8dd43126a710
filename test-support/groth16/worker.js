// A worker that uses `zkgauge/groth16`, and lets a test watch the prover's memory. It is served beside the library.
import { prove, useThreads } from "./index.js";
import { residueIn } from "./residue.js";

const PAGE_BYTES = 2 ** 16;

let memory;
/** The memory when the first proof began to read its key. */
let before;

const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (...args) => {
  const result = await instantiateStreaming(...args);
  memory = result.instance.exports.memory;
  return result;
};

const download = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const outcomeOf = (promise) =>
  promise.then(
    () => "done",
    (error) => error.message,
  );

/** What can happen in mid-proof. */
const EVENTS = {
  failToRead() {
    throw new Error("the disk was removed");
  },
  /** The allocator does not know of these pages, so its next request for more fails. */
  useUpMemory(limitBytes) {
    memory.grow((limitBytes - memory.buffer.byteLength) / PAGE_BYTES);
  },
};

const COMMANDS = {
  useThreads: (count) => outcomeOf(useThreads(count)),
  /** Says how the proof ended, and what was in memory at the end and when the key's byte `midProofAt` was read. */
  async prove({ key = "merkle.zkey", witness = "merkle.wtns", event = [], midProofAt }) {
    const [zkey, wtns] = [await download(key), await download(witness)];
    let during;
    zkey.subarray = (start, end) => {
      before ??= new Int32Array(memory.buffer).slice();
      if (start === midProofAt) {
        during = residueIn(memory, before, wtns);
        EVENTS[event[0]]?.(event[1]);
      }
      return Uint8Array.prototype.subarray.call(zkey, start, end);
    };
    const outcome = await outcomeOf(prove(zkey, wtns));
    return { outcome, during, after: residueIn(memory, before, wtns) };
  },
  /** Lets finalizers run. One that entered a wiped module would raise an error event. */
  async collectGarbage() {
    gc();
    await new Promise((resolve) => setTimeout(resolve, 100));
  },
  shortenTimeouts() {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (action, ms, ...rest) => setTimeout(action, ms / 100, ...rest);
  },
};

self.onmessage = async ({ data: [command, argument] }) =>
  postMessage(await COMMANDS[command](argument));
