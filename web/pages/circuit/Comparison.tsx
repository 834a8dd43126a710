import type { ReactNode } from "react";
import {
  comparisonSentence,
  comparisonTable,
  SAME_ASSUMPTIONS,
} from "../../core/cost/comparison.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import type { Answer } from "./answer.ts";

interface Props {
  answer: Answer;
  onKeep(): void;
  onForget(): void;
}

export function Comparison({ answer, onKeep, onForget }: Props): ReactNode {
  const { comparison } = answer;
  return (
    <section aria-label="Before and after">
      <h2>Before and after a change</h2>
      {comparison ? (
        <>
          <p>
            {comparisonSentence(comparison)} <span className="quiet">{SAME_ASSUMPTIONS}</span>
          </p>
          <DataTable label="Both circuits" {...comparisonTable(comparison)} />
        </>
      ) : (
        <p className="quiet">Keep this circuit, and then give another or change its counts.</p>
      )}
      <div className="row">
        <button type="button" onClick={onKeep}>
          Keep this one as “before”
        </button>
        {comparison && (
          <button type="button" onClick={onForget}>
            Stop comparing
          </button>
        )}
      </div>
    </section>
  );
}
