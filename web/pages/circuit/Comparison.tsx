import type { ReactNode } from "react";
import {
  comparisonSentence,
  comparisonTable,
  SAME_ASSUMPTIONS,
} from "../../core/cost/comparison.ts";
import { costData, costSources, ESTIMATED } from "../../core/views/circuit.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import type { Answer } from "./answer.ts";

interface Props {
  answer: Answer;
  onKeep(): void;
  onForget(): void;
}

function exportOf(comparison: NonNullable<Answer["comparison"]>) {
  const sides = (["before", "after"] as const).map((side) => ({
    side,
    costs: comparison[side].places.flatMap(({ rows }) => rows),
  }));
  return {
    caption: "A circuit's costs before and after a change",
    headline: comparisonSentence(comparison),
    data: sides.flatMap(({ side, costs }) =>
      costData(costs).map((row) => ({ circuit: side, ...row })),
    ),
    sources: costSources(sides.flatMap(({ costs }) => costs)),
    notes: [ESTIMATED, SAME_ASSUMPTIONS],
  };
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
          <DataTable
            label="Both circuits"
            {...comparisonTable(comparison)}
            exported={() => exportOf(comparison)}
          />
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
