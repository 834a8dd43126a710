// What the pages read of the submissions. It is never one of them, only their sums by model.
import type { BenchRecord } from "../core/base/types.ts";
import { MODEL_PREFIX, type ModelList, PATHS } from "../core/submissions/paths.ts";
import { fetchJson } from "./site.ts";

export const fetchSummed = <T>(path: string): Promise<T> =>
  fetchJson(`submissions/${path}`, { cache: "no-cache" });

export const fetchModels = (): Promise<ModelList> => fetchSummed(PATHS.models);

const MODEL_ID = new RegExp(`\\b${MODEL_PREFIX}\\w+@[a-z]+`, "g");

export const modelsIn = (text: string): string[] => [...new Set(text.match(MODEL_ID))];

/** The records of these models. One that the site lacks is left out, so that its id is refused as any unknown one is. */
export async function fetchModelRecords(ids: string[]): Promise<BenchRecord[]> {
  const found = ids.map((id) => fetchSummed<BenchRecord>(PATHS.model(id)).catch(() => []));
  return (await Promise.all(found)).flat();
}
