// The MiMC comparison on this device.
import type { ReactNode } from "react";
import { plural } from "../../core/base/format.ts";
import { starkText } from "../../runner/jobs/stark.ts";
import { type Outcome, threadsUsed } from "../../runner/outcome.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { bytesText } from "../../ui/run/describe.ts";
import { outcomesExport } from "./exported.ts";
import { medianText, Spread } from "./Timing.tsx";

const NOTE =
  "Each proves knowledge of a MiMC preimage, as in El-Hajj and Oude Roelink's comparison. A dash is something that the system does not have or does not report. Groth16's keys come from a public seed, so they are good for benchmarks only.";

const COLUMNS: Record<string, (outcome: Outcome) => ReactNode> = {
  Prover: (outcome) => outcome.case.workload.label,
  Rounds: (outcome) => outcome.case.size,
  "Warm proof": (outcome) => <b>{medianText(outcome, "prove")}</b>,
  "First proof": (outcome) => medianText(outcome, "cold"),
  Threads: threadsUsed,
  Verify: (outcome) => medianText(outcome, "verify"),
  "Set-up": (outcome) => medianText(outcome, "setup"),
  Proof: ({ facts }) => bytesText(facts.proofBytes),
  "Proving key": ({ facts }) => bytesText(facts.keyBytes),
  Memory: ({ facts }) => bytesText(facts.memoryBytes),
  "Security, conjectured / proven": ({ facts }) =>
    facts.provenBits === undefined
      ? "–"
      : `${facts.conjecturedBits} / ${plural(facts.provenBits, "bit")}`,
  "Warm proofs' 90% interval": (outcome) => <Spread outcome={outcome} phase="prove" />,
};

export function Mimc({ outcomes: proofs }: { outcomes: Outcome[] }): ReactNode {
  const stark = proofs.find((outcome) => outcome.case.stark)?.case.stark;
  const note = stark
    ? `${NOTE} The STARK is not zero-knowledge. Its parameters: ${starkText(stark)}.`
    : NOTE;
  return (
    <>
      <h2>MiMC proofs</h2>
      <DataTable
        label="MiMC proofs"
        exported={outcomesExport("MiMC proofs", proofs, note)}
        columns={Object.keys(COLUMNS).map((heading, i) => ({ heading, isNumeric: i > 0 }))}
        rows={proofs.map((outcome) => Object.values(COLUMNS).map((cell) => cell(outcome)))}
      />
      <p className="quiet">{note}</p>
    </>
  );
}
