// Adds an imported record to those in this browser.
import { InputError } from "../../core/base/errors.ts";
import type { BenchRecord, DatasetIndex } from "../../core/base/types.ts";
import { plainName } from "../../core/catalog/catalog.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { importedNow } from "../../core/dataset/merge.ts";
import { effectsOf } from "../../core/dataset/own.ts";
import { fromElsewhere, isOfThisDevice, THIS_DEVICE } from "../../core/records/identity.ts";
import { isFromThisBrowser } from "../../ui/run/identity.ts";
import { keepRecord, storedRecords } from "../../ui/store.ts";
import type { Imported } from "./worker.ts";

export interface Added {
  record: BenchRecord;
  /** False where the browser's storage is full or switched off. */
  isKept: boolean;
  notes: string[];
}

export const keptRecords = async (): Promise<BenchRecord[]> =>
  (await storedRecords().catch(() => [])).map(({ record }) => record);

/** A downloaded run is this device's only if this browser made it. */
function withIdentity(record: BenchRecord, stored: BenchRecord[]): BenchRecord {
  if (!isOfThisDevice(record)) return record;
  const timings = (one: BenchRecord) => JSON.stringify([one.series, one.provers]);
  const kept = stored.find((one) => isOfThisDevice(one) && timings(one) === timings(record));
  if (kept) return kept;
  if (!isFromThisBrowser(record)) return fromElsewhere(record);
  const machine = { ...record.machine, ...THIS_DEVICE, device: undefined };
  return { ...record, machine, signature: undefined };
}

/** The site's own figures must not be replaced by a visitor's under the same name. */
function checkName(record: BenchRecord, index: DatasetIndex): void {
  const { id } = machineOf(record);
  const isTaken = index.machines.some((known) =>
    [known.id, known.label].some((name) => plainName(name) === plainName(id)),
  );
  if (isTaken)
    throw new InputError(
      "rejected",
      `The dataset already has a machine called ${id}. Give yours another name.`,
    );
}

export async function keep(
  { record: given, doubts }: Imported,
  index: DatasetIndex,
): Promise<Added> {
  const earlier = await keptRecords();
  const record = importedNow(withIdentity(given, earlier), earlier);
  checkName(record, index);
  const isKept = await keepRecord(record).then(
    () => true,
    () => false,
  );
  const effects = isKept ? effectsOf(record, earlier) : [];
  const notes = [
    ...effects.map((text) => `${text} Delete the later record to undo that.`),
    ...doubts.map((doubt) => `Doubtful: ${doubt}`),
  ];
  return { record, isKept, notes };
}
