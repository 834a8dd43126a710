// What was read from a log, and the controls that change how it is read.
import { type ReactNode, useState } from "react";
import { formatCount, formatTime, plural } from "../../core/base/format.ts";
import type { Details } from "../../core/logs/record.ts";
import type { Rule } from "../../core/logs/rules.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Notes, Notice, Problem } from "../../ui/Notice.tsx";
import { download } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { DetailsForm } from "./DetailsForm.tsx";
import { RuleForm } from "./RuleForm.tsx";
import { withReader } from "./reader.ts";
import type { Imported, Mapping } from "./worker.ts";

const COLUMNS = [
  { heading: "Benchmark" },
  { heading: "Time", isNumeric: true },
  { heading: "Read as" },
];
const SIZES: Choice[] = [
  ["exponents", "Exponents: 16 is 2^16"],
  ["counts", "Counts: 16 is 16"],
];

export function LogForm({ onImport }: { onImport(imported: Imported): Promise<void> }): ReactNode {
  const [rules, setRules] = useState<Rule[]>([]);
  const [sizes, setSizes] = useState<Mapping["sizes"]>();
  const mapping = { rules, sizes };
  const [pattern, setPattern] = useState("");
  const [run, setRun] = useState("1");
  const [page, setPage] = useState(0);
  const { value: preview, error } = useAsync(
    () => withReader((reader) => reader.preview(mapping, run, page)),
    [rules, sizes, run, page],
  );
  if (!preview)
    return error === undefined ? <p className="quiet">Reading…</p> : <Problem>{error}</Problem>;

  const add = async (details: Details) =>
    onImport(await withReader((reader) => reader.record(mapping, { ...details, run })));
  const turn = (label: string, to: number, disabled: boolean) => (
    <button type="button" className="small" disabled={disabled} onClick={() => setPage(to)}>
      {label}
    </button>
  );
  const rows = preview.rows.map(({ name, ns, meaning, isLeftOut }) => [
    <code key="name">{name}</code>,
    formatTime(ns),
    <span key="meaning" className={isLeftOut ? "extrapolated" : undefined}>
      {meaning}{" "}
      {isLeftOut && (
        <button
          type="button"
          className="small"
          onClick={() => setPattern(name.replace(/(?<=[/=_ ])\d+(?=(?:-\d+)?$)/, "{n}"))}
        >
          Map
        </button>
      )}
    </span>,
  ]);

  return (
    <>
      <h2>
        {plural(preview.total, "benchmark")} from {preview.format}, {formatCount(preview.leftOut)}{" "}
        left out
      </h2>
      {(preview.doubtedSize || sizes) && (
        <div className="row">
          <Select
            label={`Sizes such as ${preview.doubtedSize ?? 16} could be exponents. They are`}
            value={sizes ?? ""}
            choices={SIZES}
            onChange={(kind) => setSizes(kind as Mapping["sizes"])}
          />
        </div>
      )}
      {preview.runs.length > 1 && (
        <div className="row">
          <Select
            label="The log has several runs, which are never pooled. Take"
            choices={preview.runs.map((label, i) => [String(i + 1), label])}
            value={run}
            onChange={setRun}
          />
        </div>
      )}
      {preview.unused.map((sentence) => (
        <Notice key={sentence}>{sentence}</Notice>
      ))}
      <div className="entries">
        <DataTable label="Benchmarks" columns={COLUMNS} rows={rows} />
      </div>
      <div className="row tight">
        {rows.length < preview.total && (
          <>
            <span className="quiet">
              These are {formatCount(preview.before + 1)} to{" "}
              {formatCount(preview.before + rows.length)}. Those that are left out come first.
            </span>
            {turn("Previous", preview.page - 1, preview.page === 0)}
            {turn("Next", preview.page + 1, preview.before + rows.length === preview.total)}
          </>
        )}
        <button
          type="button"
          className="small"
          onClick={async () =>
            download("benchmarks.csv", await withReader((reader) => reader.csv(mapping)))
          }
        >
          Download all as CSV
        </button>
      </div>
      <Notes notes={preview.skipped} />
      <RuleForm rules={rules} pattern={pattern} onPattern={setPattern} onChange={setRules} />
      <DetailsForm library={preview.library} needsCurve={preview.needsCurve} onAdd={add} />
    </>
  );
}
