import { type ReactNode, useState } from "react";
import { causeOf, InputError, messageOf } from "../../core/base/errors.ts";
import type { BenchRecord, DatasetIndex, RefusalKind } from "../../core/base/types.ts";
import { plainName } from "../../core/catalog/catalog.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { importedNow } from "../../core/dataset/merge.ts";
import { replacedBy } from "../../core/dataset/own.ts";
import type { ReadOptions } from "../../core/logs/parsing/types.ts";
import { fromElsewhere, isOfThisDevice, THIS_DEVICE } from "../../core/records/identity.ts";
import { recordText } from "../../core/records/records.ts";
import { Select } from "../../ui/fields.tsx";
import { MachineLinks } from "../../ui/MachineLinks.tsx";
import { Notes, Notice, Problem } from "../../ui/Notice.tsx";
import { isFromThisBrowser } from "../../ui/run/identity.ts";
import { download } from "../../ui/site.ts";
import { keepRecord, storedRecords } from "../../ui/store.ts";
import { DropZone } from "./DropZone.tsx";
import { LogForm } from "./LogForm.tsx";
import { OwnMachines } from "./OwnMachines.tsx";
import { withReader } from "./reader.ts";
import type { Imported, Picked } from "./worker.ts";

type Stage =
  | { name: "empty" | "reading" }
  | { name: "refused"; message: string; kind?: RefusalKind; files: Picked[]; options: ReadOptions }
  | { name: "read"; at: number }
  | ({ name: "kept" | "unkept"; replaced: string[] } & Imported);

const UNITS = ["ns", "µs", "ms", "s"];

/** A downloaded run is this device's only if this browser made it. */
function withIdentity(record: BenchRecord, stored: BenchRecord[]): BenchRecord {
  if (!isOfThisDevice(record)) return record;
  const timings = (one: BenchRecord) => JSON.stringify([one.series, one.provers]);
  const kept = stored.find((one) => isOfThisDevice(one) && timings(one) === timings(record));
  if (kept) return kept;
  const machine = { ...record.machine, ...THIS_DEVICE, device: undefined };
  return isFromThisBrowser(record)
    ? { ...record, machine, signature: undefined }
    : fromElsewhere(record);
}

export function Importer({ index }: { index: DatasetIndex }): ReactNode {
  const [stage, setStage] = useState<Stage>({ name: "empty" });

  /** The site's own figures must not be replaced by a visitor's under the same name. */
  function checkName(record: BenchRecord): void {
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

  async function keep({ record: given, doubts }: Imported): Promise<void> {
    const earlier = (await storedRecords().catch(() => [])).map(({ record }) => record);
    const record = importedNow(withIdentity(given, earlier), earlier);
    checkName(record);
    const isKept = await keepRecord(record).then(
      () => true,
      () => false,
    );
    const replaced = isKept ? replacedBy(record, earlier) : [];
    setStage({ name: isKept ? "kept" : "unkept", record, doubts, replaced });
  }

  async function read(
    picking: Picked[] | Promise<Picked[]>,
    options: ReadOptions = {},
  ): Promise<void> {
    setStage({ name: "reading" });
    let files: Picked[] = [];
    try {
      files = await picking;
      const imported = await withReader(async (reader) => await reader.read(files, options));
      if (imported && "error" in imported) {
        const { kind, message } = imported.error;
        // The page has a control in place of each flag.
        const hasControl = kind === "needs_unit" || kind === "needs_decimal_mark";
        setStage({
          name: "refused",
          kind,
          message: hasControl ? causeOf(imported.error) : message,
          files,
          options,
        });
      } else if (imported) await keep(imported);
      else setStage({ name: "read", at: performance.now() });
    } catch (error) {
      setStage({ name: "refused", message: messageOf(error), files, options });
    }
  }

  return (
    <>
      <DropZone
        onPick={read}
        onEdit={() =>
          stage.name !== "kept" && stage.name !== "unkept" && setStage({ name: "empty" })
        }
      />
      <div role="status">
        {stage.name === "reading" && <p className="quiet">Reading…</p>}
        {stage.name === "kept" && (
          <Notice>
            Added {machineOf(stage.record).label}. <MachineLinks record={stage.record} />
          </Notice>
        )}
      </div>
      {stage.name === "refused" && (
        <>
          <Problem>{stage.message}</Problem>
          <div className="row">
            {stage.kind === "needs_unit" && (
              <Select
                label="The times are in"
                value=""
                choices={UNITS.map((unit) => [unit, unit])}
                onChange={(unit) => read(stage.files, { ...stage.options, unit })}
              />
            )}
            {stage.kind === "needs_decimal_mark" && (
              <Select
                label="Decimal mark"
                value=""
                choices={[
                  [".", "Point"],
                  [",", "Comma"],
                ]}
                onChange={(mark) =>
                  read(stage.files, { ...stage.options, decimal: mark as ReadOptions["decimal"] })
                }
              />
            )}
          </div>
        </>
      )}
      {stage.name === "unkept" && (
        <Problem>
          This browser's storage is full or switched off, so the machine could not be kept.{" "}
          <button
            type="button"
            className="small"
            onClick={() => download("zkgauge-record.json", recordText(stage.record))}
          >
            Download its record
          </button>
        </Problem>
      )}
      {"doubts" in stage && (
        <Notes
          notes={[
            ...stage.replaced.map((text) => `${text} Delete the later one to have them back.`),
            ...stage.doubts.map((doubt) => `Doubtful: ${doubt}`),
          ]}
        />
      )}
      {stage.name === "read" && <LogForm key={stage.at} onImport={keep} />}
      <OwnMachines changed={stage.name === "kept" && stage.record} />
    </>
  );
}
