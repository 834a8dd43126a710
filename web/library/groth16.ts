// The package's second entry point, `zkgauge/groth16`.
import { sourceOf } from "../core/compiled/source.ts";
import { type Groth16Bundle, proveGroth16 } from "../core/proving/groth16.ts";
import { type Guard, guardOf } from "../core/proving/guard.ts";
import { requireSimd } from "../core/proving/simd.ts";
import type { Proved } from "../core/proving/types.ts";
import { startPool } from "./threads/pool.ts";

export type { Groth16Proof, Proved } from "../core/proving/types.ts";

interface Prover {
  bundle: Groth16Bundle;
  guard: Guard;
}

let loading: Promise<Prover> | undefined;
let hasPool = false;

async function unshared(): Promise<Prover> {
  await requireSimd();
  const bundle = await import("#generated/bundles/groth16-unshared/index.js");
  const { memory } = await bundle.default();
  return { bundle, guard: guardOf(memory) };
}

async function threaded(count: number): Promise<Prover> {
  await requireSimd();
  const bundle = await import("#generated/bundles/groth16-threaded/index.js");
  const { memory } = await bundle.default();
  const pool = await startPool(await bundle.initThreadPool(count));
  return { bundle, guard: guardOf(memory, () => pool.stop()) };
}

/**
 * Spreads every later proof over `count` threads, which should be no more than the cores.
 * Call it once, in a worker of a cross-origin isolated page. If the threads cannot start, it rejects,
 * and `prove` still works on the calling thread.
 */
export async function useThreads(count: number): Promise<void> {
  if (!Number.isInteger(count) || count < 1) throw new RangeError("Give 1 thread or more.");
  if (!globalThis.crossOriginIsolated || "document" in globalThis)
    throw new Error("Threads need a worker of a cross-origin isolated page.");
  if (hasPool) throw new Error("useThreads was already called, and a pool cannot be resized.");
  hasPool = true;
  try {
    loading = Promise.resolve(await threaded(count));
  } catch (error) {
    hasPool = false;
    throw error;
  }
}

/**
 * A Groth16 proof over BN254, from snarkjs's `.zkey` and a `.wtns`. A `Blob` is read in pieces.
 * The prover wipes its copies of the witness before the promise settles. `wtns` is the caller's to wipe.
 *
 * **The code has not been audited, and is not constant-time**: its timing and its memory accesses
 * depend on the witness. Use it only where nobody else can observe the prover.
 * **A key that someone has altered can leak the witness**, so check the key's hash first.
 */
export async function prove(zkey: Blob | Uint8Array, wtns: Blob | Uint8Array): Promise<Proved> {
  loading ??= unshared().catch((error) => {
    loading = undefined;
    throw error;
  });
  const { bundle, guard } = await loading;
  return guard(() =>
    proveGroth16(bundle, sourceOf("The key", zkey), sourceOf("The witness", wtns)),
  );
}
