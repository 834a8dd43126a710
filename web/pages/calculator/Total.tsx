import type { ReactNode } from "react";
import { formatAmount, formatEstimateBasis, formatInterval } from "../../core/base/format.ts";
import type { DatasetIndex, Estimate } from "../../core/base/types.ts";
import { describe } from "../../core/formula/labels.ts";
import type { Notebook } from "../../core/formula/notebook.ts";
import { THIS_DEVICE } from "../../core/records/identity.ts";
import { Notes, Problem } from "../../ui/Notice.tsx";
import { siteUrl } from "../../ui/site.ts";
import { Term } from "../../ui/Term.tsx";
import { shortened } from "./Lines.tsx";

interface Props {
  index: DatasetIndex;
  notebook?: Notebook;
  onFix(formula: string): void;
}

function measuredWhen({ terms }: Estimate): string {
  const vintages = terms.map((term) =>
    [term.library_version, term.date?.slice(0, 4)].filter(Boolean).join(", "),
  );
  const known = [...new Set(vintages)].filter(Boolean);
  return known.length > 0 ? ` (${known.join("; ")})` : "";
}

/** The run page can time an operation that the visitor's own device has no figure for. */
function measuringLink({ refusal, configuration, query }: Notebook): string | undefined {
  const isHere = configuration?.machine.startsWith(`${THIS_DEVICE.id}@`);
  if (!configuration || !isHere || refusal?.kind !== "missing_operation") return undefined;
  const asked = { needs: refusal.subject ?? "", curves: configuration.curve };
  return siteUrl(`run/?${new URLSearchParams(asked)}#${new URLSearchParams({ f: query.formula })}`);
}

export function Total({ index, notebook, onFix }: Props): ReactNode {
  const { estimate, refusal, lines = [], query: { formula = "" } = {} } = notebook ?? {};
  const { span, suggestion } = refusal ?? {};
  const measuring = notebook && measuringLink(notebook);
  // Each recipe can have such a note, and a table of schemes calls a dozen.
  const untested = estimate?.notes.filter(({ kind }) => kind === "no_backtest") ?? [];
  const folded = untested.length > 1 ? untested.map(({ message }) => message) : [];
  return (
    <section className="total" aria-label="Result">
      {/* It stays in place when empty, so that a screen reader announces the next total. */}
      <output>{estimate && formatAmount(estimate.amount)}</output>
      {refusal && (
        <Problem>
          {refusal.message}{" "}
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
          {measuring && <a href={measuring}>Measure what it lacks on this device.</a>}
        </Problem>
      )}
      {estimate && (
        <>
          <p>
            {lines.length > 1 && (
              <>
                <code>{shortened(estimate.line)}</code>:{" "}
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
              {(estimate.on ?? [estimate.configuration])
                .map((one) => describe(index, one))
                .join(" and ")}
              {measuredWhen(estimate)}
            </span>
          </p>
          <Notes notes={estimate.warnings.filter((warning) => !folded.includes(warning))} />
          {folded.length > 0 && (
            <details>
              <summary>{folded.length} notes on what no back-test covers</summary>
              <Notes notes={folded} />
            </details>
          )}
        </>
      )}
    </section>
  );
}
