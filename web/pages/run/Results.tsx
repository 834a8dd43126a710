import { group, sum } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { plural } from "../../core/base/format.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { usablePart } from "../../core/records/marks.ts";
import { browserRuntime, thisDevice } from "../../runner/device.ts";
import type { Section } from "../../runner/jobs/job.ts";
import { isRecorded, type Outcome } from "../../runner/outcome.ts";
import { distinct, toRecord } from "../../runner/record.ts";
import { MachineLinks } from "../../ui/MachineLinks.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import type { RunState } from "../../ui/run/useRun.ts";
import { siteUrl } from "../../ui/site.ts";
import { Arithmetic } from "./Arithmetic.tsx";
import { Groth16 } from "./Groth16.tsx";
import { Mimc } from "./Mimc.tsx";
import { Proofs } from "./Proofs.tsx";
import { RunCard } from "./RunCard.tsx";

/** `record` is absent during a run. */
const TABLES: Record<Section, (props: { outcomes: Outcome[]; record?: BenchRecord }) => ReactNode> =
  {
    merkle: Proofs,
    groth16: Groth16,
    mimc: Mimc,
    arithmetic: Arithmetic,
  };

/** The calculator sends its formula along when it asks for a missing operation. */
const FORMULA = new URLSearchParams(location.hash.slice(1)).get("f");

function NextSteps({ record }: { record: BenchRecord }): ReactNode {
  const [series] = record.series;
  if (!series || record.marks?.includes("oversubscribed")) return null;
  const { curve, library } = series;
  const asked = { f: FORMULA ?? "", curve, library, machine: machineOf(record).id };
  return (
    <p>
      The rest of the site can now estimate costs on “This device”.{" "}
      {FORMULA ? (
        <a href={siteUrl(`?${new URLSearchParams(asked)}`)}>Back to your formula</a>
      ) : (
        <>
          <a href={siteUrl("circuit/")}>Cost a circuit</a> · <MachineLinks record={record} />
        </>
      )}
    </p>
  );
}

function Failures({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  const unloaded = outcomes.filter(({ isNotLoaded }) => isNotLoaded);
  const failed = outcomes.filter(({ failure, isNotLoaded }) => failure && !isNotLoaded);
  return (
    <>
      {[...group(unloaded, ({ failure }) => failure)].map(([failure, alike]) => (
        <Problem key={failure}>
          {[...new Set(alike.map((outcome) => outcome.case.workload.id))].join(", ")}: {failure}{" "}
          That says nothing of this device, so it is not kept.
        </Problem>
      ))}
      {failed.map(({ case: one, threads, failure }, i) => (
        <Problem key={i}>
          {one.workload.id}, {one.subject ?? one.operation} on {plural(threads, "thread")} failed:{" "}
          {failure}
        </Problem>
      ))}
    </>
  );
}

interface Props {
  state: RunState;
  /** Whether the tables start open. The default run's card says all that most visitors want. */
  isUnfolded: boolean;
}

export function Results({
  state: { status, outcomes, isUnsaved, isEarlier },
  isUnfolded,
}: Props): ReactNode {
  const done = distinct(outcomes.filter(isRecorded)).filter(({ failure }) => !failure);
  const sections = group(done, (outcome) => outcome.case.workload.section);
  const retaken = sum(outcomes, (outcome) => outcome.retaken);
  const hasRecord = status !== "running" && outcomes.some(isRecorded);
  const record = useMemo(
    () => (hasRecord ? toRecord(outcomes, thisDevice(), browserRuntime()) : undefined),
    [hasRecord, outcomes],
  );
  return (
    <>
      {record && (
        <RunCard label="Result" record={record} isFresh={status !== "idle" && !isEarlier}>
          {retaken > 0 && (
            <p className="quiet">
              The run took {plural(retaken, "sample")} again, which something else had disturbed.
            </p>
          )}
          {!isUnsaved && <NextSteps record={usablePart(record)} />}
        </RunCard>
      )}
      <Failures outcomes={outcomes} />
      {outcomes.some((outcome) => outcome.threads < outcome.case.threads) && (
        <Notice>This browser refused the shared memory, so the run fell back to one thread.</Notice>
      )}
      {isUnsaved && (
        <Notice>
          This browser's storage is off or full, so the calculator cannot use this run. Download the
          record to keep it.
        </Notice>
      )}
      {done.length > 0 && (
        <details open={isUnfolded}>
          <summary>Every figure</summary>
          {Object.entries(TABLES).map(([section, Table]) => {
            const own = sections.get(section as Section);
            return own && <Table key={section} outcomes={own} record={record} />;
          })}
        </details>
      )}
    </>
  );
}
