// Brings files to the engine with one copy of each, and wipes the copies of a witness.
import { transfer } from "comlink";
import type { GivenFile } from "./files.ts";
import type { Caller, Outcome, Parcel, Role } from "./protocol.ts";

/** A larger file goes in pieces, which bounds the memory and the time that one copy holds up a page. */
const MOST_WHOLE_BYTES = 2 ** 25;

export type Files = Map<Role, GivenFile>;

/** Filling a used buffer is several times as fast as filling a new one. The collector may take them. */
const spares = new Map<Role, WeakRef<ArrayBuffer>>();

/** The files of the task that is running, and the reason why one of them could not be read. */
let current: { files: Files; failure?: unknown } | undefined;

function putBack(role: Role, buffer: ArrayBuffer): void {
  if (buffer.byteLength === 0) return;
  if (role === "witness") new Uint8Array(buffer).fill(0);
  spares.set(role, new WeakRef(buffer));
}

async function filled(role: Role, file: GivenFile, start: number, length: number) {
  const spare = spares.get(role)?.deref();
  spares.delete(role);
  const buffer = spare && spare.byteLength >= length ? spare : new ArrayBuffer(length);
  try {
    await file.copyTo(new Uint8Array(buffer, 0, length), start);
    return buffer;
  } catch (error) {
    putBack(role, buffer);
    throw error;
  }
}

export const read: Caller["read"] = async (role, start, length, used) => {
  const task = current as NonNullable<typeof current>;
  putBack(role, used);
  try {
    const buffer = await filled(role, task.files.get(role) as GivenFile, start, length);
    return transfer(buffer, [buffer]);
  } catch (error) {
    // The error would lose its kind on its way through the engine.
    task.failure = error;
    throw error;
  }
};

/** Runs one task on the files. No other may run meanwhile. */
export async function delivering(
  files: Files,
  run: (parcels: Parcel[]) => Promise<Outcome>,
): Promise<Outcome> {
  let parcels: Parcel[] = [];
  current = { files };
  try {
    for (const [role, file] of files) {
      const { name, size } = file;
      const isWhole = size <= MOST_WHOLE_BYTES;
      const buffer = isWhole ? await filled(role, file, 0, size) : new ArrayBuffer(0);
      parcels.push({ role, name, size, isWhole, buffer });
    }
    const buffers = parcels.map(({ buffer }) => buffer);
    const outcome = await run(transfer(parcels, buffers));
    parcels = outcome.parcels;
    if (current.failure) throw current.failure;
    return outcome;
  } finally {
    current = undefined;
    for (const { role, buffer } of parcels) putBack(role, buffer);
  }
}
