// The script of every worker, which becomes either the engine or one thread of its pool. It is built
// as a single file, so an application's bundler can copy or inline it.
import { type Endpoint, expose, wrap } from "comlink";
import {
  initSync,
  reportTrap,
  wbg_rayon_start_worker,
} from "#generated/bundles/groth16-threaded/index.js";
import { engineOf } from "./engine.ts";
import { builtin } from "./node.ts";
import type { ThreadStart } from "./parts.ts";
import type { Caller } from "./protocol.ts";

function work(receiver: number): void {
  try {
    wbg_rayon_start_worker(receiver);
  } catch {
    // The engine's thread is blocked, and would never see an error event.
    reportTrap();
  }
}

const endpoint: Endpoint = builtin?.("node:worker_threads").workerData ?? self;

const thread = {
  ...engineOf(wrap<Caller>(endpoint)),
  /** It answers before it works, because the work never returns. */
  join({ module, memory, receiver }: ThreadStart): void {
    initSync({ module, memory });
    setTimeout(work, 0, receiver);
  },
};

export type Thread = typeof thread;

expose(thread, endpoint);
