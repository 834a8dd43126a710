// What the browser does for the library: it fetches the WASM module and the dataset.
import type { BenchRecord, Configuration, DatasetIndex } from "../core/base/types.ts";
import { Estimator } from "../core/formula/estimator.ts";
import { reloadIfRedeployed } from "./deployment.ts";
import { loadEstimator } from "./estimator.ts";
import { fetchJson } from "./site.ts";
import { storedRecords } from "./store.ts";

export const fetchIndex = (): Promise<DatasetIndex> =>
  fetchJson("data/index.json", { cache: "no-cache" });

/** `added` are records that are neither the site's nor stored, such as a submitted model's. */
export async function openEstimator(
  added: BenchRecord[] | Promise<BenchRecord[]> = [],
  withStored = true,
): Promise<Estimator> {
  // Where storage is forbidden there is nothing stored, and the site's own data still works.
  const [index, stored] = await Promise.all([
    fetchIndex(),
    withStored ? storedRecords().catch(() => []) : [],
    loadEstimator(),
  ]);
  const read = (part: string) =>
    fetchJson<Configuration[]>(`data/${index.files[part]}`).catch(async (error) => {
      await reloadIfRedeployed(async () => (await fetchIndex()).files[part] !== index.files[part]);
      throw error;
    });
  return new Estimator({ index, read }, [...stored.map(({ record }) => record), ...(await added)]);
}
