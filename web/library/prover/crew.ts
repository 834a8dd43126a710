// A group of workers that stand or fall together, in a browser or in Node.
import { type Endpoint, expose, type Remote, wrap } from "comlink";
import { messageOf } from "../../core/base/errors.ts";
import { builtin } from "./node.ts";
import type { Caller } from "./protocol.ts";
import type { Thread } from "./thread.ts";

interface Member {
  endpoint: Endpoint;
  stop(): unknown;
  /** Says whether Node should wait for this worker before it exits. */
  hold?(isHeld: boolean): void;
}

type OnFailure = (cause: string) => void;

function webWorker(onFailure: OnFailure): Member {
  const worker = new Worker(new URL("./thread.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onFailure(event.message || "a worker's script did not load");
  });
  return { endpoint: worker, stop: () => worker.terminate() };
}

function nodeWorker(
  { MessageChannel, Worker }: typeof import("node:worker_threads"),
  onFailure: OnFailure,
): Member {
  const { port1: near, port2: far } = new MessageChannel();
  // The program's own flags do not suit this script. With `--input-type`, it would not even start.
  const worker = new Worker(new URL("./thread.ts", import.meta.url), {
    execArgv: [],
    workerData: far,
    transferList: [far],
  });
  worker.on("error", (error) => onFailure(messageOf(error)));
  worker.on("exit", () => onFailure("a worker ended"));
  return {
    endpoint: near as unknown as Endpoint,
    stop: () => worker.terminate(),
    hold(isHeld) {
      for (const handle of [worker, near]) handle[isHeld ? "ref" : "unref"]();
    },
  };
}

export class Crew {
  /** Once it is set, every worker has been stopped. */
  failure: Error | undefined;
  readonly #members: Member[] = [];
  #interrupt: ((failure: Error) => void) | undefined;

  /** Starts a worker, which can call `caller` back. */
  add(caller: Caller): Remote<Thread> {
    const onFailure: OnFailure = (cause) => {
      if (this.#members.includes(member)) this.stop(new Error(cause));
    };
    const node = builtin?.("node:worker_threads");
    const member: Member = node ? nodeWorker(node, onFailure) : webWorker(onFailure);
    this.#members.push(member);
    expose(caller, member.endpoint);
    return wrap<Thread>(member.endpoint);
  }

  /** Rejects if a worker fails first. Node waits for the workers only during this call. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    for (const member of this.#members) member.hold?.(true);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#interrupt = reject;
        work().then(resolve, reject);
      });
    } finally {
      this.#interrupt = undefined;
      for (const member of this.#members) member.hold?.(false);
    }
  }

  stopAllButFirst(): void {
    for (const member of this.#members.splice(1)) member.stop();
  }

  stop(failure: Error = new Error("the workers were stopped")): void {
    this.failure ??= failure;
    for (const member of this.#members.splice(0)) member.stop();
    this.#interrupt?.(this.failure);
  }
}
