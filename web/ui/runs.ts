import type { Paper } from "../core/base/types.ts";
import { withCountedFigures } from "../core/cost/counted.ts";
import type { Run } from "../core/dataset/runs.ts";
import type { Estimator } from "../core/formula/estimator.ts";
import { runsOf } from "../core/views/provers.ts";
import { openEstimator } from "./dataset.ts";
import { fetchProverRecords } from "./prover-records.ts";
import { fetchJson } from "./site.ts";

/** The site's prover runs and the visitor's own, with the estimator that counted their sizes. */
export async function fetchRuns(): Promise<{ estimator: Estimator; runs: Run[]; papers: Paper[] }> {
  const [estimator, records, papers] = await Promise.all([
    openEstimator(),
    fetchProverRecords(),
    fetchJson<Paper[]>("data/papers.json"),
  ]);
  const runs = await withCountedFigures(estimator, runsOf(records.flat()));
  return { estimator, papers, runs };
}
