// The reference loop: the same multiplications on each thread, whose time shows a disturbed machine.
import { once } from "node:events";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { multiply } from "../../web/core/sampling/reference.ts";
import { answerRequests } from "../shared/node/requests.ts";

const PRODUCTS = 600;

function loop(): number {
  const start = performance.now();
  multiply(PRODUCTS);
  return (performance.now() - start) * 1e6;
}

/** The second of two: the first wakes the core, and lets the program's threads go to sleep. */
function timed(): number {
  loop();
  return loop();
}

if (isMainThread) {
  const threads = Number(process.env.ZKGAUGE_THREADS);
  const workers = Array.from({ length: threads }, () => new Worker(new URL(import.meta.url)));
  await answerRequests(async () => {
    for (const worker of workers) worker.postMessage(null);
    const times = await Promise.all(workers.map((worker) => once(worker, "message")));
    return Math.max(...times.flat());
  });
  process.exit();
} else parentPort?.on("message", () => parentPort?.postMessage(timed()));
