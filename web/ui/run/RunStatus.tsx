import type { ReactNode } from "react";
import { formatTime, plural } from "../../core/base/format.ts";
import { isRecorded } from "../../runner/outcome.ts";
import { Notice, Problem } from "../Notice.tsx";
import { stepText, timeLeftText } from "./describe.ts";
import type { RunState } from "./useRun.ts";
import "./run.css";

function statusText({ status, progress, outcomes, isEarlier }: RunState): string {
  const failures = outcomes.filter(({ failure }) => failure).length;
  const earlier = isEarlier ? " The results below are of the run before." : "";
  if (status === "finished" && outcomes.some(({ isNotLoaded }) => isNotLoaded))
    return `Finished, without what could not be downloaded.${earlier}`;
  if (status === "finished")
    return failures > 0
      ? `Finished, with ${plural(failures, "failure")}.`
      : "Finished. Every answer was checked.";
  if (status === "cancelled")
    return `Cancelled.${earlier || (outcomes.some(isRecorded) ? " What was measured until then is kept." : "")}`;
  if (status === "idle")
    return "For steady figures, close other tabs, plug in, and keep this tab in front.";
  return progress ? stepText(progress) : "Starting…";
}

interface Props {
  state: RunState;
  /** The buttons that start and cancel a run. Its progress stands beside them. */
  children: ReactNode;
}

export function RunStatus({ state, children }: Props): ReactNode {
  const isRunning = state.status === "running";
  const { done = 0, msLeft, firstProof } = (isRunning && state.progress) || {};
  return (
    <>
      <div className="launcher">
        {children}
        <div className="progress">
          {isRunning && (
            <div className="bar">
              <progress aria-label="Progress" value={done} />
              {msLeft !== undefined && <span>{timeLeftText(msLeft)}</span>}
            </div>
          )}
          <p className="quiet" role="status">
            {statusText(state)}
          </p>
          {firstProof && (
            <p className="measured">
              The first proof is verified. It took {formatTime(firstProof.ns)} (
              {firstProof.case.workload.label}).
            </p>
          )}
        </div>
      </div>
      {state.error && <Problem>{state.error}</Problem>}
      {state.interrupted && (
        <Notice>
          The last run was interrupted at “{state.interrupted}”. If the page closed by itself, that
          step probably needs more memory than this device allows.
        </Notice>
      )}
    </>
  );
}
