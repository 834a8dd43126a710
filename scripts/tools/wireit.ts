// The build's steps are in package.json, and wireit runs those whose inputs have changed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { shortHash } from "../../web/core/base/hash.ts";
import { filesUnder } from "../../web/node/files.ts";
import { inRoot, ROOT } from "./paths.ts";
import { type Environment, SetupError } from "./process.ts";
import { repository } from "./repository.ts";
import { rustEnvironment } from "./toolchain.ts";
import { upstreamFolder } from "./upstream.ts";

export type Goal =
  "all" | "benchmarks" | "catalog" | "command" | "early" | "inputs" | "quick" | "tested";

/** wireit hashes only paths that are fixed in advance, so it gets this folder's state as a variable. */
function upstreamSettings(): Environment {
  const folder = upstreamFolder();
  const stamps = (folder ? filesUnder(folder) : []).map((file) => {
    const { size, mtimeMs } = statSync(file);
    return [file, size, mtimeMs];
  });
  return { ZKGAUGE_UPSTREAM: folder ?? "none", ZKGAUGE_UPSTREAM_FILES: shortHash(stamps.join()) };
}

function wireit(goal: Goal, env: Environment, isQuiet: boolean): boolean {
  // As `npm run` would start it, which takes as long again.
  const asScript = {
    npm_package_json: inRoot("package.json"),
    npm_lifecycle_event: `build:${goal}`,
  };
  const settings = {
    ...upstreamSettings(),
    ZKGAUGE_REPOSITORY: repository(),
    WIREIT_CACHE: "none",
    WIREIT_LOGGER: "simple",
  };
  const { status } = spawnSync(process.execPath, [inRoot("node_modules/wireit/bin/wireit.js")], {
    cwd: ROOT,
    env: { ...env, ...asScript, ...settings },
    stdio: isQuiet ? "ignore" : ["ignore", 2, 2],
  });
  return status === 0;
}

/** wireit cannot be asked this. But with no PATH no step can start, so it succeeds only if none has to. */
export const isBuilt = (goal: Goal): boolean => wireit(goal, { ...process.env, PATH: "" }, true);

export function rebuild(goal: Goal): void {
  // Steps run side by side, and would each try to install Rust.
  if (!wireit(goal, rustEnvironment(), false))
    throw new SetupError("the build failed; its message is above.");
}

export function build(goal: Goal): void {
  if (!isBuilt(goal)) rebuild(goal);
}
