import type { ReactNode } from "react";
import type { ConfigurationId } from "../../core/base/types.ts";
import {
  DIMENSIONS,
  movedTo,
  type Side,
  sweepAll,
  sweepValues,
  variations,
} from "../../core/formula/analysis.ts";
import { exportable } from "../../core/formula/method.ts";
import { distinctNames, labelsOf, sweepPlot, sweepTable } from "../../core/formula/reports.ts";
import { Checkboxes } from "../../ui/Checkboxes.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { Citations, fullLink } from "./Exports.tsx";
import type { Link } from "./link.ts";
import { RangeFields } from "./RangeFields.tsx";
import { alikeNames, rangeOf, type ViewProps } from "./view.ts";

const LINES: Choice[] = [
  ["one", "The result"],
  ["results", "Each named result"],
  ["curve", "Each curve"],
  ["library", "Each library"],
  ["machine", "Each machine"],
];
/** Enough to show the steps where an FFT's domain doubles. */
const PLOTTED_PER_DOUBLING = 6;

/** The configurations that can have a line, and those that the link picks: all, if it picks none. */
function linesOf({ estimator, base, link }: ViewProps) {
  const dimension = DIMENSIONS.find((one) => one === link.lines);
  const all = variations(estimator, base, dimension ? [dimension] : []);
  const picked = all.filter((id) => dimension && link.among.includes(id[dimension]));
  return { dimension, all, picked, chosen: picked.length > 0 ? picked : all };
}

async function sidesOf(props: ViewProps): Promise<Side[]> {
  const { estimator, query, link } = props;
  const names = link.lines === "results" ? await alikeNames(props) : [];
  if (names.length > 0) return names.map((name) => ({ name, query: { ...query, line: name } }));
  const ids = linesOf(props).chosen;
  return distinctNames(estimator.index, ids).map((name, i) => ({
    name,
    query: movedTo(query, ids[i] as ConfigurationId),
  }));
}

async function compute(props: ViewProps) {
  const { estimator, query, link } = props;
  const [[from, to], sides] = await Promise.all([rangeOf(props), sidesOf(props)]);
  const values = sweepValues(from, to);
  const { sweeps, leftOut } = await sweepAll(estimator, sides, link.x, values);
  const fine = sweepValues(from, to, Math.ceil(Math.log2(to / from)) * PLOTTED_PER_DOUBLING + 1);
  const table = sweepTable(estimator.index, query, link.x, values, sweeps, leftOut);
  const plot = sweepPlot(
    table.caption,
    link.x,
    fine,
    (await sweepAll(estimator, sides, link.x, fine)).sweeps,
  );
  return {
    ...exportable(estimator.index, query, table, { variable: link.x, values, sweeps }),
    plot: { ...plot, notes: table.notes },
  };
}

export default function SweepView(props: ViewProps): ReactNode {
  const { query, link, update } = props;
  const { value: answer, error } = useAsync(
    () => compute(props),
    [query, link.x, link.from, link.to, link.lines, link.among.join()],
  );
  const { dimension, all, picked } = linesOf(props);
  return (
    <>
      <div className="row">
        <RangeFields {...props} />
        <Select
          label="Lines"
          value={link.lines}
          choices={LINES}
          onChange={(lines) => update({ lines: lines as Link["lines"] })}
        />
      </div>
      {dimension && (
        <Checkboxes
          legend="Only these"
          choices={all.map((id) => [id[dimension], labelsOf(props.estimator.index, id)[dimension]])}
          chosen={picked.map((id) => id[dimension])}
          disabled={false}
          onChange={(among) => update({ among })}
        />
      )}
      {error !== undefined && <Problem>{error}</Problem>}
      {answer && (
        <Figure chart={answer.plot} table={answer.table} address={fullLink(update)}>
          <Citations answer={answer} update={update} />
        </Figure>
      )}
    </>
  );
}
