// A run's workers. Each holds one engine, on one pool of threads.
import { Bridge } from "./bridge.ts";
import type { Case } from "./jobs/job.ts";
import type { WorkerApi } from "./worker.ts";

export interface Started {
  bridge: Bridge<WorkerApi>;
  /** As many as really started. */
  threads: Promise<number>;
}

export class Workers {
  readonly #isThreaded: boolean;
  readonly #all: Started[] = [];
  readonly #shared = new Map<string, Started>();

  constructor(isThreaded: boolean) {
    this.#isThreaded = isThreaded;
  }

  /** A new worker for one case alone, so that its start and its peak memory are its own. */
  fresh({ workload, threads }: Case): Started {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const bridge = new Bridge<WorkerApi>(worker);
    // A shared memory reserves its whole maximum, and Safari can leak it (WebKit bug 281657).
    const pool = this.#isThreaded && threads > 1 ? threads : undefined;
    const start = { pool, channel: bridge.channel };
    this.#all.push({ bridge, threads: bridge.call((api) => api.start(workload.engine, start)) });
    return this.#all.at(-1) as Started;
  }

  /** The worker that the case shares with others. It is started if there is none, or if it has failed. */
  shared(one: Case): Started {
    const key = `${one.sharedWorker} ${one.threads}`;
    const running = this.#shared.get(key);
    const started = running && !running.bridge.isClosed ? running : this.fresh(one);
    this.#shared.set(key, started);
    return started;
  }

  close(): void {
    for (const { bridge } of this.#all) bridge.close("the run ended");
  }
}
