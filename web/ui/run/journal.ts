// The last run, kept for this tab, so that a reload or a crash loses only the step that it hit.
import type { Outcome } from "../../runner/outcome.ts";

interface Journal {
  outcomes: Outcome[];
  /** Present while a run is under way. */
  step: string;
}

/** The pages that measure. Each keeps its own. */
export type Page = "run" | "circuit";

/** Raise the number when an outcome or a workload changes its fields: open tabs then start afresh. */
const keyOf = (page: Page, name: keyof Journal): string => `zkgauge ${page} 3 ${name}`;

export function recall<K extends keyof Journal>(page: Page, name: K): Journal[K] | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(page, name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember<K extends keyof Journal>(
  page: Page,
  name: K,
  value: Journal[K] | undefined,
): void {
  try {
    sessionStorage.removeItem(keyOf(page, name));
    if (value !== undefined) sessionStorage.setItem(keyOf(page, name), JSON.stringify(value));
  } catch {
    // Storage is forbidden or full. The run does not depend on it.
  }
}
