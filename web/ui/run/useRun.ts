import { useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import { isRecorded, type Outcome } from "../../runner/outcome.ts";
import type { Progress } from "../../runner/run.ts";
import { reloadIfRedeployed } from "../deployment.ts";
import { loadValidator } from "../validator.ts";
import { isBuilding } from "./Building.tsx";
import { type Page, recall, remember } from "./journal.ts";
import { type Plan, runAndKeep } from "./keeping.ts";

export interface RunState {
  status: "idle" | "running" | "finished" | "cancelled";
  progress?: Progress;
  outcomes: Outcome[];
  error?: string;
  /** The step that a reload or a crash cut short. */
  interrupted?: string;
  isUnsaved?: boolean;
  /** Whether the results are those of the run before, since the last one gave none. */
  isEarlier?: boolean;
}

/** Makes the browser ask before a link or a reload ends the run. */
const askFirst = (event: BeforeUnloadEvent) => event.preventDefault();

export function useRun(
  page: Page,
  isThreaded: boolean,
  restored: Outcome[],
): {
  state: RunState;
  start(planned: () => Plan): Promise<void>;
  cancel(): void;
} {
  const [state, setState] = useState<RunState>(() => ({
    status: "idle",
    outcomes: restored,
    interrupted: recall(page, "step"),
  }));
  const controller = useRef<AbortController>(null);
  const update = (change: Partial<RunState>) => setState((now) => ({ ...now, ...change }));

  async function start(planned: () => Plan): Promise<void> {
    controller.current = new AbortController();
    const { signal } = controller.current;
    const earlier = state.outcomes.filter(isRecorded);
    let [outcomes, ending]: [Outcome[], Partial<RunState>] = [[], {}];
    try {
      const plan = planned();
      const waiting = plan.groups.flat().find(({ workload }) => isBuilding(workload));
      if (waiting) throw new Error(`${waiting.workload.id} is still building.`);
      setState({ status: "running", outcomes });
      // A new deployment has other files. A reload would lose a visitor's own.
      if (!plan.groups.flat().some(({ own }) => own)) await reloadIfRedeployed();
      await loadValidator();
      addEventListener("beforeunload", askFirst);
      outcomes = await runAndKeep(plan, { page, isThreaded, signal, onChange: update });
      ending = { status: signal.aborted ? "cancelled" : "finished" };
    } catch (error) {
      ending = { status: "idle", error: messageOf(error) };
    }
    removeEventListener("beforeunload", askFirst);
    const isEarlier = page === "run" && earlier.length > 0 && !outcomes.some(isRecorded);
    const restored = { outcomes: [...outcomes, ...earlier], isUnsaved: state.isUnsaved };
    update({ ...ending, isEarlier, ...(isEarlier && restored) });
    remember(page, "step", undefined);
  }

  return { state, start, cancel: () => controller.current?.abort() };
}
