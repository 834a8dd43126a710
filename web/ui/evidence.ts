import type { BenchRecord } from "../core/base/types.ts";
import type { Evidence } from "../core/cost/setting.ts";
import { runsWithOwn } from "../core/dataset/runs.ts";
import { openEstimator } from "./dataset.ts";
import { fetchProverRecords } from "./prover-records.ts";

/** All that costs are made from: the site's data, the `added` records, and unless told otherwise the visitor's own. */
export async function openEvidence(
  added: BenchRecord[] = [],
  withStored = true,
): Promise<Evidence> {
  const [estimator, [shipped, stored]] = await Promise.all([
    openEstimator(added, withStored),
    fetchProverRecords(),
  ]);
  return { estimator, runs: runsWithOwn(shipped, [...(withStored ? stored : []), ...added]) };
}
