// What can be done with a run that came in a link.
import { type ReactNode, useState } from "react";
import type { BenchRecord } from "../../core/base/types.ts";
import { recordText } from "../../core/records/records.ts";
import { MachineLinks } from "../MachineLinks.tsx";
import { Problem } from "../Notice.tsx";
import { download } from "../site.ts";
import { keepRecord } from "../store.ts";

export function KeepLinked({
  record,
  children,
}: {
  record: BenchRecord;
  children?: ReactNode;
}): ReactNode {
  const [isKept, setKept] = useState<boolean>();
  const keep = () =>
    keepRecord(record).then(
      () => setKept(true),
      () => setKept(false),
    );
  return (
    <>
      <div className="row tight">
        <button type="button" disabled={isKept} onClick={keep}>
          Keep it in this browser
        </button>
        {children}
        <button
          type="button"
          onClick={() => download("zkgauge-linked-run.json", recordText(record))}
        >
          Download the linked run
        </button>
      </div>
      <div aria-live="polite">
        {isKept && (
          <p>
            It is kept, as a machine that every page here offers. <MachineLinks record={record} />
          </p>
        )}
      </div>
      {isKept === false && <Problem>This browser's storage is off or full.</Problem>}
    </>
  );
}
