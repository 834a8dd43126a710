// Sums the merged submissions up by model. No other file of the site grows with them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { group, min } from "d3-array";
import type { BenchRecord } from "../../web/core/base/types.ts";
import { predictions } from "../../web/core/cost/prediction.ts";
import { buildDataset } from "../../web/core/dataset/dataset.ts";
import { workloadKey } from "../../web/core/dataset/devices.ts";
import { phaseOf, type Run, runsIn } from "../../web/core/dataset/runs.ts";
import { Estimator, inMemory, isRefused } from "../../web/core/formula/estimator.ts";
import { fingerprint, type SubmissionIndex } from "../../web/core/records/submission.ts";
import { EXPECTED_FILE, type Expected } from "../../web/core/submissions/expected.ts";
import { TALLY_FILE, Tally } from "../../web/core/submissions/tally.ts";
import { loadEstimator } from "../../web/node/host.ts";

/** The operations that the recipe counts for the first of these runs that it can price, and that recipe's version. */
async function countedFor(
  estimator: Estimator,
  runs: Run[],
): Promise<Pick<Expected, "terms" | "version">> {
  const { formula, configuration, version } = (await predictions(estimator, runs))[0]?.cost ?? {};
  const answer = formula && (await estimator.estimate({ formula, ...configuration }));
  if (!answer || isRefused(answer)) return {};
  const terms = answer.terms.map(({ operation, size = 1, count }) => ({ operation, size, count }));
  return { terms, version };
}

/** For each proof that we have measured in a browser. */
export async function expectedOf(records: BenchRecord[]): Promise<Expected[]> {
  loadEstimator();
  const ours = records.filter(
    ({ runtime, source }) => runtime.kind === "browser" && source.kind === "measured",
  );
  const [estimator, all] = [new Estimator(inMemory(buildDataset(ours))), runsIn(ours).reverse()];
  const expected: Expected[] = [];
  for (const [workload, runs] of group(all, workloadKey)) {
    const [latest] = runs as [Run];
    const fastest = min(runs, (run) => phaseOf(run, "prove")?.time);
    const counted = await countedFor(estimator, runs);
    const { prover, statement } = latest;
    if (fastest) expected.push({ workload, prover, statement, fastest, ...counted });
  }
  estimator.close();
  return expected;
}

/** Adds them to a site whose dataset is written. `records` are that dataset's. */
export async function writeSubmissions(
  site: string,
  records: BenchRecord[],
  submissions: Iterable<BenchRecord>,
): Promise<void> {
  const write = (path: string, value: unknown) => {
    mkdirSync(dirname(join(site, path)), { recursive: true });
    writeFileSync(join(site, path), JSON.stringify(value));
  };
  const expected = await expectedOf(records);
  const tally = new Tally(expected);
  for (const record of submissions) tally.add(record, fingerprint(record));
  write(`data/${EXPECTED_FILE}`, expected);
  write(`data/${TALLY_FILE}`, tally);
  rmSync(join(site, "submissions"), { recursive: true, force: true });
  write("submissions/index.json", { collecting: false, files: [] } satisfies SubmissionIndex);
  for (const [path, make] of tally.files(false)) write(`submissions/${path}`, make());
}
