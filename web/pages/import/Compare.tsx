// Two of the visitor's records side by side, as `zkgauge diff` has them.
import { type ReactNode, useState } from "react";
import type { BenchRecord } from "../../core/base/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import type { Report } from "../../core/diff/report.ts";
import { reportOf, toMarkdown } from "../../core/diff/report.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { type Choice, Select, TextField } from "../../ui/fields.tsx";
import { Notes, Problem } from "../../ui/Notice.tsx";
import { download, loaded } from "../../ui/site.ts";
import type { Stored } from "../../ui/store.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { recordTitle } from "./titles.ts";

async function compared(old: BenchRecord, now: BenchRecord, formula: string): Promise<Report> {
  const [{ loadEstimator }, { diff }, { sideOfRecords }] = await loaded(
    Promise.all([
      import("../../ui/estimator.ts"),
      import("../../core/diff/diff.ts"),
      import("../../core/diff/measured.ts"),
    ]),
    "The comparison",
  );
  await loadEstimator();
  const formulas = formula.trim() ? [formula] : undefined;
  return reportOf(
    await diff(sideOfRecords([old], "The old"), sideOfRecords([now], "The new"), { formulas }),
  );
}

/** `stored` are oldest first, and at least two. */
export function Compare({ stored }: { stored: Stored[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [keys, setKeys] = useState<{ old?: string; now?: string }>({});
  const [formula, setFormula] = useState("");
  const at = (key: string | undefined, usual: number) =>
    (stored.find((one) => one.key === key) ?? stored.at(usual)) as Stored;
  const [old, now] = [at(keys.old, -2), at(keys.now, -1)];
  const { value: report, error } = useAsync(
    async () => (isOpen ? compared(old.record, now.record, formula) : undefined),
    [isOpen, old.key, now.key, formula],
  );
  const titleOf = (one: Stored) => `${machineOf(one.record).label}: ${recordTitle(one)}`;
  const choices = stored.map((one): Choice => [one.key, titleOf(one)]);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Compare two runs, such as before and after a change</summary>
      <div className="row">
        <Select
          label="Old"
          value={old.key}
          choices={choices}
          onChange={(key) => setKeys({ ...keys, old: key })}
        />
        <Select
          label="New"
          value={now.key}
          choices={choices}
          onChange={(key) => setKeys({ ...keys, now: key })}
        />
        <TextField
          label="Formula to price on both"
          className="wide"
          placeholder="groth16_prove(2^20)"
          value={formula}
          onChange={setFormula}
        />
      </div>
      {error && <Problem>{error}</Problem>}
      {report && (
        <>
          <p className="lead">{report.headline}</p>
          {report.tables.map((table) => (
            <DataTable
              key={table.label}
              {...table}
              exported={() => ({
                caption: `${table.label}: ${titleOf(now)}, against ${titleOf(old)}`,
                headline: report.headline,
                sources: [old, now].map(({ record }) => record.source.title),
                notes: report.notes,
              })}
            />
          ))}
          <Notes notes={report.notes} />
          <button
            type="button"
            className="small"
            onClick={() => download("zkgauge-diff.md", toMarkdown(report))}
          >
            Download as Markdown
          </button>
        </>
      )}
    </details>
  );
}
