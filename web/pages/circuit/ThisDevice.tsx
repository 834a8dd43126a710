import { type ReactNode, useMemo, useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import type { BenchRecord, Circuit } from "../../core/base/types.ts";
import { caveatOf, proverCalled } from "../../core/catalog/provers.ts";
import { sizeText } from "../../core/circuits/shape.ts";
import { outlookSentence, type Place } from "../../core/cost/outlook.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { browserRuntime, defaultThreads, thisDevice } from "../../runner/device.ts";
import type { Case, OwnCircuit } from "../../runner/jobs/job.ts";
import { isRecorded, type Outcome } from "../../runner/outcome.ts";
import { toRecord } from "../../runner/record.ts";
import { SHORT_SAMPLES, shortestPlan, suitsTuned } from "../../runner/shortest.ts";
import { BY_TUNED } from "../../runner/workloads/groth16/workloads.ts";
import { ownProof } from "../../runner/workloads/own/workloads.ts";
import type { FilesState } from "../../ui/circuit/useFiles.ts";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { Marks } from "../../ui/run/Marks.tsx";
import { RunStatus } from "../../ui/run/RunStatus.tsx";
import { Share } from "../../ui/run/Share.tsx";
import { StartButton } from "../../ui/run/StartButton.tsx";
import { useRun } from "../../ui/run/useRun.ts";
import { useAsync } from "../../ui/useAsync.ts";
import {
  measuredBesidePredicted,
  memoryWarning,
  outcomesOf,
  predictedHere,
  provable,
  proverOf,
} from "./proving.ts";
import { IS_SCANNED } from "./useEvidence.ts";

const PROVERS: Choice[] = [
  ["snarkjs", "snarkjs"],
  ["tuned", "zkgauge/groth16"],
];

interface Props {
  evidence: Evidence;
  isThreaded: boolean;
  circuit: Circuit;
  files: FilesState;
  /** The page that a link to the run opens. */
  page: string;
  /** This device's places, once it is measured. */
  here?: Place[];
  budget: number;
  /** Called after each run, with its record if that will not be read from the store. */
  onMeasured(unstored: BenchRecord[]): Promise<Evidence>;
}

export function ThisDevice({
  evidence,
  isThreaded,
  circuit,
  files,
  here,
  budget,
  page,
  onMeasured,
}: Props): ReactNode {
  const { state, start, cancel } = useRun("circuit", isThreaded, []);
  const { status, outcomes, isUnsaved } = state;
  const [said, say] = useState<{ about?: OwnCircuit["key"]; warning?: string; error?: string }>({});
  /** The proofs of the runs before the last one, of whichever circuit. */
  const [earlier, setEarlier] = useState<Outcome[]>([]);
  const [prover, setProver] = useState("snarkjs");
  const button = useRef<HTMLButtonElement>(null);
  const threads = isThreaded ? defaultThreads() : 1;
  const isRunning = status === "running";
  // Until a file is read, a run would be of the one that it replaces.
  const isBusy = isRunning || files.progress !== undefined;
  const own = provable(files);
  const hasChoice = typeof own !== "string" && suitsTuned(own.shape);
  const isTuned = hasChoice && prover === "tuned";
  const shown = useMemo(
    () => outcomesOf(files.kept, earlier, outcomes),
    [files.kept, earlier, outcomes],
  );
  const record = useMemo(
    () =>
      !isRunning && shown.some(isRecorded)
        ? toRecord(shown, thisDevice(), browserRuntime())
        : undefined,
    [isRunning, shown],
  );
  const { value: described, error: unread } = useAsync(async () => {
    if (!record) return undefined;
    const grown = await onMeasured(isUnsaved || IS_SCANNED ? [record] : []);
    const proofs = shown.filter((one) => one.case.own && isRecorded(one));
    const described = proofs.map(async (proof) => ({
      proof,
      text: await measuredBesidePredicted(grown, proof),
    }));
    return Promise.all(described);
  }, [record]);
  // The descriptions are made after the files change, so for a moment they are of the circuit before.
  const proved = described?.filter(({ proof, text }) => text && shown.includes(proof)) ?? [];

  function run(groups: () => Case[][]): Promise<void> {
    button.current?.focus();
    setEarlier([...earlier, ...outcomes.filter((one) => one.case.own)]);
    return start(() => ({ groups: groups(), samples: SHORT_SAMPLES }));
  }

  async function prove(given: OwnCircuit, isWarned: boolean): Promise<void> {
    const [proof, about] = [ownProof(given, threads, isTuned), given.key];
    try {
      const warning = isWarned ? undefined : await memoryWarning(evidence, proof);
      say({ about, warning });
      if (warning) return;
      const isPriced = await predictedHere(evidence, proof, given.shape);
      await run(() => [...(isPriced ? [] : shortestPlan(given.shape, threads)), [proof]]);
    } catch (error) {
      say({ about, error: messageOf(error) });
    }
  }
  const { warning, error } = typeof own !== "string" && said.about === own.key ? said : {};

  return (
    <section aria-label="This device">
      <h2>This device</h2>
      <p className="quiet">
        Time only the arithmetic that this circuit{IS_SCANNED && ` of ${sizeText(circuit)}`} needs,
        in about half a minute.
      </p>
      <RunStatus state={state}>
        <StartButton
          ref={button}
          label="Price it on this device"
          isRunning={isRunning}
          isBlocked={isBusy}
          onStart={() => run(() => shortestPlan(circuit, threads))}
          onCancel={cancel}
        />
      </RunStatus>
      {!IS_SCANNED && (
        <div className="row">
          <button
            type="button"
            disabled={isBusy || typeof own === "string"}
            onClick={() => typeof own !== "string" && prove(own, false)}
          >
            Prove it here
          </button>
          {hasChoice && (
            <Select
              label="Prove with"
              value={prover}
              choices={PROVERS}
              disabled={isBusy}
              onChange={setProver}
            />
          )}
          {typeof own === "string" && <p className="quiet">{own}</p>}
        </div>
      )}
      {isTuned && <Notice>{caveatOf(proverCalled(BY_TUNED.prover))}</Notice>}
      {!isThreaded && <Notice>This page has no shared memory, so it runs on one thread.</Notice>}
      {warning && typeof own !== "string" && (
        <Problem>
          {warning} The browser may close this page.{" "}
          <button
            type="button"
            className="small"
            disabled={isBusy}
            onClick={() => prove(own, true)}
          >
            Prove anyway
          </button>
        </Problem>
      )}
      {(error ?? unread) && <Problem>{error ?? unread}</Problem>}
      {shown.flatMap(({ case: { workload }, failure }, i) =>
        failure
          ? [
              <Problem key={i}>
                {workload.label} failed: {failure}
              </Problem>,
            ]
          : [],
      )}
      {!isRunning && proved.length > 0 && (
        <ul className="proofs" aria-label="Proofs made here">
          {proved.map(({ proof: { case: one }, text }) => (
            <li key={one.workload.id}>
              <h3>
                {proverCalled(proverOf(one)).label}
                {one.own && `, ${sizeText(one.own.shape)}`}
              </h3>
              <p>{text}</p>
            </li>
          ))}
        </ul>
      )}
      {!isRunning && here?.some(({ rows }) => rows.length > 0) && (
        <p className="lead">{outlookSentence(here, budget)}</p>
      )}
      {record && <Marks record={record} isOwn />}
      {isUnsaved && (
        <Notice>This browser's storage is off or full. Download the record to keep it.</Notice>
      )}
      {record?.provers.some(({ statement }) => statement === "own") && (
        <p className="quiet">
          The record holds the circuit's counts and the times. Of the witness it has no value, only
          the percentages that are zero or small.
        </p>
      )}
      {record && <Share record={record} page={page} />}
    </section>
  );
}
