import { sum } from "d3-array";
import type { ReactNode } from "react";
import { formatBasis, formatTerm, formatTime, plural } from "../../core/base/format.ts";
import type { Estimate, Term } from "../../core/base/types.ts";
import { whereText } from "../../core/formula/labels.ts";
import { exportable } from "../../core/formula/method.ts";
import { isPriced } from "../../core/formula/notebook.ts";
import { estimateTable, FIXED_TIME, fixedTime, resultsTable } from "../../core/formula/reports.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Notes } from "../../ui/Notice.tsx";
import { screenColour } from "../../ui/palette.ts";
import { Exports } from "./Exports.tsx";
import { KINDS, OtherLines, subjectOf } from "./Lines.tsx";
import type { ViewProps } from "./view.ts";

const COLUMNS = [
  { heading: "Term" },
  { heading: "Time", isNumeric: true },
  { heading: "Share", isNumeric: true },
  { heading: "Basis" },
];
/** A long sum has thousands of terms. The exports have them all. */
const SHOWN_TERMS = 60;

function provenance({ operation, source, threads, library_version, date }: Term): string {
  const facts = [
    library_version && `version ${library_version}`,
    threads && plural(threads, "thread"),
    date,
  ];
  return `${operation}: ${[source, ...facts].filter(Boolean).join("; ")}`;
}

interface Part {
  name: string;
  label: ReactNode;
  ns: number;
  basis: ReactNode;
}

const partOf = (term: Term, where?: string): Part => ({
  name: formatTerm(term),
  label: (
    <>
      <code>{formatTerm(term)}</code>{" "}
      <span className="quiet">
        {[term.step, where && `on ${where}`].filter(Boolean).join(", ")}
      </span>
    </>
  ),
  ns: term.ns,
  basis: <span className={term.basis}>{formatBasis(term)}</span>,
});

export function Breakdown(props: ViewProps & { estimate: Estimate }): ReactNode {
  const { estimator, query, lines, estimate, update } = props;
  const results = resultsTable({ ...estimate, results: lines.filter(isPriced) });
  const { terms } = estimate;
  const fixed = fixedTime(estimate);
  const whole = sum(terms, ({ ns }) => Math.abs(ns)) + Math.abs(fixed ?? 0);
  const shown = terms
    .slice(0, SHOWN_TERMS)
    .map((term) =>
      partOf(term, term.on && whereText(estimator.index, estimate.configuration, [term.on])),
    );
  if (fixed) shown.push({ name: FIXED_TIME, label: FIXED_TIME, ns: fixed, basis: "given" });
  const share = ({ ns }: Part) => (whole > 0 ? (100 * Math.abs(ns)) / whole : 0);
  const rows = shown.map((part, i) => [
    <span key="term" className="term">
      <span className="swatch" style={{ background: screenColour(i) }} />
      {part.label}
    </span>,
    formatTime(part.ns),
    `${share(part).toFixed(share(part) < 10 ? 1 : 0)}%`,
    part.basis,
  ]);
  return (
    <>
      {terms.length === 0 && (
        <OtherLines {...props}>
          There is nothing to break down: {subjectOf(props)}{" "}
          {estimate.amount.unit === "time"
            ? "calls no operation"
            : `is ${KINDS[estimate.amount.unit]}, not a time`}
          .
        </OtherLines>
      )}
      {terms.length > 0 && (
        <>
          <div
            className="bar"
            role="img"
            aria-label="Each term's share of the time, as in the table below"
          >
            {shown.map((part, i) => (
              <span
                key={i}
                title={part.name}
                style={{ width: `${share(part)}%`, background: screenColour(i) }}
              />
            ))}
          </div>
          <DataTable label="Terms" columns={COLUMNS} rows={rows} />
          {terms.length > SHOWN_TERMS && (
            <p className="quiet">
              And {plural(terms.length - SHOWN_TERMS, "more term")}, which the exports have.
            </p>
          )}
          <details>
            <summary>Where these figures come from</summary>
            <Notes notes={terms.map(provenance)} />
          </details>
        </>
      )}
      {results.rows.length > 1 && <DataTable label="Named results" {...results} />}
      <Exports
        update={update}
        answer={exportable(
          estimator.index,
          query,
          estimateTable(estimator.index, query, estimate),
          estimate,
        )}
      />
    </>
  );
}
