import { lazy, type ReactNode, Suspense, useMemo } from "react";
import { formatSize } from "../../core/base/format.ts";
import type { Unit } from "../../core/base/types.ts";
import { variations } from "../../core/formula/analysis.ts";
import { linesJson, priceLines } from "../../core/formula/lines.ts";
import { exportable } from "../../core/formula/method.ts";
import { readPoints, withPoints } from "../../core/formula/points.ts";
import { gridOf, schemesPlots, schemesTable } from "../../core/formula/schemes.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Notes, Problem } from "../../ui/Notice.tsx";
import { loaded } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { Exports, fullLink } from "./Exports.tsx";
import type { Link } from "./link.ts";
import { PointsField } from "./PointsField.tsx";
import { RangeFields, SizesField, VariableField } from "./RangeFields.tsx";
import { namesOf, valuesOf } from "./tables.ts";
import type { ViewProps } from "./view.ts";

const Counts = lazy(() => loaded(import("./Counts.tsx"), "The count"));

const ROWS: Choice[] = [
  ["size", "Sizes"],
  ["curve", "Curves"],
  ["library", "Libraries"],
  ["machine", "Machines"],
];
const STEPS: Choice[] = [
  ["2", "Every doubling"],
  ["4", "Every second one"],
];

async function compute(props: ViewProps) {
  const { estimator, base, link } = props;
  const { index } = estimator;
  const [names, variable, sizes] = [await namesOf(props), link.x, await valuesOf(props)];
  // At one size, the rows of configurations need no column for it, and the plots are bars.
  const only = link.rows !== "size" && sizes?.length === 1 ? sizes[0] : undefined;
  const set =
    only === undefined ? props.query.set : { ...props.query.set, [variable]: formatSize(only) };
  const [query, values] = [{ ...props.query, set }, only === undefined ? sizes : undefined];
  const ids = variations(estimator, base, link.rows === "size" ? [] : [link.rows]);
  const priced = await priceLines(estimator, query, ids, { names, variable, values });
  const plots = schemesPlots(index, query, priced);
  const units = plots.map(({ unit }) => unit as Unit);
  const { points, problems } = await readPoints(estimator, query, values ? link.points : "", units);
  const figures = gridOf(names)?.figures;
  return {
    ...exportable(index, query, schemesTable(index, query, priced, true), linesJson(priced)),
    plots: plots.map((plot, i) => withPoints(plot, points, figures, figures?.[i])),
    isAgainstSizes: values !== undefined,
    problems,
  };
}

export default function TableView(given: ViewProps): ReactNode {
  const whole = useMemo(() => ({ ...given.query, line: undefined }), [given.query]);
  const props = { ...given, query: whole };
  const { query, link, update } = props;
  const { value: answer, error } = useAsync(
    () => compute(props),
    [query, link.x, link.from, link.to, link.rows, link.step, link.sizes, link.points],
  );
  return (
    <>
      <div className="row">
        <Select
          label="Rows"
          value={link.rows}
          choices={ROWS}
          onChange={(rows) => update({ rows: rows as Link["rows"], sizes: link.sizes ?? "" })}
        />
        <VariableField {...props} />
        {link.rows === "size" && !link.sizes?.trim() && (
          <>
            <RangeFields {...props} />
            <Select
              label="Step"
              value={link.step}
              choices={STEPS}
              onChange={(step) => update({ step: step as Link["step"] })}
            />
          </>
        )}
        <SizesField {...props} />
      </div>
      {error !== undefined && <Problem>{error}</Problem>}
      {answer && (
        <>
          <DataTable label="Lines" {...answer.table} />
          <p className="quiet">
            {answer.table.legend} Each named line is a column. Lines named like{" "}
            <code>KZG_open</code> and <code>Dory_open</code> are grouped by their last word.
          </p>
          <Exports answer={answer} update={update} />
          <details>
            <summary>Method, and what to know before citing</summary>
            <Notes notes={[answer.method?.() ?? "", ...answer.table.notes]} />
          </details>
          <div className="pair">
            {answer.plots.map((plot, i) => (
              <Figure key={i} id={`${i + 1}`} chart={plot} address={fullLink(update)} />
            ))}
          </div>
          {answer.isAgainstSizes && <PointsField {...props} problems={answer.problems} />}
          <Suspense>
            <Counts estimator={props.estimator} query={query} names={[]} variable={link.x} />
          </Suspense>
        </>
      )}
    </>
  );
}
