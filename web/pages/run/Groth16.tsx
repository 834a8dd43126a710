// Two provers on the same keys and witnesses.
import type { ReactNode } from "react";
import { valueText } from "../../core/chart/text.ts";
import type { Outcome } from "../../runner/outcome.ts";
import { measurement, type Timed } from "../../runner/record.ts";
import { BY_SNARKJS } from "../../runner/workloads/groth16/workloads.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { bytesText } from "../../ui/run/describe.ts";
import { outcomesExport } from "./exported.ts";
import { medianText, Spread } from "./Timing.tsx";

function gainText(outcome: Outcome, all: Outcome[], phase: Timed): string {
  const snarkjs = all.find(
    ({ case: { workload, size }, threads }) =>
      workload.engine === BY_SNARKJS.engine &&
      size === outcome.case.size &&
      threads === outcome.threads,
  );
  const [own, theirs] = [outcome, snarkjs].map((one) => one && measurement(one, phase)?.time);
  return own && theirs && snarkjs !== outcome ? valueText(theirs / own, "ratio") : "–";
}

const NOTE =
  "Both provers read the same .zkey and witness for every proof, and snarkjs verifies them all. A first proof runs from a fresh worker, without the download. zkgauge/groth16 is zkgauge's own, and is neither audited nor constant-time. The keys come from a public seed, so they are good for benchmarks only.";

const COLUMNS: Record<string, (outcome: Outcome, all: Outcome[]) => ReactNode> = {
  Prover: ({ case: { workload, subject } }) => `${workload.label}, ${subject}`,
  "First proof": (outcome) => <b>{medianText(outcome, "cold")}</b>,
  "Warm proof": (outcome) => <b>{medianText(outcome, "prove")}</b>,
  "Faster than snarkjs, first / warm": (outcome, all) =>
    `${gainText(outcome, all, "cold")} / ${gainText(outcome, all, "prove")}`,
  Threads: ({ threads }) => threads,
  Constraints: ({ facts }) => facts.rows,
  "Proving key": ({ facts }) => bytesText(facts.keyBytes),
  Memory: ({ facts }) => bytesText(facts.memoryBytes),
  "Warm proofs' 90% interval": (outcome) => <Spread outcome={outcome} phase="prove" />,
};

export function Groth16({ outcomes: proofs }: { outcomes: Outcome[] }): ReactNode {
  return (
    <>
      <h2>Groth16 proofs</h2>
      <DataTable
        label="Groth16 proofs"
        exported={outcomesExport("Groth16 proofs", proofs, NOTE)}
        columns={Object.keys(COLUMNS).map((heading, i) => ({ heading, isNumeric: i > 0 }))}
        rows={proofs.map((outcome) => Object.values(COLUMNS).map((cell) => cell(outcome, proofs)))}
      />
      <p className="quiet">{NOTE}</p>
    </>
  );
}
