import type { ReactNode } from "react";
import type { ConfigurationId, Unit } from "../../core/base/types.ts";
import { chartTable } from "../../core/chart/text.ts";
import {
  DIMENSIONS,
  movedTo,
  type Side,
  sweepAll,
  sweepValues,
  variations,
} from "../../core/formula/analysis.ts";
import { distinctNames, labelsOf } from "../../core/formula/labels.ts";
import { exportable } from "../../core/formula/method.ts";
import { sweepPlot } from "../../core/formula/plot.ts";
import { readPoints, withPoints } from "../../core/formula/points.ts";
import { sweepTable } from "../../core/formula/reports.ts";
import { Checkboxes } from "../../ui/Checkboxes.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { Citations, fullLink } from "./Exports.tsx";
import type { Link } from "./link.ts";
import { PointsField } from "./PointsField.tsx";
import { RangeFields, SizesField, VariableField } from "./RangeFields.tsx";
import { alikeNames, listedSizes, rangeOf, type ViewProps } from "./view.ts";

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
  const [listed, sides] = await Promise.all([listedSizes(props), sidesOf(props)]);
  const [from, to] = listed ? [Math.min(...listed), Math.max(...listed)] : await rangeOf(props);
  const values = listed ?? sweepValues(from, to);
  const { sweeps, leftOut } = await sweepAll(estimator, sides, link.x, values);
  const table = sweepTable(estimator.index, query, link.x, values, sweeps, leftOut);
  // Sizes that the visitor lists may be the only ones at which the formula means anything.
  const fine =
    listed ?? sweepValues(from, to, Math.ceil(Math.log2(to / from)) * PLOTTED_PER_DOUBLING + 1);
  const plotted = listed ? sweeps : (await sweepAll(estimator, sides, link.x, fine)).sweeps;
  const plot = { ...sweepPlot(table.caption, link.x, fine, plotted), notes: table.notes };
  const { points, problems } = await readPoints(estimator, query, link.points, [plot.unit as Unit]);
  const coarse = { ...sweepPlot(table.caption, link.x, values, sweeps), notes: table.notes };
  return {
    ...exportable(estimator.index, query, table, { variable: link.x, values, sweeps }),
    plot: withPoints(plot, points),
    // A measured point seldom falls on one of the table's sizes, so each figure then has a row of its own.
    shown: points.length > 0 ? chartTable(withPoints(coarse, points)) : table,
    problems,
  };
}

export default function SweepView(props: ViewProps): ReactNode {
  const { query, link, update } = props;
  const { value: answer, error } = useAsync(
    () => compute(props),
    [query, link.x, link.from, link.to, link.lines, link.among.join(), link.sizes, link.points],
  );
  const { dimension, all, picked } = linesOf(props);
  return (
    <>
      <div className="row">
        <VariableField {...props} />
        {!link.sizes?.trim() && <RangeFields {...props} />}
        <SizesField {...props} />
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
        <Figure chart={answer.plot} table={answer.shown} address={fullLink(update)}>
          <Citations answer={answer} update={update} />
        </Figure>
      )}
      <PointsField {...props} problems={answer?.problems} />
    </>
  );
}
