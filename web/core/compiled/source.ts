import { InputError } from "../base/errors.ts";
import type { RefusalKind } from "../base/types.ts";
import type { Source } from "./types.ts";

export const faultIn = (
  { name }: Pick<Source, "name">,
  cause: string,
  kind: RefusalKind = "malformed",
): InputError => new InputError(kind, `${name}: ${cause}`);

/** For a file that holds no circuit. The advice is dropped when another file does hold one. */
export const noCircuitIn = (
  { name }: Pick<Source, "name">,
  brief: string,
  advice: string,
  kind: RefusalKind = "unsupported",
): InputError => new InputError(kind, `${name}: ${brief} ${advice}`, { brief });

/** Chromium collects a reader that only its own pending read refers to, and that read never ends. */
const busyReaders = new Set<ReadableStreamBYOBReader>();

/** Safari, Bun and older versions of Chrome cannot read a Blob into a given buffer. */
function byobReaderOf(blob: Blob): ReadableStreamBYOBReader | undefined {
  try {
    return blob.stream().getReader({ mode: "byob" });
  } catch {
    return undefined;
  }
}

async function readInto(buffer: ArrayBuffer, blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const reader = byobReaderOf(blob);
  if (!reader) return new Uint8Array(await blob.arrayBuffer());
  busyReaders.add(reader);
  try {
    // Each read takes the buffer away, and gives it back.
    let held = buffer;
    for (let filled = 0; filled < blob.size; ) {
      const { value } = await reader.read(new Uint8Array(held, filled));
      if (!value?.length) throw new Error("The file ended early.");
      held = value.buffer;
      filled += value.length;
    }
    return new Uint8Array(held, 0, blob.size);
  } finally {
    busyReaders.delete(reader);
  }
}

/** One buffer serves every read, since the collector lets 150 MB of used ones gather. */
export function blobSource(name: string, blob: Blob): Source {
  let last = new Uint8Array(0);
  return {
    name,
    size: blob.size,
    async read(start, length) {
      const part = blob.slice(start, start + length);
      try {
        const hasRoom = last.buffer.byteLength >= part.size;
        last = await readInto(hasRoom ? last.buffer : new ArrayBuffer(part.size), part);
        return last;
      } catch {
        const cause =
          "it could not be read. It is a folder, or it has changed since it was chosen.";
        throw faultIn({ name }, cause, "unavailable");
      }
    },
  };
}

export function sourceOf(name: string, file: Blob | Uint8Array): Source {
  if (file instanceof Blob) return blobSource(name, file);
  return {
    name,
    size: file.length,
    read: async (start, length) => file.subarray(start, start + length),
  };
}

export const bytesOf = async (file: Blob | Uint8Array): Promise<Uint8Array> =>
  file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;

/** What a binary file says that it is. */
export const firstWord = async (source: Source): Promise<string> =>
  String.fromCharCode(...(await source.read(0, Math.min(source.size, 4))));
