// KZG parameters from a public seed. The largest take a while to make, so they are kept on disk.
import { existsSync } from "node:fs";
import type { JSHandle } from "@playwright/test";
import { inRoot } from "../../scripts/tools/paths.ts";
import { announce } from "../../scripts/tools/process.ts";
import { writeAtomically } from "../../web/node/files.ts";
import { FOLDER } from "./modules.ts";
import { withWorkers } from "./worker.ts";

const nameOf = (k: number) => `kzg-${k}.bin`;

export async function makeParameters(k: number): Promise<void> {
  const file = inRoot(FOLDER, nameOf(k));
  if (existsSync(file)) return;
  announce(`Making the parameters for 2^${k} rows`);
  const bytes = await withWorkers("comparison", async (start) =>
    (await start([0, 1])).evaluate((module, k) => module.insecureParameters(k), k),
  );
  writeAtomically(file, bytes);
}

/** Fetches the parameters into the worker that `module` is in. */
export const parametersIn = (module: JSHandle, k: number): Promise<JSHandle<Uint8Array>> =>
  module.evaluateHandle(
    async (_, address) => new Uint8Array(await (await fetch(address)).arrayBuffer()),
    `/${nameOf(k)}`,
  );
