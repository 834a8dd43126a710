import { spawnSync } from "node:child_process";
import { inRoot } from "../scripts/tools/paths.ts";

export const COMMAND = inRoot("dist/cli/zkgauge.js");

/** Runs the built command. */
export function zkgauge(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
    encoding: "utf8",
    timeout: 180_000,
    maxBuffer: 2 ** 26,
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
