// Aleph Zero's steps on this device, beside the published times.
import type { ReactNode } from "react";
import publication from "../../../data/papers/aleph-zero-subsecond-proving.json" with {
  type: "json",
};
import { formatTime, plural } from "../../core/base/format.ts";
import type { Table } from "../../core/base/table.ts";
import type { Paper } from "../../core/base/types.ts";
import { paperRows } from "../../core/catalog/papers.ts";
import type { Outcome } from "../../runner/outcome.ts";
import { measurement } from "../../runner/record.ts";
import { STEPS } from "../../runner/workloads/halo2/workloads.ts";
import { TUNED_STEPS } from "../../runner/workloads/tuned/workloads.ts";
import { Downloads } from "../../ui/Downloads.tsx";
import { outcomesExport } from "./exported.ts";

const NOTE = `Published in “${publication.citation.title}”, on a Core i7-1365U, for circuits of their own. Ours take one row for each round. With that layout the best arity for Poseidon is 6, not their 8, and α = 7 does not halve the table as it did theirs.`;
const HEADINGS = ["Step", "This device", "Published"];
const PUBLISHED = paperRows([publication as Paper], publication.id, "steps");

function Bar({ ns, longest }: { ns: number; longest: number }): ReactNode {
  return (
    <td>
      {formatTime(ns)}
      <span className="length" style={{ width: `${(100 * ns) / longest}%` }} />
    </td>
  );
}

/** Nothing, unless the run has every published step: the baseline on one thread, then each circuit on the most. */
export function Steps({ proofs }: { proofs: Outcome[] }): ReactNode {
  const most = Math.max(...proofs.map(({ threads }) => threads));
  const wanted = [
    { ...STEPS[0], threads: 1 },
    ...[...STEPS, ...TUNED_STEPS].map((step) => ({ ...step, threads: most })),
  ];
  const rows = wanted.flatMap(({ id, label, threads }, index) => {
    const found = proofs.find((one) => one.case.workload.id === id && one.threads === threads);
    const ours = found && measurement(found, "prove")?.time;
    const { step = label?.toLowerCase(), prove } = PUBLISHED[index] ?? {};
    const theirs = prove ? Number(prove) * 1e6 : undefined;
    return ours ? [{ step: String(step), label, threads, ours, theirs }] : [];
  });
  if (rows.filter(({ theirs }) => theirs).length < PUBLISHED.length) return null;
  const longest = Math.max(...rows.flatMap(({ ours, theirs }) => [ours, theirs ?? 0]));
  const tableOf = (): Table => {
    const own = outcomesExport("Proving time at each of Aleph Zero's steps", proofs, NOTE)();
    return {
      ...own,
      columns: HEADINGS.map((heading, i) => ({ heading, isNumeric: i > 0 })),
      rows: rows.map(({ step, ours, theirs }) => [
        step,
        formatTime(ours),
        theirs ? formatTime(theirs) : "our own step",
      ]),
      data: rows.map(({ step, threads, ours, theirs }) => ({
        step,
        threads,
        this_device_ns: ours,
        published_ns: theirs,
      })),
      sources: [...(own.sources ?? []), "Aleph Zero"],
    };
  };
  return (
    <>
      <h2>Aleph Zero's steps</h2>
      <table className="steps" aria-label="Steps">
        <thead>
          <tr>
            {HEADINGS.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ step, label, threads, ours, theirs }) => (
            <tr key={step}>
              <th scope="row" title={`${label}, ${plural(threads, "thread")}`}>
                {step}
              </th>
              <Bar ns={ours} longest={longest} />
              {theirs ? (
                <Bar ns={theirs} longest={longest} />
              ) : (
                <td className="quiet">our own step</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <Downloads table={tableOf} />
      <p className="quiet">{NOTE}</p>
    </>
  );
}
