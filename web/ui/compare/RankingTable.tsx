// Compare's table: entrants against measures, each figure shaded by its ratio to the best.
import { type CSSProperties, type ReactNode, useLayoutEffect, useRef, useState } from "react";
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

export interface Actions extends RowActions {
  rankBy(measure: string): void;
  sortBy(order: string): void;
  toggleCounted(measure: string): void;
  setNeed(property: string, value: string | null): void;
}

const PAGE = 50;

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
        <button type="button" onClick={press}>
          {label}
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

/** How many columns are out of view on each side. It keeps the ranked one in view. */
function useSideways({ ranking }: View) {
  const frame = useRef<HTMLElement>(null);
  const [hidden, setHidden] = useState<[before: number, after: number]>([0, 0]);
  const sizes = () => {
    const [name, column] = frame.current?.querySelectorAll<HTMLElement>("thead th") ?? [];
    const room = (frame.current?.clientWidth ?? 0) - (name?.offsetWidth ?? 0);
    return {
      room,
      start: name?.offsetWidth ?? 0,
      column: column?.getBoundingClientRect().width || 1,
    };
  };
  const count = () => {
    const { scrollLeft = 0, scrollWidth = 0, clientWidth = 0 } = frame.current ?? {};
    const [before, after] = [scrollLeft, scrollWidth - clientWidth - scrollLeft].map((length) =>
      Math.round(length / sizes().column),
    ) as [number, number];
    setHidden((old) => (old[0] === before && old[1] === after ? old : [before, after]));
  };
  useLayoutEffect(() => {
    const [box, { room, start, column }] = [frame.current as HTMLElement, sizes()];
    const left = (box.querySelector<HTMLElement>(".ranked")?.offsetLeft ?? start) - start;
    if (left < box.scrollLeft - 1 || left + column > box.scrollLeft + room + 1)
      box.scrollLeft = left;
    const observer = new ResizeObserver(count);
    observer.observe(box);
    return () => observer.disconnect();
  }, [ranking.measure.id, ranking.contest.measures.length]);
  return { frame, hidden, count };
}

export function RankingTable(props: Props): ReactNode {
  const { view, order, actions } = props;
  const { ranking } = view;
  const { contest } = ranking;
  const { frame, hidden, count } = useSideways(view);
  const listing = [contest.context, ranking.measure.id, order].join();
  const [paging, setPaging] = useState({ listing, first: 0 });
  const rows = sortedRows(ranking, order);
  const first = paging.listing === listing && paging.first < rows.length ? paging.first : 0;
  const shown = rows.filter(({ entrant }, i) => (first <= i && i < first + PAGE) || entrant.isOwn);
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
        <span>{hidden[0] > 0 && `← ${plural(hidden[0], "more column")}`}</span>
        <span>{hidden[1] > 0 && `Scroll for ${plural(hidden[1], "more column")} →`}</span>
      </p>
      <section
        className="ranking"
        ref={frame}
        onScroll={count}
        aria-label={`Ranking: ${contest.context}`}
        style={{ "--columns": columnsOf(contest).length } as CSSProperties}
      >
        <table>
          <thead>
            <Headings {...props} />
          </thead>
          <tbody>
            {shown.map((row) => (
              <RankingRow key={row.entrant.name} {...{ ranking, row, actions }} />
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
