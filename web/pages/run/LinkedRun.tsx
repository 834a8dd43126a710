// The run that a shared link holds.
import type { ReactNode } from "react";
import { Problem } from "../../ui/Notice.tsx";
import { useLinkedRun } from "../../ui/run/linked.ts";
import { RecordTable } from "./RecordTable.tsx";
import { RunCard } from "./RunCard.tsx";

export function LinkedRun(): ReactNode {
  const { value: record, error } = useLinkedRun();
  if (error) return <Problem>The run in this link cannot be shown. {error}</Problem>;
  if (!record) return null;
  return (
    <RunCard key={record.machine.id} label="The linked run" record={record} isLinked>
      <details>
        <summary>Every figure</summary>
        <RecordTable label="Figures of the linked run" record={record} />
      </details>
    </RunCard>
  );
}
