// Loads a module into a worker of a fresh Chromium. A page's own thread may not wait for a pool.
import type { JSHandle } from "@playwright/test";
import sirv from "sirv";
import { inRoot } from "../../scripts/tools/paths.ts";
import { SetupError } from "../../scripts/tools/process.ts";
import { onCores } from "../timing/cores.ts";
import { openPage, sending } from "../timing/page.ts";
import { FOLDER, type Modules } from "./modules.ts";

const CHANNEL = "failures";

const ROUTES = {
  "/bench/worker.js": sending("text/javascript", ""),
  // Each of the pool's threads imports its module's folder, which has to answer with index.js.
  "/halo2/": sirv(inRoot(FOLDER, ".."), { dev: true, extensions: ["js"] }),
};

/** Starts a worker whose pool has a thread for each of `cores`, and is kept on them. */
export type Start<Module> = (cores: number[]) => Promise<JSHandle<Module>>;

/** Stops every worker that `body` starts, when it ends or when a thread of theirs fails. */
export async function withWorkers<Name extends keyof Modules, T>(
  name: Name,
  body: (start: Start<Modules[Name]>) => Promise<T>,
): Promise<T> {
  const stops: (() => Promise<void>)[] = [];
  let fail: (error: Error) => void;
  // A thread that fails leaves its caller waiting for ever.
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });

  async function start(cores: number[]) {
    const { page, stop } = await onCores(cores, () => openPage(inRoot(FOLDER), ROUTES));
    stops.push(stop);
    await page.exposeFunction("fail", (reason: string) => fail(new SetupError(`${reason}.`)));
    const [worker] = await Promise.all([
      page.waitForEvent("worker"),
      page.evaluate(`
        (globalThis.channel = new BroadcastChannel("${CHANNEL}")).onmessage = ({ data }) => fail(data);
        void (globalThis.worker = new Worker("/bench/worker.js", { type: "module" }));
      `),
    ]);
    return worker.evaluateHandle(
      async ({ address, threads, channel }): Promise<Modules[Name]> => {
        const module = await import(address);
        await module.default();
        await module.initThreadPool(threads);
        module.reportFailuresTo(channel, "a thread ran out of memory");
        return { ...module };
      },
      { address: `/halo2/${name}/index.js`, threads: cores.length, channel: CHANNEL },
    );
  }

  try {
    return await Promise.race([body(start), failure]);
  } finally {
    for (const stop of stops) await stop();
  }
}
