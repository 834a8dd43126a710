// Which device a run is of. The run page calls every browser "this device", which is true only in it.
import { shortHash, slug } from "../base/hash.ts";
import type { BenchRecord, Machine } from "../base/types.ts";

export const THIS_DEVICE = { id: "this_device", label: "This device" };

export const isOfThisDevice = ({ machine }: { machine: Machine }): boolean =>
  machine.id === THIS_DEVICE.id;

/** A machine's id, from its name and a hash that tells it from others of that name. */
export const deviceId = (label: string, hash: string): string =>
  `${slug(label).replaceAll("-", "_")}_${hash}`;

/** A downloaded run of another browser, as a machine of its own. Its runs under one name are one machine. */
export function fromElsewhere(record: BenchRecord): BenchRecord {
  if (!isOfThisDevice(record)) return record;
  const { label: given = THIS_DEVICE.label, device } = record.machine;
  const label = given === THIS_DEVICE.label ? "Another device" : given;
  const identity = device ? `${device} ${label}` : JSON.stringify([record.series, record.provers]);
  const id = deviceId(label, shortHash(identity));
  return { ...record, machine: { ...record.machine, label, id } };
}

/** Runs under different names are of different devices. The unnamed ones stay this device's. */
export function apartByDevice(records: BenchRecord[]): BenchRecord[] {
  const names = new Set(records.filter(isOfThisDevice).map(({ machine }) => machine.label));
  if (names.size < 2) return records;
  return records.map((record) =>
    record.machine.label === THIS_DEVICE.label ? record : fromElsewhere(record),
  );
}
