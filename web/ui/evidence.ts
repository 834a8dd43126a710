import type { BenchRecord } from "../core/base/types.ts";
import type { Evidence } from "../core/cost/setting.ts";
import { runsWithOwn } from "../core/dataset/runs.ts";
import { openEstimator } from "./dataset.ts";
import { fetchProverRecords } from "./prover-records.ts";

/** All that costs are made from: the site's data and the visitor's own. */
export async function openEvidence(added: BenchRecord[] = []): Promise<Evidence> {
  const [estimator, [shipped, stored]] = await Promise.all([
    openEstimator(added),
    fetchProverRecords(),
  ]);
  return { estimator, runs: runsWithOwn(shipped, [...stored, ...added]) };
}
