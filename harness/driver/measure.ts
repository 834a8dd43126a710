// `npm run measure`: builds first, since a compiler would disturb the timings, then runs each job.

import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sum } from "d3-array";
import { thisMachine } from "../../scripts/tools/machine.ts";
import { announce, SetupError } from "../../scripts/tools/process.ts";
import { formatTime, plural } from "../../web/core/base/format.ts";
import type { Reference } from "../../web/core/sampling/reference.ts";
import { loadValidator } from "../../web/node/host.ts";
import { arithmeticJobs, protocolJobs } from "./arithmetic.ts";
import { JobFailure, start } from "./child.ts";
import type { Job } from "./job.ts";
import type { Options } from "./options.ts";
import { BUILD, build } from "./programs.ts";
import { proverJobs } from "./provers.ts";
import { referenceOf } from "./sampler.ts";
import { Store } from "./store.ts";

const ENOUGH_TO_TELL_MS = 5000;
const INTERRUPTED = 130;

async function plan(options: Options): Promise<{ jobs: Job[]; skipped: string[] }> {
  const planners = [
    ...options.libraries.map((one) => [one.id, () => arithmeticJobs(one, options)] as const),
    ...options.protocols.map((one) => [one.id, () => protocolJobs(one, options)] as const),
    ...options.provers.map((one) => [one.id, () => proverJobs(one, options)] as const),
  ];
  const planned = { jobs: [] as Job[], skipped: [] as string[] };
  for (const [id, jobs] of planners) {
    announce(`Building ${id}`);
    try {
      planned.jobs.push(...(await jobs()));
    } catch (error) {
      if (!(error instanceof SetupError || error instanceof JobFailure)) throw error;
      planned.skipped.push(`Skipped ${id}: ${error.message}`);
    }
  }
  return planned;
}

/** Returns a line for each job that failed. */
async function runJobs(
  jobs: Job[],
  store: Store,
  seconds: number,
  signal: AbortSignal,
  references: Map<number, Reference>,
): Promise<string[]> {
  const folder = join(BUILD, `work-${process.pid}`);
  const failures: string[] = [];
  const began = performance.now();
  let [done, left] = [0, sum(jobs, ({ weight }) => weight)];
  for (const [index, job] of jobs.entries()) {
    if (signal.aborted) break;
    const spent = performance.now() - began;
    const estimate =
      spent < ENOUGH_TO_TELL_MS ? "" : `; about ${formatTime((1e6 * spent * left) / done)} left`;
    console.error(`  [${index + 1}/${jobs.length}${estimate}] ${job.label}`);
    mkdirSync(folder, { recursive: true });
    try {
      const { threads } = job;
      const reference = references.get(threads) as Reference;
      const limits = { threads, seconds, signal };
      const failure = await job.run({ store, folder, limits, reference });
      if (failure) {
        console.error(`    failed: ${failure}`);
        failures.push(`Failed ${job.label}: ${failure}`);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
    [done, left] = [done + job.weight, left - job.weight];
  }
  return failures;
}

export async function measure(options: Options): Promise<void> {
  loadValidator();
  const machine = thisMachine(options.machine);
  const store = new Store(join(options.out, machine.id), machine);
  const { jobs, skipped } = await plan(options);
  for (const line of skipped) console.log(line);
  if (jobs.length === 0) throw new SetupError("nothing that could be built matches these flags.");
  const open = jobs
    .filter((job) => options.again || !job.isDone(store))
    .sort((a, b) => (a.round ?? 0) - (b.round ?? 0));
  const loop = await build({ id: "reference", folder: "reference", toolchain: "node" });

  announce(`Measuring on ${machine.label}; keep it otherwise idle`);
  const interruption = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interruption.abort());
  const { seconds } = options;
  const loops = [...new Set(open.map(({ threads }) => threads))].map(
    (threads) => [threads, start(loop, { threads, seconds })] as const,
  );
  const references = new Map(
    loops.map(([threads, session]) => [
      threads,
      referenceOf(() => session.ask("loop"), options.retakes),
    ]),
  );
  const failures = await runJobs(open, store, seconds, interruption.signal, references).finally(
    () => Promise.all(loops.map(([, session]) => session.end())),
  );
  if (interruption.signal.aborted) {
    console.error("Interrupted. What finished is saved, and the same command goes on from there.");
    process.exitCode = INTERRUPTED;
    return;
  }
  const doubts = [...store.doubts.values()].flat().map((doubt) => `Doubtful: ${doubt}`);
  const counts = `${plural(open.length - failures.length, "job")} measured, ${failures.length} failed, ${jobs.length - open.length} already in the records`;
  for (const line of [...failures, ...doubts]) console.log(line);
  console.log(`${counts}. The records are in ${store.folder}.`);
  console.log(
    `Price a formula with: zkgauge estimate FORMULA --data ${store.folder} --machine ${machine.id}`,
  );
  if (open.length > 0 && failures.length === open.length) process.exitCode = 1;
}
