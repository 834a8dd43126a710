// A circuit from the files that a command is given.
import { createReadStream } from "node:fs";
import { type FileHandle, open, stat } from "node:fs/promises";
import { join } from "node:path";
import { formatBytes } from "../core/base/format.ts";
import { type Reading, readCircuitFrom } from "../core/compiled/combine.ts";
import { faultIn, noCircuitIn, sourceOf } from "../core/compiled/source.ts";
import type { Source } from "../core/compiled/types.ts";
import { noSuchFile, readWhole } from "./input.ts";

/** A pipe cannot be read out of order, so all of it is held in memory. */
const MOST_PIPED = 500e6;

/** One buffer serves every read, so that memory does not wait for the collector. */
function fileSource(name: string, size: number, handle: FileHandle): Source {
  let buffer = new Uint8Array(0);
  return {
    name,
    size,
    async read(start, length) {
      if (buffer.length < length) buffer = new Uint8Array(length);
      const { bytesRead } = await handle.read(buffer, 0, length, start);
      return buffer.subarray(0, bytesRead);
    },
  };
}

async function pipedSource(name: string, stream: AsyncIterable<Buffer>): Promise<Source> {
  const bytes = await readWhole(stream, (size) => {
    if (size > MOST_PIPED)
      throw faultIn(
        { name },
        `it is over the limit of ${formatBytes(MOST_PIPED)} for a pipe, which is held in memory. Save it, and give the file's name.`,
        "limit",
      );
  });
  return sourceOf(name, bytes);
}

/** `build/*` names the folders in build too, so a folder is treated like a file that holds no circuit. */
function folderSource(name: string): Source {
  const advice = `Name the circuit's files in it, or all of them, as in ${join(name, "*")}.`;
  const refusal = noCircuitIn({ name }, "this is a folder.", advice, "unavailable");
  return { name, size: 0, read: () => Promise.reject(refusal) };
}

const gateCounters = async () => (await import("./barretenberg.ts")).installedCounters();

/** `-` stands for standard input. */
export async function readCircuitFiles(paths: string[]): Promise<Reading> {
  const handles: FileHandle[] = [];
  async function sourceAt(path: string): Promise<Source> {
    if (path === "-") return pipedSource("standard input", process.stdin);
    const status = await stat(path).catch(() => undefined);
    if (!status) throw noSuchFile(path);
    if (status.isDirectory()) return folderSource(path);
    if (!status.isFile()) return pipedSource(path, createReadStream(path));
    const handle = await open(path);
    handles.push(handle);
    return fileSource(path, status.size, handle);
  }
  try {
    const sources: Source[] = [];
    for (const path of paths) sources.push(await sourceAt(path));
    return await readCircuitFrom(sources, { gateCounters });
  } finally {
    await Promise.all(handles.map((handle) => handle.close()));
  }
}
