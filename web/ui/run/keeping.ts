// Runs a plan, and keeps each result as it comes: in the tab's journal, and among the visitor's records.
import { browserRuntime, thisDevice } from "../../runner/device.ts";
import type { Case } from "../../runner/jobs/job.ts";
import { isRecorded, type Outcome } from "../../runner/outcome.ts";
import { toRecord } from "../../runner/record.ts";
import { type Progress, run } from "../../runner/run.ts";
import { deleteRecord, keepRecord } from "../store.ts";
import { stepText } from "./describe.ts";
import { type Page, remember } from "./journal.ts";

export interface Plan {
  groups: Case[][];
  samples: number;
}

export interface Keeping {
  page: Page;
  isThreaded: boolean;
  signal: AbortSignal;
  onChange(change: { progress?: Progress; outcomes?: Outcome[]; isUnsaved?: boolean }): void;
}

/** Drawing takes a core from the run, so the progress of quick steps is shown only this often. */
const REDRAW_MS = 1000;
const LONGEST_DRAW_MS = 100;

/** Resolves once the page has drawn what has changed. A hidden tab draws nothing. */
const drawn = () =>
  new Promise((resolve) => {
    // React renders in a task of its own, and the browser draws after the frame's callbacks.
    setTimeout(() => requestAnimationFrame(() => setTimeout(resolve)));
    setTimeout(resolve, LONGEST_DRAW_MS);
  });

/** Stores a run as it grows, each record in place of the one before. Resolves to its success. */
function recordKeeper(): (outcomes: Outcome[]) => Promise<boolean> {
  let previous: string | undefined;
  return async (outcomes) => {
    try {
      const key = await keepRecord(toRecord(outcomes, thisDevice(), browserRuntime()));
      if (previous !== undefined && previous !== key) await deleteRecord(previous);
      previous = key;
      return true;
    } catch {
      return false;
    }
  };
}

/** Resolves to all that the run measured or failed at. */
export async function runAndKeep(
  { groups, samples }: Plan,
  { page, isThreaded, signal, onChange }: Keeping,
): Promise<Outcome[]> {
  const keep = recordKeeper();
  let latest: Outcome[] = [];
  let shown: Progress | undefined;
  let shownAt = Number.NEGATIVE_INFINITY;
  await run(groups, {
    samples,
    isThreaded,
    signal,
    async onProgress(progress) {
      remember(page, "step", stepText(progress));
      const isNews = document.hidden || progress.firstProof !== shown?.firstProof;
      const isQuick = progress.case.typicalMs < REDRAW_MS / 2;
      if (isQuick && !isNews && performance.now() - shownAt < REDRAW_MS) return;
      onChange({ progress });
      await drawn();
      [shown, shownAt] = [progress, performance.now()];
    },
    async onOutcomes(outcomes) {
      latest = outcomes;
      const hasResults = outcomes.some(isRecorded);
      if (hasResults) remember(page, "outcomes", outcomes);
      onChange({ outcomes });
      if (hasResults) onChange({ isUnsaved: !(await keep(outcomes)) });
    },
  });
  return latest;
}
