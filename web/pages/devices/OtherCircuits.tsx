// Published times of circuits that are not ours, which therefore are not ranked with our runs.
import type { ReactNode } from "react";
import publication from "../../../data/papers/aleph-zero-subsecond-proving.json" with {
  type: "json",
};
import { formatTime } from "../../core/base/format.ts";
import type { Paper } from "../../core/base/types.ts";
import { paperRows } from "../../core/catalog/papers.ts";
import { DataTable } from "../../ui/DataTable.tsx";

const COLUMNS = [
  { heading: "Device" },
  { heading: "Processor" },
  { heading: "Proof", isNumeric: true },
];

export function OtherCircuits(): ReactNode {
  const rows = paperRows([publication as Paper], publication.id, "devices");
  return (
    <details>
      <summary>Published times for other people's circuits</summary>
      <p className="quiet">
        From “{publication.citation.title}”. Aleph Zero's circuit has the hash and the tree of ours
        with Poseidon2, arity 7 and α = 7, but another layout. So these are not in the ranking.
      </p>
      <DataTable
        label="Other people's circuits"
        columns={COLUMNS}
        rows={rows.map(({ device, cpu, prove }) => [
          String(device),
          String(cpu),
          formatTime(Number(prove) * 1e6),
        ])}
      />
    </details>
  );
}
