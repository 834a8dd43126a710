import type { ReactNode } from "react";
import { formatValue } from "../../core/base/format.ts";
import type { Agreement, MethodReport } from "../../core/views/method.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Notes } from "../../ui/Notice.tsx";

const CHANGED =
  "“Changed” counts the files, series or runs that a row altered; a row without it is handled while reading.";
const CORRECTION_COLUMNS = [
  { heading: "Where" },
  { heading: "Fault" },
  { heading: "What we do" },
  { heading: "Changed", isNumeric: true },
];
const AGREEMENT_COLUMNS = [
  { heading: "Figure" },
  { heading: "In the paper", isNumeric: true },
  { heading: "In its data" },
  { heading: "Within 3%" },
];

function agreementRow({ claim, unit, published, imported, agrees }: Agreement): ReactNode[] {
  const values = imported.map(
    ({ label, value }) => `${formatValue(value, unit)}${label && ` (${label})`}`,
  );
  const verdict = (
    <span className={agrees ? "measured" : "extrapolated"}>{agrees ? "agrees" : "differs"}</span>
  );
  return [
    claim,
    formatValue(published, unit),
    values.join(", ") || "not imported",
    values.length > 0 && verdict,
  ];
}

export function Corrections({ report }: { report: MethodReport }): ReactNode {
  const { corrections, doubts, skipped, agreements, upstream } = report;
  return (
    <>
      <h2>Corrections to the upstream data</h2>
      <p>
        Arithmetic comes from the raw logs behind zkalc, and from its JSON where there is no log.{" "}
        {CHANGED}
      </p>
      <div className="prose">
        <DataTable
          label="Corrections"
          exported={() => ({
            caption: "zkgauge's corrections to the upstream data",
            notes: [CHANGED],
          })}
          columns={CORRECTION_COLUMNS}
          rows={corrections.map(({ where, fault, action, changed }) => [
            where,
            fault,
            action,
            upstream ? changed : undefined,
          ])}
        />
      </div>
      <p>
        Plausibility checks then run on every record: for a pairing cheaper than a scalar
        multiplication, memory above the machine's, a thousandfold step between sizes, and the like.{" "}
        {doubts.length === 0 ? "They doubt nothing that is left." : "They still doubt these:"}
      </p>
      <Notes notes={doubts} />
      {skipped.length > 0 && (
        <details>
          <summary>Upstream lines and labels that could not be used</summary>
          <Notes notes={skipped} />
        </details>
      )}
      <h2>The zk-Bench paper against its data</h2>
      <p>Where the text and the data differ, both are kept. Estimates use the data.</p>
      <div className="wide-first">
        <DataTable
          label="The paper against its data"
          columns={AGREEMENT_COLUMNS}
          rows={agreements.map(agreementRow)}
          exported={() => ({
            caption: "The zk-Bench paper's figures against its published data",
            sources: ["The zk-Bench paper", "zkalc-zkharness-data"],
          })}
        />
      </div>
    </>
  );
}
