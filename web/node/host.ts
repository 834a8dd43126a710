// What Node does for the library: it reads the WASM modules and the built dataset from disk.
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { initSync as initCounter } from "#generated/count/index.js";
import { initSync as initEstimator } from "#generated/estimator/index.js";
import { initSync as initRecords } from "#generated/records/index.js";
import { InputError } from "../core/base/errors.ts";
import type { BenchRecord, DatasetIndex } from "../core/base/types.ts";
import type { DataSource } from "../core/formula/estimator.ts";

/** This file is two folders deep both as source and in the built command. */
export const SITE: string = fileURLToPath(new URL("../../dist/site", import.meta.url));

function wasm(name: string): { module: Uint8Array<ArrayBuffer> } {
  const path = createRequire(import.meta.url).resolve(`#generated/${name}/index_bg.wasm`);
  return { module: readFileSync(path) };
}

export function loadEstimator(): void {
  initEstimator(wasm("estimator"));
}

export function loadCounter(): void {
  initCounter(wasm("count"));
}

export function loadValidator(): void {
  initRecords(wasm("records"));
}

export function requireBuilt(path: string): string {
  if (existsSync(path)) return path;
  throw new InputError("unavailable", `${path} is missing. Run \`npm run build\` first.`);
}

export function builtRuns(folder = join(SITE, "data")): BenchRecord[] {
  return JSON.parse(readFileSync(requireBuilt(join(folder, "provers.json")), "utf8"));
}

export function builtDataset(folder = join(SITE, "data")): DataSource {
  const index: DatasetIndex = JSON.parse(
    readFileSync(requireBuilt(join(folder, "index.json")), "utf8"),
  );
  return {
    index,
    read: async (part) => JSON.parse(await readFile(join(folder, index.files[part] ?? ""), "utf8")),
  };
}
