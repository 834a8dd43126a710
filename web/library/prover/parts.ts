// The library's build puts this file in the place of wasm-bindgen-rayon's `workerHelpers.js`, which
// cannot report a thread that fails to start. `initThreadPool` then starts no worker, and only hands
// over what `start.ts` needs to start them.
import type { wbg_rayon_PoolBuilder } from "#generated/bundles/groth16-threaded/index.js";

export interface PoolParts {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  builder: wbg_rayon_PoolBuilder;
}

/** What a thread needs to join the pool. */
export interface ThreadStart extends Omit<PoolParts, "builder"> {
  /** The address of the channel over which rayon gives the thread its work loop. */
  receiver: number;
}

export const startWorkers = async (
  module: PoolParts["module"],
  memory: PoolParts["memory"],
  builder: PoolParts["builder"],
): Promise<PoolParts> => ({ module, memory, builder });
