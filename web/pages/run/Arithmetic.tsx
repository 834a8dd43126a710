import type { ReactNode } from "react";
import { curveLabel } from "../../core/catalog/catalog.ts";
import { type Outcome, threadsUsed } from "../../runner/outcome.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { outcomesExport } from "./exported.ts";
import { COLUMNS } from "./RecordTable.tsx";
import { medianText, Spread } from "./Timing.tsx";

export function Arithmetic({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  return (
    <>
      <h2>Arithmetic</h2>
      <DataTable
        label="Arithmetic results"
        exported={outcomesExport("Arithmetic", outcomes)}
        columns={[...COLUMNS, { heading: "90% interval", isNumeric: true }]}
        rows={outcomes.map((outcome) => [
          outcome.case.subject,
          medianText(outcome, "run"),
          outcome.case.workload.id,
          curveLabel(outcome.case.curve),
          threadsUsed(outcome),
          <Spread key="spread" outcome={outcome} phase="run" />,
        ])}
      />
    </>
  );
}
