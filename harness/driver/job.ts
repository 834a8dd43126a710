import type { Reference } from "../../web/core/sampling/reference.ts";
import type { Limits } from "./child.ts";
import type { Store } from "./store.ts";

/** What the user chose. An empty list chooses all. */
export interface Selection {
  curves: string[];
  operations: string[];
  circuits: string[];
  threads: number[];
  /** Elements, or constraints. */
  maxSize: number;
  isQuick: boolean;
}

/** What a job runs with. */
export interface Workplace {
  store: Store;
  /** It is empty. */
  folder: string;
  limits: Limits;
  /** On the job's threads and cores. */
  reference: Reference;
}

/** The unit of work that is saved, resumed and marked as failed. */
export interface Job {
  label: string;
  threads: number;
  /** Roughly in proportion to its time, for the progress report. */
  weight: number;
  /** Jobs of a later round wait for all those of an earlier one. */
  round?: number;
  isDone(store: Store): boolean;
  /** Saves the result, or the failure, whose reason it then returns. */
  run(workplace: Workplace): Promise<string | undefined>;
}

export const isChosen = (chosen: string[], id: string): boolean =>
  chosen.length === 0 || chosen.includes(id);
