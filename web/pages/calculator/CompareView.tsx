import type { ReactNode } from "react";
import { causeOf } from "../../core/base/errors.ts";
import { formatAmount } from "../../core/base/format.ts";
import { footnotes } from "../../core/export/table.ts";
import { compare, variations } from "../../core/formula/analysis.ts";
import { describe } from "../../core/formula/labels.ts";
import { exportable } from "../../core/formula/method.ts";
import { comparisonTable } from "../../core/formula/reports.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Select } from "../../ui/fields.tsx";
import { Notes, Problem } from "../../ui/Notice.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { Exports } from "./Exports.tsx";
import { KINDS, OtherLines, subjectOf } from "./Lines.tsx";
import type { Link } from "./link.ts";
import { ACROSS } from "./tables.ts";
import type { ViewProps } from "./view.ts";

export default function CompareView(props: ViewProps): ReactNode {
  const { estimator, query, base, link, update } = props;
  const { index } = estimator;
  const { value: comparison, error } = useAsync(
    () => compare(estimator, query, variations(estimator, base, ACROSS[link.across][1])),
    [query, link.across],
  );
  const table = comparison && comparisonTable(index, query, comparison);
  const [best, ...others] = comparison?.ranked.map(({ amount }) => amount) ?? [];
  const isAllAlike = others.length > 0 && others.every(({ value }) => value === best?.value);
  return (
    <>
      <div className="row">
        <Select
          label="Across"
          value={link.across}
          choices={Object.entries(ACROSS).map(([id, [label]]) => [id, label])}
          onChange={(across) => update({ across: across as Link["across"] })}
        />
      </div>
      {error !== undefined && <Problem>{error}</Problem>}
      {best && isAllAlike && (
        <OtherLines {...props}>
          There is nothing to rank: {subjectOf(props)} is {KINDS[best.unit]}, and is{" "}
          {formatAmount(best)} on all of these.
        </OtherLines>
      )}
      {comparison && table && !isAllAlike && (
        <>
          {table.rows.length > 0 && <DataTable label="Ranking" {...table} />}
          <Notes notes={footnotes(table)} />
          {comparison.refused.length > 0 && (
            <details>
              <summary>Why they are left out</summary>
              <Notes
                notes={comparison.refused.map(
                  ({ configuration, error }) =>
                    `${describe(index, configuration)}: ${causeOf(error)}`,
                )}
              />
            </details>
          )}
          {table.rows.length > 0 && (
            <Exports answer={exportable(index, query, table, comparison)} update={update} />
          )}
        </>
      )}
    </>
  );
}
