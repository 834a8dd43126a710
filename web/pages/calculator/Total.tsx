import type { ReactNode } from "react";
import { formatAmount, formatEstimateBasis, formatInterval } from "../../core/base/format.ts";
import type { DatasetIndex, Estimate, Refusal } from "../../core/base/types.ts";
import { describe, resultsTable } from "../../core/formula/reports.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Notes, Problem } from "../../ui/Notice.tsx";
import { Term } from "../../ui/Term.tsx";

interface Props {
  index: DatasetIndex;
  formula: string;
  estimate?: Estimate;
  refusal?: Refusal;
  /** Whether the view below has the named results, so that they need no table here. */
  isBrief: boolean;
  onFix(formula: string): void;
}

/** Messages quote the formula between backticks. */
function withCode(message: string): ReactNode[] {
  return message.split("`").map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));
}

function measuredWhen({ terms }: Estimate): string {
  const vintages = terms.map((term) =>
    [term.library_version, term.date?.slice(0, 4)].filter(Boolean).join(", "),
  );
  const known = [...new Set(vintages)].filter(Boolean);
  return known.length > 0 ? ` (${known.join("; ")})` : "";
}

export function Total({ index, formula, estimate, refusal, isBrief, onFix }: Props): ReactNode {
  const { span, suggestion } = refusal ?? {};
  const results = estimate && !isBrief && resultsTable(estimate);
  const last = estimate?.results.at(-1)?.name ?? "";
  return (
    <section className="total" aria-label="Result">
      {/* It stays in place when empty, so that a screen reader announces the next total. */}
      <output>{estimate && formatAmount(estimate.amount)}</output>
      {refusal && (
        <Problem>
          {withCode(refusal.message)}{" "}
          {span && suggestion && (
            <button
              type="button"
              className="small"
              onClick={() =>
                onFix(formula.slice(0, span.start) + suggestion + formula.slice(span.end))
              }
            >
              Use {suggestion}
            </button>
          )}
        </Problem>
      )}
      {estimate && (
        <>
          <p>
            {/^\w+$/.test(last) && estimate.results.length > 1 && (
              <>
                <code>{last}</code>:{" "}
              </>
            )}
            {estimate.amount.low === estimate.amount.high ? (
              estimate.basis === "at_least" ? (
                "a lower bound"
              ) : (
                "counted, not timed"
              )
            ) : (
              <>
                an estimate,{" "}
                <span className={estimate.basis}>{formatEstimateBasis(estimate.basis)}</span>.{" "}
                <Term id="interval">90% interval</Term>: {formatInterval(estimate.amount)}
              </>
            )}
            <br />
            <span className="quiet">
              {describe(index, estimate.configuration)}
              {measuredWhen(estimate)}
            </span>
          </p>
          {results && results.rows.length > 1 && <DataTable label="Named results" {...results} />}
          <Notes notes={estimate.warnings} />
        </>
      )}
    </section>
  );
}
