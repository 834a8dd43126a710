// One row of Compare's table.
import type { CSSProperties, ReactNode } from "react";
import { hueOfRatio } from "../../core/chart/palette.ts";
import { details, figureText } from "../../core/chart/text.ts";
import type { Cell, Entrant, Measure, Property } from "../../core/compare/contest.ts";
import { figureOf, type Ranking, type Row, standingOf } from "../../core/compare/ranking.ts";
import { absenceOf, CAVEAT, MISSING } from "../../core/compare/table.ts";
import { Tick } from "./Tick.tsx";

export interface RowActions {
  /** Shows a measure's chart, with an entrant's line picked out. */
  open(measure: string, entrant: string): void;
  toggleRow(entrant: string): void;
}

/** Where a figure is from, for its tooltip. */
const traced = (figure: Cell, { unit }: Measure) =>
  [
    ...Object.entries(details({ unit }, figure)).map((detail) => detail.join(": ")),
    figure.caveat ?? figure.note ?? [],
  ]
    .flat()
    .join("\n");

function absent(entrant: Entrant, measure: Measure, isRanked: boolean): ReactNode {
  const [why, isFailure] = [absenceOf(entrant, measure), entrant.cells.has(measure.id)];
  return (
    <td key={measure.id} className={isFailure ? "absent failed" : "absent"} title={why}>
      {isFailure ? "failed" : isRanked ? <small>{why}</small> : MISSING}
    </td>
  );
}

interface Props {
  ranking: Ranking;
  row: Row;
  columns: (Measure | Property)[];
  actions: RowActions;
}

export function RankingRow({ ranking, row, columns, actions }: Props): ReactNode {
  const { entrant, place, isOut } = row;
  const cell = (measure: Measure) => {
    const figure = figureOf(entrant, measure);
    if (!figure) return absent(entrant, measure, measure === ranking.measure);
    const { ratio, isLeader, text } = isOut ? { text: "" } : standingOf(ranking, measure, figure);
    const classes = [ratio && "shaded", isLeader && "leader", figure.estimate && "estimate"];
    return (
      <td
        key={measure.id}
        className={classes.filter(Boolean).join(" ")}
        style={ratio ? ({ "--hue": hueOfRatio(ratio) } as CSSProperties) : undefined}
      >
        <button
          type="button"
          // The columns' headings open the same charts, and a thousand stops would trap the keyboard.
          tabIndex={measure === ranking.measure ? 0 : -1}
          onClick={() => actions.open(measure.id, entrant.name)}
          onPointerEnter={({ currentTarget }) =>
            currentTarget.setAttribute("title", traced(figure, measure))
          }
        >
          {figureText(figure, measure.unit)}
          {figure.caveat && ` ${CAVEAT}`}
          <small>{text}</small>
        </button>
      </td>
    );
  };
  return (
    <tr className={isOut ? "out" : entrant.isOwn ? "own" : undefined}>
      <th scope="row">
        <Tick
          label={`Rank ${entrant.name}`}
          isOn={!isOut}
          onToggle={() => actions.toggleRow(entrant.name)}
        >
          <span>
            {place && <span className="quiet">{place}. </span>}
            <b>{entrant.name}</b>
            <small>{entrant.detail}</small>
          </span>
        </Tick>
      </th>
      {columns.map((column) =>
        "unit" in column ? (
          cell(column)
        ) : (
          <td key={column.id} className="property">
            {entrant.properties?.[column.id]?.text}
          </td>
        ),
      )}
    </tr>
  );
}
