// Calls `zkgauge/groth16` for a test, from a page's main thread or from a worker. It is served beside the library.
import { fullProve, prove, threads, useThreads, verify } from "./index.js";

/** A key with this much after its last section is too large to be sent whole. */
const PADDING_BYTES = 2 ** 25;

let plan;
let answer;
const warnings = [];

Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
console.warn = (text) => warnings.push(text);

/** Exchanges plans and findings with `watch.js`. */
globalThis.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      if (data.seen) answer = data;
    });
  }

  postMessage(message, transfer) {
    super.postMessage(message.path?.[0] === "run" ? { ...message, plan } : message, transfer);
  }
};

const download = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const outcomeOf = (promise) =>
  promise.then(
    () => "done",
    ({ kind, message }) => `${kind}: ${message}`,
  );

function failingAt(position, bytes) {
  const blob = new Blob([bytes, new Uint8Array(PADDING_BYTES)]);
  blob.slice = (start, end) => {
    if (start === position) throw new Error("The disk was removed.");
    return Blob.prototype.slice.call(blob, start, end);
  };
  return blob;
}

async function watchedProof({ key = "merkle.zkey", witness = "merkle.wtns", failAt, ...rest }) {
  const [zkey, wtns] = [await download(key), await download(witness)];
  [plan, answer] = [{ ...rest, wtns, keyBytes: zkey.length }, undefined];
  const outcome = await outcomeOf(prove(failAt ? failingAt(failAt, zkey) : zkey, wtns));
  plan = undefined;
  const copy = answer?.value.parcels.find(({ role }) => role === "witness").buffer;
  const isCopyWiped = copy?.byteLength >= wtns.length && !new Uint8Array(copy).some(Boolean);
  return { outcome, isCopyWiped, ...answer?.seen };
}

export const COMMANDS = {
  useThreads: (count) => outcomeOf(useThreads(count)),
  threads: async () => ({ ...(await threads()), warnings }),
  /**
   * Says how the proof ended, and what was in memory at the end and when the key's byte `midProofAt` was read.
   * The key's points stay in memory, and look like any other numbers. So before those are counted,
   * a key that is refused at once makes the prover drop them. That overwrites nothing else.
   */
  async prove(wanted) {
    // What that refusal itself leaves on the stack is then part of the memory from before the proof.
    await outcomeOf(prove("refused.zkey", "merkle.wtns"));
    const report = await watchedProof(wanted);
    if (wanted.useUpMemory || !report.after) return report;
    const { outcome, after } = await watchedProof({ key: "refused.zkey" });
    if (!outcome.includes("header is the identity")) throw new Error(outcome);
    return { ...report, after: { ...after, values: report.after.values } };
  },
  /** Proves from URLs and verifies. It also counts how often a timer runs during a proof from bytes. */
  async fullProve({ input, verifyingKey }) {
    const proved = await fullProve(input, "merkle.wasm", new URL("merkle.zkey", location.href));
    const [zkey, wtns] = [await download("merkle.zkey"), await download("merkle.wtns")];
    let ticks = 0;
    const timer = setInterval(() => ticks++, 5);
    await prove(zkey, wtns);
    clearInterval(timer);
    const isValid = await verify(verifyingKey, proved.publicSignals, proved.proof);
    return { ...proved, isValid, ticks };
  },
  proveFrom: (urls) => outcomeOf(prove(...urls)),
  shortenTimeouts() {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (action, ms, ...rest) => setTimeout(action, ms / 100, ...rest);
  },
};

if (!globalThis.document)
  self.onmessage = async ({ data: [command, argument] }) =>
    postMessage(await COMMANDS[command](argument));
