import { type ReactNode, useMemo, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import type { Circuit } from "../../core/base/types.ts";
import { caveatOf, proverCalled } from "../../core/catalog/provers.ts";
import { outlookSentence, type Place } from "../../core/cost/outlook.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { browserRuntime, defaultThreads, thisDevice } from "../../runner/device.ts";
import type { OwnCircuit } from "../../runner/jobs/job.ts";
import { isRecorded, toRecord } from "../../runner/record.ts";
import { proofOf, SHORT_SAMPLES, shortestPlan, suitsTuned } from "../../runner/shortest.ts";
import { OWN_TUNED } from "../../runner/workloads/own/workloads.ts";
import type { FilesState } from "../../ui/circuit/useFiles.ts";
import { openEvidence } from "../../ui/evidence.ts";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { RunStatus } from "../../ui/run/RunStatus.tsx";
import { Share } from "../../ui/run/Share.tsx";
import { useRun } from "../../ui/run/useRun.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { measuredBesidePredicted, memoryWarning, predictedHere, provable } from "./proving.ts";

const PROVERS: Choice[] = [
  ["snarkjs", "snarkjs"],
  ["tuned", "fast-bn254"],
];

interface Props {
  evidence: Evidence;
  isThreaded: boolean;
  circuit: Circuit;
  files: FilesState;
  /** This device's places, once it is measured. */
  here?: Place[];
  budget: number;
  onEvidence(evidence: Evidence): void;
}

export function ThisDevice({
  evidence,
  isThreaded,
  circuit,
  files,
  here,
  budget,
  onEvidence,
}: Props): ReactNode {
  const { state, start, cancel } = useRun("circuit", isThreaded, []);
  const { status, outcomes, isUnsaved } = state;
  const [said, say] = useState<{ about?: OwnCircuit["key"]; warning?: string; error?: string }>({});
  const [prover, setProver] = useState("snarkjs");
  const threads = isThreaded ? defaultThreads() : 1;
  const isRunning = status === "running";
  // Until a file is read, a run would be of the one that it replaces.
  const isBusy = isRunning || files.progress !== undefined;
  const own = provable(files);
  const hasChoice = typeof own !== "string" && suitsTuned(own.shape);
  const isTuned = hasChoice && prover === "tuned";
  const record = useMemo(
    () =>
      !isRunning && outcomes.some(isRecorded)
        ? toRecord(outcomes, thisDevice(), browserRuntime())
        : undefined,
    [isRunning, outcomes],
  );
  const { value: proved, error: unread } = useAsync(async () => {
    if (!record) return undefined;
    const grown = await openEvidence(isUnsaved ? [record] : []);
    onEvidence(grown);
    const proof = outcomes.find((one) => one.case.own)?.case;
    return proof && measuredBesidePredicted(grown, proof, record);
  }, [record]);

  async function prove(given: OwnCircuit, isWarned: boolean): Promise<void> {
    const [proof, about] = [proofOf(given, threads, isTuned), given.key];
    try {
      const warning = isWarned ? undefined : await memoryWarning(evidence, proof);
      say({ about, warning });
      if (warning) return;
      const isPriced = await predictedHere(evidence, proof, given.shape);
      await start(() => ({
        groups: [...(isPriced ? [] : shortestPlan(given.shape, threads)), [proof]],
        samples: SHORT_SAMPLES,
      }));
    } catch (error) {
      say({ about, error: messageOf(error) });
    }
  }
  const { warning, error = unread } = typeof own !== "string" && said.about === own.key ? said : {};

  return (
    <section aria-label="This device">
      <h2>This device</h2>
      <p className="quiet">
        Time the arithmetic that this circuit needs, in about half a minute. Anyone who opens this
        page's link can do the same on their own device.
      </p>
      <div className="row">
        <button
          type="button"
          className="primary"
          disabled={isBusy}
          onClick={() =>
            start(() => ({ groups: shortestPlan(circuit, threads), samples: SHORT_SAMPLES }))
          }
        >
          Price it on this device
        </button>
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
        {isRunning && (
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        )}
      </div>
      {typeof own === "string" && <p className="quiet">{own}</p>}
      {isTuned && <Notice>{caveatOf(proverCalled(OWN_TUNED.prover))}</Notice>}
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
      {error && <Problem>{error}</Problem>}
      <RunStatus state={state} />
      {outcomes.flatMap(({ case: { workload }, failure }, i) =>
        failure
          ? [
              <Problem key={i}>
                {workload.label} failed: {failure}
              </Problem>,
            ]
          : [],
      )}
      {!isRunning && proved && <p className="lead">{proved}</p>}
      {!isRunning && here?.some(({ rows }) => rows.length > 0) && (
        <p className="lead">{outlookSentence(here, budget)}</p>
      )}
      {isUnsaved && (
        <Notice>This browser's storage is off or full. Download the record to keep it.</Notice>
      )}
      {record?.provers.some(({ statement }) => statement === "own") && (
        <p className="quiet">
          The record holds the circuit's counts and the times. Of the witness it has no value, only
          the percentages that are zero or small.
        </p>
      )}
      {record && <Share record={record} />}
    </section>
  );
}
