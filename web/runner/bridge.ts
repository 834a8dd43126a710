// The page's end of a worker.
import { type Remote, wrap } from "comlink";
import { isNotLoaded, notLoaded } from "./jobs/loading.ts";

/** For a hang that no thread reports. */
const DEADLINE_MINUTES = 5;

/** Calls `onExpiry` once the tab has been in front for the deadline. A hidden tab may not run at all. */
function startWatchdog(onExpiry: () => void): ReturnType<typeof setInterval> {
  let seconds = 0;
  return setInterval(() => {
    if (!document.hidden && ++seconds >= DEADLINE_MINUTES * 60) onExpiry();
  }, 1000);
}

export class Bridge<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #reports = new BroadcastChannel(`zkgauge ${Math.random()}`);
  #failure: Error | undefined;
  #abandon: ((error: Error) => void) | undefined;

  constructor(worker: Worker) {
    [this.#worker, this.#api] = [worker, wrap<Api>(worker)];
    this.#reports.onmessage = ({ data }) => this.close(String(data));
    this.#worker.addEventListener("error", ({ message }) =>
      this.close(message || notLoaded("Could not download it: the worker's script did not load.")),
    );
  }

  /** A pool thread that fails says so here, since the worker that waits for it cannot. */
  get channel(): string {
    return this.#reports.name;
  }

  get isClosed(): boolean {
    return this.#failure !== undefined;
  }

  /** One call at a time. After any failure the module's state is unknown, so the worker ends. */
  async call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (this.#failure) throw this.#failure;
    const watchdog = startWatchdog(() =>
      this.close(`there was no answer in ${DEADLINE_MINUTES} minutes`),
    );
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#abandon = reject;
        use(this.#api).then(resolve, reject);
      });
    } catch (error) {
      this.close(
        isNotLoaded(error) ? (error as Error) : "another benchmark in the same worker failed",
      );
      throw error;
    } finally {
      clearInterval(watchdog);
    }
  }

  /** Ending the worker is the only way to stop WASM in mid-computation. Its pool ends with it. */
  close(reason: string | Error): void {
    this.#failure ??= reason instanceof Error ? reason : new Error(reason);
    this.#worker.terminate();
    this.#reports.close();
    this.#abandon?.(this.#failure);
  }
}
