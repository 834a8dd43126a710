import { lazy, type ReactNode, Suspense } from "react";
import { sweepValues, variations } from "../../core/formula/analysis.ts";
import { linesJson, priceLines, resultNames } from "../../core/formula/lines.ts";
import { exportable } from "../../core/formula/method.ts";
import { schemesPlots, schemesTable } from "../../core/formula/schemes.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, Select, TextField } from "../../ui/fields.tsx";
import { Notes, Problem } from "../../ui/Notice.tsx";
import { loaded } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { Exports, fullLink } from "./Exports.tsx";
import type { Link } from "./link.ts";
import { RangeFields } from "./RangeFields.tsx";
import { rangeOf, type ViewProps } from "./view.ts";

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

async function namesOf({ estimator, query, link }: ViewProps): Promise<string[]> {
  const names = await resultNames(estimator, query, link.x, link.to);
  return names.length > 0 ? names : [""];
}

async function compute(props: ViewProps) {
  const { estimator, base, link } = props;
  const { index } = estimator;
  const [names, variable] = [await namesOf(props), link.x];
  const isBySize = link.rows === "size";
  const query = isBySize ? props.query : { ...props.query, set: { [variable]: link.to } };
  const all = isBySize ? sweepValues(...(await rangeOf(props))) : undefined;
  const values = all?.filter((_, i) => link.step === "2" || i % 2 === 0 || i === all.length - 1);
  const ids = variations(estimator, base, link.rows === "size" ? [] : [link.rows]);
  const priced = await priceLines(estimator, query, ids, { names, variable, values });
  return {
    ...exportable(index, query, schemesTable(index, query, priced, true), linesJson(priced)),
    plots: schemesPlots(index, query, priced),
  };
}

export default function TableView(props: ViewProps): ReactNode {
  const { query, link, update } = props;
  const { value: answer, error } = useAsync(
    () => compute(props),
    [query, link.x, link.from, link.to, link.rows, link.step],
  );
  return (
    <>
      <p className="quiet">
        Each named line is a column. Lines named like <code>KZG_open</code> and{" "}
        <code>Dory_open</code> are grouped by their last word.
      </p>
      <div className="row">
        <Select
          label="Rows"
          value={link.rows}
          choices={ROWS}
          onChange={(rows) => update({ rows: rows as Link["rows"] })}
        />
        {link.rows === "size" ? (
          <>
            <RangeFields {...props} />
            <Select
              label="Step"
              value={link.step}
              choices={STEPS}
              onChange={(step) => update({ step: step as Link["step"] })}
            />
          </>
        ) : (
          <TextField
            label={`At ${link.x} =`}
            className="short"
            value={link.to}
            onChange={(to) => update({ to })}
          />
        )}
      </div>
      {error !== undefined && <Problem>{error}</Problem>}
      {answer && (
        <>
          <DataTable label="Lines" {...answer.table} />
          {answer.table.legend && <p className="quiet">{answer.table.legend}</p>}
          <Exports answer={answer} update={update} />
          <details>
            <summary>Method, and what to know before citing</summary>
            <Notes notes={[answer.method?.() ?? "", ...answer.table.notes]} />
          </details>
          <div className="pair">
            {answer.plots.map((plot) => (
              <Figure key={plot.title} chart={plot} address={fullLink(update)} />
            ))}
          </div>
          <Suspense>
            <Counts estimator={props.estimator} query={query} names={[]} variable={link.x} />
          </Suspense>
        </>
      )}
    </>
  );
}
