import { group, sum } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { plural } from "../../core/base/format.ts";
import { curveLabel } from "../../core/catalog/catalog.ts";
import { browserRuntime, thisDevice } from "../../runner/device.ts";
import type { Workload } from "../../runner/jobs/workload.ts";
import { distinct, isRecorded, threadsUsed, toRecord } from "../../runner/record.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { operationText } from "../../ui/run/describe.ts";
import { Share } from "../../ui/run/Share.tsx";
import type { RunState } from "../../ui/run/useRun.ts";
import { outcomesExport } from "./exported.ts";
import { Groth16 } from "./Groth16.tsx";
import { Mimc } from "./Mimc.tsx";
import { Proofs } from "./Proofs.tsx";
import { COLUMNS } from "./RecordTable.tsx";
import { Summary } from "./Summary.tsx";
import { medianText, Spread } from "./Timing.tsx";

export function Results({
  state: { status, outcomes, isUnsaved, isEarlier },
}: {
  state: RunState;
}): ReactNode {
  const done = distinct(outcomes.filter(isRecorded)).filter(({ failure }) => !failure);
  const ofKind = (kind: Workload["kind"]) => done.filter((one) => one.case.workload.kind === kind);
  const [proofs, groth16] = [ofKind("merkle"), ofKind("groth16")];
  const [mimc, arithmetic] = [ofKind("mimc"), ofKind("arithmetic")];
  const unloaded = outcomes.filter(({ isNotLoaded }) => isNotLoaded);
  const dropped = sum(outcomes, (outcome) => outcome.dropped);
  const hasRecord = status !== "running" && outcomes.some(isRecorded);
  const record = useMemo(
    () => (hasRecord ? toRecord(outcomes, thisDevice(), browserRuntime()) : undefined),
    [hasRecord, outcomes],
  );
  return (
    <>
      {record && (
        <Summary
          done={done}
          record={record}
          isSaved={!isUnsaved}
          isFresh={status !== "idle" && !isEarlier}
        />
      )}
      {[...group(unloaded, ({ failure }) => failure)].map(([failure, alike]) => (
        <Problem key={failure}>
          {[...new Set(alike.map((outcome) => outcome.case.workload.id))].join(", ")}: {failure}{" "}
          That says nothing of this device, so it is not kept.
        </Problem>
      ))}
      {outcomes
        .filter(({ failure, isNotLoaded }) => failure && !isNotLoaded)
        .map((outcome, i) => (
          <Problem key={i}>
            {outcome.case.workload.id}, {operationText(outcome.case)} on{" "}
            {plural(outcome.threads, "thread")} failed: {outcome.failure}
          </Problem>
        ))}
      {outcomes.some((outcome) => outcome.threads < outcome.case.threads) && (
        <Notice>This browser refused the shared memory, so the run fell back to one thread.</Notice>
      )}
      {dropped > 0 && (
        <Notice>
          The tab was hidden during {plural(dropped, "sample")}, which the run dropped and took
          again.
        </Notice>
      )}
      {isUnsaved && (
        <Notice>
          This browser's storage is off or full, so the calculator cannot use this run. Download the
          record to keep it.
        </Notice>
      )}
      {proofs.length > 0 && <Proofs proofs={proofs} record={record} />}
      {groth16.length > 0 && <Groth16 proofs={groth16} />}
      {mimc.length > 0 && <Mimc proofs={mimc} />}
      {arithmetic.length > 0 && (
        <>
          <h2>Arithmetic</h2>
          <DataTable
            label="Arithmetic results"
            exported={outcomesExport("Arithmetic", arithmetic)}
            columns={[...COLUMNS, { heading: "90% interval", isNumeric: true }]}
            rows={arithmetic.map((outcome) => [
              operationText(outcome.case),
              medianText(outcome, "run"),
              outcome.case.workload.id,
              curveLabel(outcome.case.curve),
              threadsUsed(outcome),
              <Spread key="spread" outcome={outcome} phase="run" />,
            ])}
          />
        </>
      )}
      {record && <Share record={record} />}
    </>
  );
}
