// The files that sum the submissions up. The build writes them, and a collector answers with its own.
import type { MachineClass } from "../base/types.ts";

/** A model's machine has an id that starts with this, and so cannot pass for one that was measured. */
export const MODEL_PREFIX = "model_";

/** Below the site's `submissions/`. */
export const PATHS = {
  devices: "devices.json",
  models: "models.json",
  /** A record with the model's medians. */
  model: (machine: string): string => `models/${machine}.json`,
  /** From 1. */
  newest: (page: number): string => `newest/${page}.json`,
};

export const ROWS_PER_PAGE = 50;
/** Anyone can name a new model, so the lists have only this many: those with the most devices. */
export const MOST_MODELS = 2000;

/** One model in one browser. */
export interface Model {
  /** Its machine's id. */
  id: string;
  /** The model alone, as a visitor would type it. */
  name: string;
  label: string;
  class?: MachineClass;
}

export interface ModelList {
  /** Whether this host takes submissions. */
  collecting: boolean;
  models: Model[];
}

export interface Arrival {
  label: string;
  /** When it was received, or for a record that does not say, when it was run. */
  at: string;
  /** Its first proof, or else one figure of its arithmetic. */
  figure: string;
  /** Why it does not count towards its model's figures. */
  held?: string;
}

export interface ArrivalPage {
  total: number;
  arrivals: Arrival[];
}
