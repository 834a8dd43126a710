// The package's second entry point, `zkgauge/groth16`.
import { InputError } from "../core/base/errors.ts";
import { claimOf } from "../core/proving/claim.ts";
import { signalsOf } from "../core/proving/signals.ts";
import type { FileLike, Integer, Proved, Threads } from "../core/proving/types.ts";
import { ZkgaugeError } from "./error.ts";
import type { Files } from "./prover/delivery.ts";
import { fileOf } from "./prover/files.ts";
import type { Role } from "./prover/protocol.ts";
import { refusalFrom } from "./prover/refusal.ts";
import { chooseThreads, currentThreads, perform } from "./prover/turns.ts";

export type { FileLike, Groth16Proof, Integer, Proved, Threads } from "../core/proving/types.ts";
export { ZkgaugeError };

/** Each thread's stack takes 2 MiB of the 1 GiB that they share. */
const MOST_THREADS = 256;

const NAMES: Record<Role, string> = {
  key: "The key",
  witness: "The witness",
  calculator: "The witness calculator",
};

async function opened(...given: [Role, FileLike][]): Promise<Files> {
  const open = async ([role, file]: [Role, FileLike]) =>
    [role, await fileOf(NAMES[role], file)] as const;
  return new Map(await Promise.all(given.map(open)));
}

async function withKinds<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new ZkgaugeError(refusalFrom(error));
  }
}

/**
 * Calculates the witness of `input` with circom's `.wasm`, and proves it as {@link prove} does.
 * snarkjs's logger and options may follow, and are ignored.
 *
 * **The code has not been audited, and is not constant-time**: its timing and its memory accesses
 * depend on the witness. Use it only where nobody else can observe the prover.
 * **A key that someone has altered can leak the witness**, so check the key's hash first.
 */
export function fullProve(
  input: object,
  wasm: FileLike,
  zkey: FileLike,
  ..._ignored: unknown[]
): Promise<Proved> {
  return withKinds(() => {
    const task = { name: "fullProve", signals: signalsOf(input) } as const;
    return perform(task, opened(["key", zkey], ["calculator", wasm])) as Promise<Proved>;
  });
}

/**
 * A Groth16 proof over BN254, from snarkjs's `.zkey` and a `.wtns`. snarkjs's logger and options may
 * follow, and are ignored. The prover wipes its copies of the witness before the promise settles.
 * `wtns` is the caller's to wipe.
 *
 * **The code has not been audited, and is not constant-time**: its timing and its memory accesses
 * depend on the witness. Use it only where nobody else can observe the prover.
 * **A key that someone has altered can leak the witness**, so check the key's hash first.
 */
export function prove(zkey: FileLike, wtns: FileLike, ..._ignored: unknown[]): Promise<Proved> {
  return withKinds(
    () => perform({ name: "prove" }, opened(["key", zkey], ["witness", wtns])) as Promise<Proved>,
  );
}

/**
 * Whether the proof is valid for these public signals. `vkey` is the parsed `verification_key.json`.
 * A damaged proof or signal gives `false`, and a damaged key rejects. **The code has not been audited.**
 */
export function verify(
  vkey: object,
  publicSignals: readonly Integer[],
  proof: object,
  ..._ignored: unknown[]
): Promise<boolean> {
  return withKinds(async () => {
    const claim = claimOf(vkey, publicSignals, proof);
    return claim !== undefined && (await perform({ name: "verify", claim }, opened())) === true;
  });
}

/**
 * Makes later proofs use `count` threads, which should be no more than the cores. Without this call,
 * there is one for each core. If the threads cannot start, it rejects, and `prove` still works.
 */
export function useThreads(count: number): Promise<void> {
  return withKinds(() => {
    if (!Number.isInteger(count) || count < 1 || count > MOST_THREADS)
      throw new InputError("arguments", `Give from 1 to ${MOST_THREADS} threads.`);
    return chooseThreads(count);
  });
}

/** Starts the prover if it is not running, and says how many threads it has. */
export function threads(): Promise<Threads> {
  return withKinds(currentThreads);
}
