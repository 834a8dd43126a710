// Firefox runs a large WASM function unoptimised for about its first second, where Chromium takes
// milliseconds. A prover is past that by its warm proofs, so the arithmetic that prices it must be too.
import { browserRuntime } from "./device.ts";
import type { Case, Job } from "./jobs/job.ts";

const TIERING_MS = 2000;

const warm = new Set<string>();

/** The first size of each operation in a worker warms up for longer. */
export function withTieringUp({ workload, curve, operation, size, series }: Case, job: Job): Job {
  const code = `${workload.id} ${curve} ${operation}`;
  const isQuick = !series || size === 1 || browserRuntime().name === "chromium";
  if (isQuick || warm.has(code)) return job;
  warm.add(code);
  return {
    ...job,
    async warmUp() {
      const end = performance.now() + TIERING_MS;
      // Each pass also fits the batch to the speed that has been gained.
      do await job.warmUp();
      while (performance.now() < end);
      return {};
    },
  };
}
