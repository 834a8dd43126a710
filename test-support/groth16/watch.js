// Loaded into each of the prover's workers, so that a test can watch the memory. `caller.js` adds a
// plan to the message that starts a task, and this adds what it saw to the answer.
import { residueIn } from "./residue.js";

const PAGE_BYTES = 2 ** 16;

let memory;
/** The memory when the first task arrived. */
let before;
let plan;
let during;

WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};

addEventListener("message", ({ data }) => {
  if (!data.plan) return;
  [plan, during] = [data.plan, undefined];
  before ??= new Int32Array(memory.buffer).slice();
});

const { subarray } = Uint8Array.prototype;
Uint8Array.prototype.subarray = function (start, end) {
  if (plan && this.length === plan.keyBytes && start === plan.midProofAt) {
    during = residueIn(memory, before, plan.wtns);
    // The allocator does not know of these pages, so its next request for more fails.
    if (plan.useUpMemory) memory.grow((plan.useUpMemory - memory.buffer.byteLength) / PAGE_BYTES);
  }
  return subarray.call(this, start, end);
};

const { postMessage } = self;
self.postMessage = (message, transfer) => {
  if (plan && message.value?.parcels)
    message.seen = { during, after: residueIn(memory, before, plan.wtns) };
  postMessage(message, transfer);
};
