import type { ReactNode } from "react";
import { formatSize, formatTime } from "../../core/base/format.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { securityText } from "../../core/views/traits.ts";
import type { Outcome } from "../../runner/outcome.ts";
import { toProverRun } from "../../runner/record.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { bytesText, downloadOf } from "../../ui/run/describe.ts";
import { predict } from "../../ui/run/modules.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { outcomesExport } from "./exported.ts";
import { Steps } from "./Steps.tsx";
import { medianText, Spread } from "./Timing.tsx";

interface Proof {
  outcome: Outcome;
  /** From the same run's arithmetic. */
  estimate?: number;
}

const factsOf = ({ outcome }: Proof) => outcome.facts;

const NOTE =
  "A warm time is a median, with witness generation and with keys already loaded. A first proof runs from a fresh worker, with compilation, keys and tables, and without the download. A download's size is gzipped. A curve's bits of security are estimated, and a STARK's conjectured. Columns are advice columns, and memory is the peak of WASM memory. A dash is something that does not apply or cannot be measured. The KZG parameters and Groth16 keys come from a public seed, so they are good for benchmarks only: anyone could forge a proof under them.";

const COLUMNS: Record<string, (proof: Proof) => ReactNode> = {
  Circuit: ({ outcome }) => outcome.case.workload.label,
  "Warm proof": ({ outcome }) => <b>{medianText(outcome, "prove")}</b>,
  "First proof": ({ outcome }) => <b>{medianText(outcome, "cold")}</b>,
  "Warm proofs' 90% interval": ({ outcome }) => <Spread outcome={outcome} phase="prove" />,
  Download: ({ outcome }) => bytesText(downloadOf(outcome.case.workload.id)),
  Memory: (proof) => bytesText(factsOf(proof).memoryBytes),
  Proof: (proof) => bytesText(factsOf(proof).proofBytes),
  Security: ({ outcome }) => securityText(toProverRun(outcome)),
  Leaves: ({ outcome }) => formatSize(outcome.case.size),
  Threads: ({ outcome }) => outcome.threads,
  Estimated: ({ estimate }) => (estimate ? formatTime(estimate) : "–"),
  Keys: ({ outcome }) => medianText(outcome, "setup"),
  Verify: ({ outcome }) => medianText(outcome, "verify"),
  Rows: ({ outcome: { facts } }) => (facts.k ? `${facts.rows} of 2^${facts.k}` : facts.rows),
  "Rows left": (proof) => factsOf(proof).rowsLeft ?? "–",
  Columns: (proof) => factsOf(proof).columns ?? "–",
  Degree: (proof) => factsOf(proof).degree ?? "–",
  "Proving key": (proof) => bytesText(factsOf(proof).keyBytes),
};

/** `record` is absent during a run, when the estimator would compete with it. */
export function Proofs({
  outcomes: proofs,
  record,
}: {
  outcomes: Outcome[];
  record?: BenchRecord;
}): ReactNode {
  const { value: predictions, error } = useAsync(async () => record && predict(record), [record]);
  const rows = proofs.map((outcome): Proof => {
    const prediction = predictions?.find(
      ({ run }) => run.origin === outcome.case.workload.id && run.threads === outcome.threads,
    );
    return { outcome, estimate: prediction?.amount.value };
  });
  const [estimated, other] = rows.filter(({ estimate }) => estimate);
  return (
    <>
      <Steps proofs={proofs} />
      <h2>Merkle proofs</h2>
      <DataTable
        label="Merkle proofs"
        exported={outcomesExport("Merkle proofs", proofs, NOTE)}
        columns={Object.keys(COLUMNS).map((heading, i) => ({ heading, isNumeric: i > 0 }))}
        rows={rows.map((proof) => Object.values(COLUMNS).map((cell) => cell(proof)))}
      />
      {estimated && !other && (
        <p>
          Estimated from this run's arithmetic: {formatTime(estimated.estimate as number)}, against
          the {medianText(estimated.outcome, "prove")} measured for{" "}
          {estimated.outcome.case.workload.label}.
        </p>
      )}
      {error && <Problem>The estimate could not be made: {error}</Problem>}
      <p className="quiet">
        {NOTE}
        {predictions?.length === 0 &&
          proofs.some((one) => one.case.workload.engine === "halo2") &&
          " Run halo2's field, MSM and FFT too, to see what the estimator predicts."}
      </p>
    </>
  );
}
