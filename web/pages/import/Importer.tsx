import { group } from "d3-array";
import { type ReactNode, useState } from "react";
import { messageOf, refusalOf } from "../../core/base/errors.ts";
import { plural } from "../../core/base/format.ts";
import type { DatasetIndex } from "../../core/base/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { recordText } from "../../core/records/records.ts";
import { MachineLinks } from "../../ui/MachineLinks.tsx";
import { Notes, Notice, Problem } from "../../ui/Notice.tsx";
import { download } from "../../ui/site.ts";
import { DropZone } from "./DropZone.tsx";
import { type Added, keep } from "./keep.ts";
import { LogForm } from "./LogForm.tsx";
import { OwnMachines } from "./OwnMachines.tsx";
import { Question } from "./Question.tsx";
import { withReader } from "./reader.ts";
import type { Answers, Picked, Reading } from "./worker.ts";

type Stage =
  | { name: "empty" | "reading" }
  | { name: "failed"; message: string }
  | ({ name: "read"; at: number; files: Picked[]; answers: Answers } & Omit<Reading, "records">);

function AddedMachines({ added }: { added: Added[] }): ReactNode {
  const kept = added.flatMap(({ record, isKept }) => (isKept ? [record] : []));
  return [...group(kept, (record) => machineOf(record).id)].map(([id, records]) => {
    const last = records.at(-1) as Added["record"];
    return (
      <Notice key={id}>
        Added {machineOf(last).label}
        {records.length > 1 && `, from ${plural(records.length, "record")}`}.{" "}
        <MachineLinks record={last} />
      </Notice>
    );
  });
}

export function Importer({ index }: { index: DatasetIndex }): ReactNode {
  const [stage, setStage] = useState<Stage>({ name: "empty" });
  const [added, setAdded] = useState<Added[]>([]);

  async function read(picking: Picked[] | Promise<Picked[]>, answers: Answers = {}): Promise<void> {
    setStage({ name: "reading" });
    setAdded([]);
    try {
      const files = await picking;
      const { records, hasLog, refused } = await withReader((reader) =>
        reader.read(files, answers),
      );
      const all: Added[] = [];
      for (const { path, ...imported } of records) {
        try {
          all.push(await keep(imported, index));
        } catch (error) {
          const refusal = refusalOf(error);
          refused.push({ path, refusal: { ...refusal, message: `${path}: ${refusal.message}` } });
        }
      }
      setAdded(all);
      setStage({ name: "read", at: performance.now(), files, answers, hasLog, refused });
    } catch (error) {
      setStage({ name: "failed", message: messageOf(error) });
    }
  }

  const unkept = added.find(({ isKept }) => !isKept);
  return (
    <>
      <DropZone onPick={read} onEdit={() => setStage({ name: "empty" })} />
      <div role="status">
        {stage.name === "reading" && <p className="quiet">Reading…</p>}
        <AddedMachines added={added} />
      </div>
      {unkept && (
        <Problem>
          This browser's storage is full or switched off, so the machine could not be kept.{" "}
          <button
            type="button"
            className="small"
            onClick={() => download("zkgauge-record.json", recordText(unkept.record))}
          >
            Download its record
          </button>
        </Problem>
      )}
      <Notes notes={added.flatMap(({ notes }) => notes)} />
      {stage.name === "failed" && <Problem>{stage.message}</Problem>}
      {stage.name === "read" && (
        <div key={stage.at}>
          {stage.refused.length > 0 && stage.files.length > 1 && (
            <h2>{plural(stage.refused.length, "file")} not used</h2>
          )}
          {stage.refused.map(({ path, refusal }) => (
            <Question
              key={path}
              refusal={refusal}
              options={stage.answers[path] ?? {}}
              onAnswer={(options) => read(stage.files, { ...stage.answers, [path]: options })}
            />
          ))}
          {stage.hasLog && (
            <LogForm
              onImport={async (imported) => {
                setAdded([await keep(imported, index)]);
                setStage({ ...stage, hasLog: false });
              }}
            />
          )}
        </div>
      )}
      <OwnMachines changed={added} onDelete={() => setAdded([])} />
    </>
  );
}
