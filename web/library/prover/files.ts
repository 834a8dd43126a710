// The files that a caller can name: paths, URLs, Blobs and bytes.
import { messageOf } from "../../core/base/errors.ts";
import { blobSource, faultIn } from "../../core/compiled/source.ts";
import { builtin } from "./node.ts";

export interface GivenFile {
  /** How messages name it, such as "The key". */
  name: string;
  size: number;
  /** Fills `target` with the file's bytes from `start`, and keeps no other copy of them. */
  copyTo(target: Uint8Array, start: number): Promise<void>;
}

const FETCHED = /^(?:https?|blob|data):/i;

const changed = (name: string) =>
  faultIn({ name }, "it changed while it was being read.", "unavailable");

function bytesFile(name: string, bytes: Uint8Array): GivenFile {
  const size = bytes.length;
  return {
    name,
    size,
    async copyTo(target, start) {
      if (bytes.length !== size) throw changed(name);
      target.set(bytes.subarray(start, start + target.length));
    },
  };
}

function blobFile(name: string, blob: Blob): GivenFile {
  const source = blobSource(name, blob);
  return {
    name,
    size: blob.size,
    async copyTo(target, start) {
      const piece = await source.read(start, target.length);
      target.set(piece);
      piece.fill(0);
    },
  };
}

async function download(name: string, url: string): Promise<GivenFile> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
    return blobFile(name, await response.blob());
  } catch (error) {
    throw faultIn({ name }, `${url} could not be fetched: ${messageOf(error)}.`, "unavailable");
  }
}

/** The file is open only while a piece is read, so calls that wait their turn hold no descriptor. */
async function diskFile(
  name: string,
  path: string | URL,
  { open, stat }: typeof import("node:fs/promises"),
): Promise<GivenFile> {
  const unreadable = (error: unknown): never => {
    throw faultIn({ name }, `it could not be read: ${messageOf(error)}.`, "unavailable");
  };
  const facts = await stat(path).catch(unreadable);
  if (!facts.isFile()) unreadable(`${path} is not a regular file`);
  return {
    name,
    size: facts.size,
    async copyTo(target, start) {
      const handle = await open(path).catch(unreadable);
      try {
        for (let at = 0; at < target.length; ) {
          const { bytesRead } = await handle
            .read(target, at, target.length - at, start + at)
            .catch(unreadable);
          if (bytesRead === 0) throw changed(name);
          at += bytesRead;
        }
      } finally {
        await handle.close();
      }
    },
  };
}

export async function fileOf(name: string, given: unknown): Promise<GivenFile> {
  if (typeof given === "string" || given instanceof URL) {
    const [address, disk] = [String(given), builtin?.("node:fs/promises")];
    if (!disk || FETCHED.test(address)) return download(name, address);
    return diskFile(name, address.startsWith("file://") ? new URL(address) : given, disk);
  }
  if (given instanceof Blob) return blobFile(name, given);
  if (ArrayBuffer.isView(given))
    return bytesFile(name, new Uint8Array(given.buffer, given.byteOffset, given.byteLength));
  // `instanceof` would miss a buffer from another frame or from a test runner's sandbox.
  if (/ArrayBuffer]$/.test(Object.prototype.toString.call(given)))
    return bytesFile(name, new Uint8Array(given as ArrayBuffer));
  const { type, data, fileName } = Object(given);
  if (type === "mem") return fileOf(name, data);
  if (type === "file") return fileOf(name, fileName);
  throw faultIn(
    { name },
    "give a path, a URL, a Blob, a Uint8Array or an ArrayBuffer.",
    "arguments",
  );
}
