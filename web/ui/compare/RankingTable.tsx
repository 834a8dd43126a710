// Compare's table: entrants against measures, each figure shaded by its ratio to the best.
import { type CSSProperties, type ReactNode, useState } from "react";
import { formatCount, plural } from "../../core/base/format.ts";
import {
  columnsOf,
  hasSizesApart,
  type Measure,
  type Property,
  sizeText,
} from "../../core/compare/contest.ts";
import { BY_NAME, BY_RANK, sortedRows } from "../../core/compare/ranking.ts";
import { legendOf, notesOn, rankingTable } from "../../core/compare/table.ts";
import type { View } from "../../core/compare/view.ts";
import { Downloads } from "../Downloads.tsx";
import { Notes } from "../Notice.tsx";
import { RankingRow, type RowActions } from "./RankingRow.tsx";
import { Tick } from "./Tick.tsx";
import { MOST_IN_VIEW, useSideways } from "./useSideways.ts";

export interface Actions extends RowActions {
  rankBy(measure: string): void;
  sortBy(order: string): void;
  restoreRows(): void;
  toggleCounted(measure: string): void;
  setNeed(property: string, value: string | null): void;
}

const PAGE = 50;
const AHEAD = 3;

interface Props {
  view: View;
  order: string;
  actions: Actions;
}

function Headings({ view: { ranking }, order, actions }: Props): ReactNode {
  const heading = (id: string, label: string, key: string | undefined, more?: ReactNode) => {
    const direction = order === key ? "ascending" : order === `-${key}` ? "descending" : undefined;
    const press = () =>
      key ? actions.sortBy(order === key ? `-${key}` : key) : actions.rankBy(id);
    return (
      <th
        key={id}
        scope="col"
        aria-sort={direction}
        className={key === BY_RANK ? "ranked" : undefined}
      >
        <button type="button" onClick={press} title={label}>
          <span>{label}</span>
        </button>
        {more}
      </th>
    );
  };
  const ofMeasure = (measure: Measure) => {
    const { id, label, isCounted } = measure;
    const size = hasSizesApart(ranking.contest) && sizeText(measure);
    return heading(
      id,
      label,
      measure === ranking.measure ? BY_RANK : undefined,
      <small>
        {isCounted === undefined ? (
          size
        ) : (
          <Tick
            label={`Count ${label} in the overall score`}
            isOn={isCounted}
            onToggle={() => actions.toggleCounted(id)}
          >
            {size}
          </Tick>
        )}
      </small>,
    );
  };
  const ofProperty = ({ id, label, need }: Property) =>
    heading(
      id,
      label,
      id,
      need && (
        <Tick
          label={`${label}: ${need.label}`}
          isOn={need.isOn}
          onToggle={() => actions.setNeed(id, need.isOn ? null : need.value)}
        >
          {need.label}
        </Tick>
      ),
    );
  return (
    <tr>
      {heading(BY_NAME, ranking.contest.entrantLabel, BY_NAME)}
      {columnsOf(ranking.contest).map((column) =>
        "unit" in column ? ofMeasure(column) : ofProperty(column),
      )}
    </tr>
  );
}

export function RankingTable(props: Props): ReactNode {
  const { view, order, actions } = props;
  const { ranking } = view;
  const { contest } = ranking;
  const columns = columnsOf(contest);
  const { frame, before, inView, onScroll } = useSideways(
    ranking.measure.id,
    columns.indexOf(ranking.measure),
  );
  const after = columns.length - before - inView;
  // A thousand cells are slow to lay out, so those far to the right are made as they come near.
  const made = columns.slice(0, before + inView + AHEAD);
  const listing = [contest.context, ranking.measure.id, order].join();
  const [paging, setPaging] = useState({ listing, first: 0 });
  const rows = sortedRows(ranking, order);
  const first = paging.listing === listing && paging.first < rows.length ? paging.first : 0;
  const shown = rows.filter(({ entrant }, i) => (first <= i && i < first + PAGE) || entrant.isOwn);
  const out = rows.filter(({ isOut }) => isOut).length;
  const turn = (label: string, to: number) => (
    <button
      type="button"
      className="small"
      disabled={to < 0 || to >= rows.length}
      onClick={() => setPaging({ listing, first: to })}
    >
      {label}
    </button>
  );
  return (
    <>
      <p className="quiet sideways">
        <span>{before > 0 && `← ${plural(before, "more column")}`}</span>
        <span>{after > 0 && `Scroll for ${plural(after, "more column")} →`}</span>
      </p>
      <section
        className="ranking"
        ref={frame}
        onScroll={onScroll}
        aria-label={`Ranking: ${contest.context}`}
        style={{ "--columns": Math.min(columns.length, MOST_IN_VIEW) } as CSSProperties}
      >
        <table>
          <thead>
            <Headings {...props} />
          </thead>
          <tbody>
            {shown.map((row) => (
              <RankingRow key={row.entrant.name} columns={made} {...{ ranking, row, actions }} />
            ))}
          </tbody>
        </table>
      </section>
      <div className="row tight">
        <span className="quiet">
          {rows.length > PAGE
            ? `Rows ${formatCount(first + 1)} to ${formatCount(Math.min(first + PAGE, rows.length))} of ${formatCount(rows.length)}`
            : plural(rows.length, "row")}
          . Click a figure for its chart.
        </span>
        {out > 0 && (
          <button type="button" className="small" onClick={actions.restoreRows}>
            Put back {plural(out, "row")}
          </button>
        )}
        {rows.length > PAGE && turn("Previous rows", first - PAGE)}
        {rows.length > PAGE && turn("Next rows", first + PAGE)}
      </div>
      <p className="quiet legend">{legendOf(shown, contest.measures)}</p>
      <Downloads table={() => rankingTable(view, shown)} />
      <details>
        <summary>What to know before citing</summary>
        <Notes notes={notesOn(contest, shown, contest.measures)} />
      </details>
    </>
  );
}
