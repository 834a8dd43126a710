// What every proof workload shares: it proves, then verifies, and times both.

import type { Prover } from "#generated/bundles/halo2-unshared/index.js";
import type { Facts, Job, Timings } from "./job.ts";
import { couldNotDownload, downloaded } from "./loading.ts";

interface ProofSystem<Proof> {
  setup: Timings;
  prove(): Proof | Promise<Proof>;
  /** Throws unless the proof is valid. */
  verify(proof: Proof): void | Promise<void>;
  finish(last: Proof): Facts | Promise<Facts>;
}

export async function timed<T>(work: () => T | Promise<T>): Promise<[result: T, ns: number]> {
  const start = performance.now();
  const result = await work();
  return [result, (performance.now() - start) * 1e6];
}

/** The shortest time that a 1 ms clock can give to within 5%. */
const SHORTEST_NS = 20e6;

/** As `timed`, but repeats what is too quick for the clock. */
async function timedOnAverage<T>(work: () => T | Promise<T>): Promise<[result: T, ns: number]> {
  const start = performance.now();
  for (let count = 1; ; count++) {
    const result = await work();
    const ns = (performance.now() - start) * 1e6;
    if (ns >= SHORTEST_NS) return [result, ns / count];
  }
}

export function proofJob<Proof>(system: ProofSystem<Proof>): Job {
  let last: Proof;
  const sample = async () => {
    const proofs: Proof[] = [];
    const [, prove] = await timedOnAverage(async () => proofs.push(await system.prove()));
    last = proofs.pop() as Proof;
    for (const proof of proofs) await system.verify(proof);
    const [, verify] = await timedOnAverage(() => system.verify(last));
    return { prove, verify };
  };
  return {
    setup: system.setup,
    async warmUp() {
      const [proof, first] = await timed(() => system.prove());
      last = proof;
      await timedOnAverage(() => system.verify(proof));
      if (first < SHORTEST_NS) await sample();
      // A coarse clock can miss a small proof altogether.
      return first > 0 ? { first } : {};
    },
    sample,
    finish: () => system.finish(last),
  };
}

export function rustProofJob(
  bundle: { wasmMemory(): WebAssembly.Memory },
  prover: Pick<Prover, "prove" | "verify" | "keyBytes" | "free">,
  setup: Timings,
  facts: (proof: Uint8Array) => Facts,
): Job {
  return proofJob({
    setup,
    prove: () => prover.prove(),
    verify: (proof) => prover.verify(proof),
    finish(proof) {
      // Before the key is serialised, which takes memory that proving does not.
      const memoryBytes = bundle.wasmMemory().buffer.byteLength;
      const keyBytes = prover.keyBytes();
      prover.free();
      return { ...facts(proof), proofBytes: proof.length, keyBytes, memoryBytes };
    },
  });
}

export async function download(url: string | undefined, what: string): Promise<Uint8Array> {
  const response = url === undefined ? undefined : await downloaded(fetch(url), what);
  if (!response?.ok) throw couldNotDownload(what);
  return new Uint8Array(await downloaded(response.arrayBuffer(), what));
}
