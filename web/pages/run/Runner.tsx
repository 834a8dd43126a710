import { sum } from "d3-array";
import { type ReactNode, useRef, useState } from "react";
import { plural } from "../../core/base/format.ts";
import { defaultThreads } from "../../runner/device.ts";
import type { Settings } from "../../runner/jobs/settings.ts";
import { isRecorded, type Outcome } from "../../runner/outcome.ts";
import { isDefaultRun, plan, TUNED_PROOF } from "../../runner/plan.ts";
import { Notice } from "../../ui/Notice.tsx";
import { Building } from "../../ui/run/Building.tsx";
import { bytesText, downloadOf } from "../../ui/run/describe.ts";
import { OnPhone } from "../../ui/run/OnPhone.tsx";
import { RunStatus } from "../../ui/run/RunStatus.tsx";
import { StartButton } from "../../ui/run/StartButton.tsx";
import { useRun } from "../../ui/run/useRun.ts";
import { Term } from "../../ui/Term.tsx";
import { EarlierRuns } from "./EarlierRuns.tsx";
import { Explorer, IS_EXPLORING } from "./Explorer.tsx";
import { PlanForm } from "./PlanForm.tsx";
import { Results } from "./Results.tsx";
import { useSettings } from "./useSettings.ts";

interface Props {
  isThreaded: boolean;
  /** What this tab had measured before it was reloaded. */
  restored: Outcome[];
}

function WhatRuns({ settings, needs }: { settings: Settings; needs?: string }): ReactNode {
  // A proof on one thread has a build of its own.
  const { only, threads } = settings;
  const alone = threads.includes(1) ? only : isDefaultRun(settings) ? [TUNED_PROOF] : [];
  const download = sum([...alone, ...(threads.some((count) => count > 1) ? only : [])], downloadOf);
  const what = isDefaultRun(settings) ? (
    <>
      Your browser proves with halo2 that a secret leaf is in a <Term id="merkle">Merkle tree</Term>{" "}
      of 2<sup>36</sup> leaves, with the stock prover and with ours. It verifies each proof, and
      times the field and the MSMs underneath. That takes about 15 seconds on two cores.
    </>
  ) : needs ? (
    <>
      This run times <code>{needs}</code>, which your formula needs, with the rest of a prover's
      usual arithmetic.
    </>
  ) : (
    `This run has the ${plural(settings.only.length, "workload")} that ${settings.only.length === 1 ? "is" : "are"} chosen below.`
  );
  return (
    <p className="quiet">
      {what} {download > 0 && `Run downloads up to about ${bytesText(download)} for the proofs. `}
      Nothing leaves your browser unless you send it.
    </p>
  );
}

export function Runner({ isThreaded, restored }: Props): ReactNode {
  const { settings, refusedThreads, needs, elsewhere, choose } = useSettings(isThreaded);
  const { state, start: startPlan, cancel } = useRun("run", isThreaded, restored);
  const [isUnfolded] = useState(
    () => IS_EXPLORING || !(needs || isDefaultRun(settings) || restored.length > 0),
  );
  const [isCustom, setCustom] = useState(!isDefaultRun(settings));
  const button = useRef<HTMLButtonElement>(null);
  const isRunning = state.status === "running";
  const start = (asked: Settings) => {
    // The progress is beside this button, wherever the run was started.
    button.current?.focus();
    setCustom(!isDefaultRun(asked));
    return startPlan(() => ({ groups: plan(asked), samples: asked.samples }));
  };

  return (
    <div className="beside-phone">
      <div>
        <WhatRuns settings={settings} needs={needs?.isMeasurable ? needs.operation : undefined} />
        {needs?.isMeasurable === false && (
          <Notice>
            No benchmark here times <code>{needs.operation}</code> on that curve in a browser.
          </Notice>
        )}
        {!isThreaded && (
          <Notice>
            This page has no shared memory, so everything runs on one thread. Threads need HTTPS,
            and either service workers or a host that sends the isolation headers.
          </Notice>
        )}
        {refusedThreads && (
          <Notice>
            This link asks for {refusedThreads} threads, but the device reports {defaultThreads()},
            so the run uses no more. A run on more is never ranked.{" "}
            <button
              type="button"
              className="small"
              disabled={isRunning}
              onClick={() => choose({ oversubscribe: true })}
            >
              Use {refusedThreads} anyway
            </button>
          </Notice>
        )}
        <Building isRunning={isRunning} />
        <RunStatus state={state}>
          <StartButton
            ref={button}
            label="Run"
            className="start"
            isRunning={isRunning}
            onStart={() => start(settings)}
            onCancel={cancel}
          />
        </RunStatus>
        <details open={isUnfolded}>
          <summary>Choose workloads</summary>
          <PlanForm {...{ settings, isThreaded, isRunning }} onChange={choose} />
          <Explorer isRunning={isRunning} onRun={(only) => start({ ...settings, only })} />
        </details>
        <Results state={state} isUnfolded={isCustom} />
        {!isRunning && (
          <EarlierRuns isNewestShown={!state.isUnsaved && state.outcomes.some(isRecorded)} />
        )}
      </div>
      <OnPhone url={elsewhere}>
        to run the same there. It then offers a link that brings its result back.
      </OnPhone>
    </div>
  );
}
