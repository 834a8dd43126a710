import { group } from "d3-array";
import type { ReactNode } from "react";
import { plural } from "../../core/base/format.ts";
import { slug } from "../../core/base/hash.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { toCsv } from "../../core/export/table.ts";
import { recordText } from "../../core/records/records.ts";
import { MachineLinks } from "../../ui/MachineLinks.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { download } from "../../ui/site.ts";
import { deleteRecord, laterRecords, type Stored, storedRecords } from "../../ui/store.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { Compare } from "./Compare.tsx";
import { recordTitle } from "./titles.ts";

/** As a table that the importer reads back. */
function csvOf({ machine, series, provers }: BenchRecord): string {
  return toCsv([
    ...series.flatMap(({ curve, library, operation, threads, points }) =>
      points.map(({ size, time }) => ({
        machine: machine.id,
        curve,
        library,
        operation,
        threads,
        size,
        time_ns: time,
      })),
    ),
    ...provers.flatMap(({ framework, system, curve, circuit, size, threads, phases }) =>
      phases.map(({ name, time }) => ({
        machine: machine.id,
        curve,
        library: framework,
        operation: `${system} ${circuit} ${name}`,
        threads,
        size,
        time_ns: time,
      })),
    ),
  ]);
}

function Kept({ stored, onDelete }: { stored: Stored; onDelete(): void }): ReactNode {
  const { key, record } = stored;
  const { label } = machineOf(record);
  async function remove(): Promise<void> {
    const question = `Delete ${recordTitle(stored)} of ${label} from this browser? Export it first to keep a copy.`;
    if (!confirm(question)) return;
    await deleteRecord(key);
    onDelete();
  }
  const button = (text: string, onClick: () => void) => (
    <button type="button" className="small" onClick={onClick}>
      {text}
    </button>
  );
  return (
    <div className="kept">
      <p className="quiet">
        {record.series.length} series
        {record.provers.length > 0 && `, ${plural(record.provers.length, "prover run")}`}, from{" "}
        {recordTitle(stored)}
      </p>
      <div className="row tight">
        {button("Export JSON", () => download(`${slug(label)}.json`, recordText(record)))}
        {button("Export CSV", () => download(`${slug(label)}.csv`, csvOf(record)))}
        {button("Delete", remove)}
      </div>
    </div>
  );
}

/** `changed` is anything that differs when a record has been added or deleted. */
export function OwnMachines({
  changed,
  onDelete,
}: {
  changed: unknown;
  onDelete(): void;
}): ReactNode {
  const { value: stored = [], error } = useAsync(storedRecords, [changed]);
  const { value: later = [] } = useAsync(laterRecords, []);
  return (
    <>
      <h2>Your machines</h2>
      {later.length > 0 && (
        <Notice>
          This browser holds {plural(later.length, "record")} in a later format, from a newer
          zkgauge. This one keeps them, but cannot read them.
        </Notice>
      )}
      {stored.length + later.length === 0 && (
        <p className="quiet">
          {error === undefined ? "None yet." : "This browser's storage is switched off."}
        </p>
      )}
      {[...group(stored, ({ record }) => machineOf(record).id)].map(([id, all]) => {
        const records = all.map(({ record }) => record);
        const linked = records.findLast(({ series }) => series.length > 0) ?? records[0];
        return (
          <div key={id} className="machine">
            <p>
              <strong>{machineOf(linked as BenchRecord).label}</strong>{" "}
              <MachineLinks record={linked as BenchRecord} />
            </p>
            {all.map((one) => (
              <Kept key={one.key} stored={one} onDelete={onDelete} />
            ))}
          </div>
        );
      })}
      {stored.length > 1 && <Compare stored={stored} />}
    </>
  );
}
