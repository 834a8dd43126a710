// The visitor's own records, in IndexedDB: each is kept as a record in its own format version.
import { max } from "d3-array";
import { createStore, del, entries, set } from "idb-keyval";
import { shortHash } from "../core/base/hash.ts";
import type { BenchRecord } from "../core/base/types.ts";
import { apartByDevice } from "../core/records/identity.ts";
import { FORMAT, migrated } from "../core/records/migration.ts";

export interface Stored {
  key: string;
  record: BenchRecord;
}

const open = () => createStore("zkgauge", "records");
let store: ReturnType<typeof open> | undefined;

function records(): ReturnType<typeof open> {
  store ??= open();
  return store;
}

async function allStored(): Promise<Stored[]> {
  return (await entries<string, BenchRecord>(records())).map(([key, record]) => ({ key, record }));
}

const isLater = ({ record }: Stored) => record.format > FORMAT;

const timeOf = ({ key }: Stored): string => key.split(" ")[0] as string;

/** Before format 3 only its key held an import's time, which an exported file needs too. */
function current(stored: Stored): BenchRecord {
  const record = migrated(stored.record);
  return record.source.kind === "imported" && !record.recorded_at
    ? { ...record, recorded_at: timeOf(stored) }
    : record;
}

/** In the current format, and in the order in which they were stored. */
export async function storedRecords(): Promise<Stored[]> {
  const stored = (await allStored()).filter((one) => !isLater(one));
  const records = apartByDevice(stored.map(current));
  return stored.map(({ key }, i) => ({ key, record: records[i] as BenchRecord }));
}

/** What a later release of the site has stored. It is kept, and not read. */
export async function laterRecords(): Promise<Stored[]> {
  return (await allStored()).filter(isLater);
}

/** When a record was stored, as YYYY-MM-DD HH:MM:SS in UTC. */
export const storedAt = ({ key }: Stored): string => key.slice(0, 19).replace("T", " ");

/** Returns the record's key. It takes the place of any record that differs only in its time. */
export async function keepRecord(record: BenchRecord): Promise<string> {
  const hashOf = (one: BenchRecord) => shortHash(JSON.stringify({ ...one, recorded_at: "" }));
  const hash = hashOf(record);
  const stored = await storedRecords();
  const same = stored.filter((other) => hashOf(other.record) === hash);
  // Keys are the records' order, which must hold within a millisecond, and after the clock is put back.
  const newest = max(stored, (one) => Date.parse(timeOf(one))) ?? 0;
  const key = `${new Date(Math.max(Date.now(), newest + 1)).toISOString()} ${hash}`;
  await set(key, record, records());
  for (const other of same) if (other.key !== key) await deleteRecord(other.key);
  return key;
}

export function deleteRecord(key: string): Promise<void> {
  return del(key, records());
}
