// Finds the installations of Barretenberg that may count a Noir program's gates.
//
// Counting runs their code, so only those that the user would run anyway are used: the bb.js of the
// project that the command is run in, and the bb on the PATH. Nothing is ever taken from the folder
// of the program's file, which may have come from a stranger.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { countWithBbJs } from "../core/compiled/barretenberg.ts";
import type { GateCounter } from "../core/compiled/types.ts";

const PACKAGE = "@aztec/bb.js";
const VERSION_TIMEOUT_MS = 10_000;
const COUNT_TIMEOUT_MS = 600_000;
/** Other programs are called bb too, such as Babashka. Barretenberg prints its version alone. */
const BB_VERSION = /^v?(\d+\.\d+\.\d+[\w.-]{0,40})$/;

/** Node looks for packages in every folder above, and another user can write to some, such as /tmp. */
async function isTrusted(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => undefined);
  return status !== undefined && [0, process.getuid?.() ?? 0].includes(status.uid);
}

/** The bb.js that a module at this path or URL would import. */
async function bbJsSeenFrom(from: string): Promise<string | undefined> {
  for (const modules of createRequire(from).resolve.paths(PACKAGE) ?? [])
    if (await isTrusted(join(modules, PACKAGE, "package.json"))) return join(modules, PACKAGE);
  return undefined;
}

async function bbJsIn(folder: string, isBundled: boolean): Promise<GateCounter> {
  const { version } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const entry = pathToFileURL(join(folder, "dest/node/index.js")).href;
  return {
    name: isBundled ? "bb.js" : "your project's bb.js",
    version,
    isBundled,
    count: async (acir) => countWithBbJs(await import(/* @vite-ignore */ entry), acir),
  };
}

/** Runs in an empty folder, so that the program finds no configuration and leaves no files behind. */
async function outputOf(
  program: string,
  args: string[],
  timeout: number,
  files: Record<string, Uint8Array> = {},
): Promise<string> {
  const cwd = await mkdtemp(join(tmpdir(), "zkgauge-bb-"));
  try {
    for (const [name, bytes] of Object.entries(files)) await writeFile(join(cwd, name), bytes);
    // Some versions list the gates of every opcode.
    const running = promisify(execFile)(program, args, { cwd, timeout, maxBuffer: 2 ** 28 });
    running.child.stdin?.end();
    return (await running).stdout.trim();
  } catch (error) {
    const { stderr = "", message } = error as Error & { stderr?: string };
    throw new Error(stderr.trim().split("\n").at(-1) || message);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

async function countWithBb(bb: string, acir: Uint8Array): Promise<number> {
  const files = { "program.gz": gzipSync(acir) };
  const output = await outputOf(bb, ["gates", "-b", "program.gz"], COUNT_TIMEOUT_MS, files);
  // The first function is main.
  return Number(/"circuit_size": *(\d+)/.exec(output)?.[1]);
}

/** A relative entry of the PATH, such as ".", is skipped. */
async function bbsOnPath(): Promise<GateCounter[]> {
  const folders = new Set((process.env.PATH ?? "").split(delimiter).filter(isAbsolute));
  const found: GateCounter[] = [];
  for (const bb of [...folders].map((folder) => join(folder, "bb"))) {
    // A bb.js package puts a bb there, and that package is tried by itself.
    if (bb.includes("node_modules") || !(await isTrusted(bb))) continue;
    const printed = await outputOf(bb, ["--version"], VERSION_TIMEOUT_MS).catch(() => "");
    const version = BB_VERSION.exec(printed)?.[1];
    if (version) found.push({ name: "your bb", version, count: (acir) => countWithBb(bb, acir) });
  }
  return found;
}

export async function installedCounters(): Promise<GateCounter[]> {
  const [project, bundled] = await Promise.all(
    [join(process.cwd(), "index.js"), import.meta.url].map(bbJsSeenFrom),
  );
  return [
    ...(project ? [await bbJsIn(project, false)] : []),
    ...(await bbsOnPath()),
    ...(bundled && bundled !== project ? [await bbJsIn(bundled, true)] : []),
  ];
}
