// Starts a prover in a fresh Node or a fresh Chromium, where it waits to be asked for proofs.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { transformWithOxc } from "vite";
import { inRoot } from "../../scripts/tools/paths.ts";
import { SetupError } from "../../scripts/tools/process.ts";
import { openPage, sending } from "../timing/page.ts";
import type { Sample, Setting, Timer } from "./timer.ts";

export interface Running {
  sample: Timer;
  stop(): Promise<void>;
}

async function inNode(setting: Setting): Promise<Running> {
  const child = fork(inRoot("harness/groth16/child.ts"), [JSON.stringify(setting)], {
    env: { ...process.env, ZKGAUGE_THREADS: String(setting.threads) },
  });
  const exit = once(child, "exit");
  async function answer(): Promise<Sample> {
    const message = await Promise.race([once(child, "message"), exit.then(() => undefined)]);
    if (!message) throw new SetupError(`the prover "${setting.prover}" failed in Node.`);
    return message[0];
  }
  await answer();
  return {
    sample() {
      child.send("prove");
      return answer();
    },
    async stop() {
      child.kill();
      await exit;
    },
  };
}

const script = (text: string) => sending("text/javascript", text);
const file = (address: string) =>
  sending("application/octet-stream", readFileSync(new URL(address)));

async function routesOf({ zkey, wtns }: Setting): Promise<Record<string, RequestListener>> {
  const timer = inRoot("harness/groth16/timer.ts");
  const snarkjs = readFileSync(inRoot("node_modules/snarkjs/build/snarkjs.min.js"), "utf8");
  return {
    "/bench/timer.js": script((await transformWithOxc(readFileSync(timer, "utf8"), timer)).code),
    // snarkjs's bundle for browsers is a classic script, which exports nothing.
    "/bench/snarkjs.js": script(`${snarkjs}\nexport const { groth16 } = snarkjs;`),
    "/bench/zkey": file(zkey),
    "/bench/wtns": file(wtns),
  };
}

async function inChromium(setting: Setting): Promise<Running> {
  const folder = dirname(fileURLToPath(setting.code));
  const { page, url, stop } = await openPage(folder, await routesOf(setting));
  const served: Setting = {
    ...setting,
    code: url + (setting.prover === "snarkjs" ? "bench/snarkjs.js" : "index.js"),
    zkey: `${url}bench/zkey`,
    wtns: `${url}bench/wtns`,
  };
  const timer = await page.evaluateHandle(
    async ({ served, module }): Promise<Timer> => {
      // snarkjs starts this many threads.
      Object.defineProperty(navigator, "hardwareConcurrency", { value: served.threads });
      return (await import(module)).timerOf(
        served,
        async (address: string) => new Uint8Array(await (await fetch(address)).arrayBuffer()),
      );
    },
    { served, module: `${url}bench/timer.js` },
  );
  return { sample: () => timer.evaluate((sample) => sample()), stop };
}

export const RUNTIMES = { node: inNode, chromium: inChromium };
export type Runtime = keyof typeof RUNTIMES;
