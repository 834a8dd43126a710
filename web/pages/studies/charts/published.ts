// The figures that a publication prints, as a chart's data.
import type { Paper, PaperTable } from "../../../core/base/types.ts";
import { paperRows } from "../../../core/catalog/papers.ts";
import type { ChartUnit, Datum } from "../../../core/chart/types.ts";

const UNITS: Record<string, [ChartUnit, number]> = {
  s: ["time", 1e9],
  ms: ["time", 1e6],
  B: ["bytes", 1],
  MB: ["bytes", 1e6],
};

export type Row = ReturnType<typeof paperRows>[0];

export interface Column {
  unit: ChartUnit;
  /** Each row that reports a figure or a failure, with where the publication has it. */
  cells: {
    row: Row;
    figure: Pick<Datum, "value" | "resolution" | "failure" | "source" | "date" | "note">;
  }[];
}

export const rowsOf = (paper: Paper, table: string): Row[] => paperRows([paper], paper.id, table);

/**
 * The step that a column was rounded to: the largest power of ten that divides all of its figures.
 * For 0, 2.6 and 416 seconds, it is a tenth of a second.
 */
export function roundingOf(figures: number[]): number {
  let step = 10 ** Math.floor(Math.log10(Math.max(...figures, 1)));
  while (step > 1 && figures.some((figure) => figure % step !== 0)) step /= 10;
  return step;
}

export function column(paper: Paper, tableId: string, columnId: string): Column {
  const rows = rowsOf(paper, tableId);
  const { columns, location, note } = paper.tables.find(({ id }) => id === tableId) as PaperTable;
  const printedUnit = columns.find(({ id }) => id === columnId)?.unit ?? "";
  const [unit, factor] = UNITS[printedUnit] ?? ["count", 1];
  const { authors, year, title } = paper.citation;
  const who = authors.length > 2 ? `${authors[0]} et al.` : authors.join(" and ");
  // An export credits the part of a source that stands before its first colon.
  const credit = [who, `“${title.replaceAll(": ", ". ")}”`].filter(Boolean).join(", ");
  const origin = {
    source: `${credit}: ${location}`,
    date: year?.toString(),
    note,
  };
  const inBaseUnits = (printed: number) => Math.round(printed * factor);
  const printed = rows.map((row) => row[columnId]).filter((cell) => typeof cell === "number");
  const step = roundingOf(printed.map(inBaseUnits));
  // Single bytes and bits are counted, not rounded.
  const resolution = step > 1 ? step : undefined;
  const cells = rows.flatMap((row): Column["cells"] => {
    const cell = row[columnId];
    if (typeof cell === "number")
      return [{ row, figure: { ...origin, value: inBaseUnits(cell), resolution } }];
    return cell && typeof cell === "object"
      ? [{ row, figure: { ...origin, failure: cell.failed } }]
      : [];
  });
  return { unit, cells };
}
