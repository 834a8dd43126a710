// Reads the rows of one table into blocks of entries.
import { InputError } from "../../../base/errors.ts";
import { operationOfHeading } from "../../names/words.ts";
import { checkCount } from "../../parsing/limits.ts";
import type { ReadOptions } from "../../parsing/types.ts";
import { looksLikeTime, nsPer, scale } from "../../parsing/units.ts";
import { type Block, blockOf, keep } from "./blocks.ts";
import { type Row, rowError, widthFault } from "./cells.ts";
import { columnsError, namedColumns } from "./columns.ts";
import { type Grid, rowsOf } from "./finder.ts";
import { headingOf, kindOfRow, type Role, unitOfTitle } from "./headings.ts";
import { type Column, countsOfCalls, layoutOf } from "./layout.ts";
import { decimalError, decimalMark, readNumber, readSize, unitError } from "./numbers.ts";
import { hasTimeUnit, NO_VALUE, timeIn } from "./times.ts";

const SUMMARY_ROW = /^(?:(?:grand |sub)?totals?|average|mean|geomean):?$/i;
/** The columns' roles and the decimal mark are learnt from this many rows. */
const FIRST_ROWS = 1000;

/** `isOnly` says that the file has no other table. */
export function tableReader(grid: Grid, path: string, options: ReadOptions, isOnly: boolean) {
  const { header, delimiter, parts } = grid;
  // Advice names its table, so that it cannot change how another one is read.
  const place = `${options.isOneOfSeveral ? `${path}:` : ""}${header.line}=`;
  const first: Row[] = [];
  for (const row of rowsOf(grid)) if (first.push(row) === FIRST_ROWS) break;
  // A row of units can stand under the header.
  const top = first[0]?.cells ?? [];
  const units = !top[0] && !top.some(timeIn) && top.some((cell) => headingOf(cell).unit) ? top : [];
  const headings = header.cells.map((one, i) => (units[i] ? `${one} (${units[i]})` : one));
  const sample = first.filter(({ cells }) => cells !== units && !SUMMARY_ROW.test(cells[0] ?? ""));
  const hasTopic = parts[0]?.headings.some((one) => operationOfHeading(one)) ?? false;
  const named = namedColumns(options.columns, path, header);
  const firstCells = sample.map(({ cells }) => cells);
  const columns = layoutOf(headings, firstCells, hasTopic, named);
  const times = columns.filter(({ role }) => role === "time");
  const titles = [...grid.section.headings, grid.lead, headings[0] ?? ""];
  const titleUnit = titles.map(unitOfTitle).findLast(Boolean);
  const at = Object.fromEntries(columns.map(({ role, position }) => [role, position]));
  const cell = ({ cells }: Row, role: Role) =>
    at[role] === undefined ? "" : (cells[at[role]] ?? "");
  const nameOf = (row: Row) => cell(row, "name") || (row.cells[0] ?? "");
  const skipped: { line: number; cause: string }[] = [];
  const skip = ({ line }: Row, cause: string) => void skipped.push({ line, cause });

  /** A person writes anything in a document's cell, but in a file of data it is a sign of damage. */
  function refuse(row: Row, cause: string): undefined {
    if (/[,;\t]/.test(delimiter)) throw rowError(path, row, cause);
    skip(row, cause);
  }

  const ask = (cause: string, wordOf: (column: Column) => string) =>
    columnsError(cause, place + columns.map(wordOf).join());

  function askForTimes(): InputError {
    const cause = `${path}, line ${header.line}: no column of the table (${header.cells.join(", ")}) has the time of one call under a heading of its own that says so.`;
    const isOpen = ({ role, isNumeric }: Column) => isNumeric && /label|-/.test(role);
    if (!columns.some(isOpen)) return new InputError("malformed", cause);
    return ask(cause, (one) => (isOpen(one) ? "?" : one.role));
  }

  /** `--unit` applies to the whole input, so it is advised only for an input's only column of times. */
  function askForUnit(row: Row, column: Column, value: string): InputError {
    const isSure = (one: Column) => named || one.rank !== undefined || one.isMixed;
    const doubt = isSure(column) ? "" : `, and nothing says that "${column.heading}" holds times`;
    const cause = `${path}, line ${row.line}: ${doubt ? "" : "the time "}${value} has no unit${doubt}.`;
    if (!doubt && isOnly && !options.isOneOfSeveral && times.length === 1) return unitError(cause);
    return ask(cause, (one) => {
      if (one.role !== "time") return one.role;
      if (one.unit) return `time:${one.unit}`;
      return one !== column && one.cells.every(hasTimeUnit) ? "time" : isSure(one) ? "time:?" : "?";
    });
  }

  /** Returns NaN for a cell that is refused. */
  function whole(row: Row, role: Role): number | undefined {
    const text = cell(row, role);
    const number = !text || NO_VALUE.test(text) ? undefined : readSize(text);
    if (Number.isNaN(number)) refuse(row, `"${text}" is not an exact whole number. Write it out.`);
    return number;
  }

  function nanoseconds(row: Row, column: Column, mark: "." | ","): number | undefined {
    const [name, text = ""] = [nameOf(row), row.cells[column.position]];
    if (NO_VALUE.test(text)) return skip(row, `${name || "it"} has no time in "${column.heading}"`);
    const { value = "", unit: own, isUnitShared, remark } = timeIn(text) ?? {};
    // A table can have a row for each figure of a circuit, of which only some are times.
    const kind = own && nsPer(own) ? undefined : kindOfRow(name);
    const isCount = kind === "count" || (kind === "perhaps a count" && column.rank === undefined);
    if (isCount || (column.isMixed && kind !== "time" && own !== "m" && !nsPer(own ?? "")))
      return skip(row, `"${text}" is not a time, or nothing says that it is one`);
    if (remark && looksLikeTime(remark)) skip(row, `only the first time of "${text}" is read`);
    const given = cell(row, "unit") || (kind === "time" && unitOfTitle(name)) || column.unit;
    const unit = own ?? given ?? titleUnit ?? options.unit;
    if (value && !unit) throw askForUnit(row, column, value);
    const factor = nsPer(unit === "m" ? "min" : (unit?.split(/\/(?:op|iter)$/)[0] ?? "s"));
    if (factor === undefined) return refuse(row, `"${unit}" is not a unit of time.`);
    if (isUnitShared && given && nsPer(given) !== factor)
      return refuse(row, `"${text}" could be in ${given} or in ${unit}.`);
    // A clock such as 12:05 is minutes and seconds, unless its heading counts hours.
    const isHourly =
      own && /^\d+:\d\d$/.test(text) && /\bh+:mm(?!:)|\(h\w*\)/i.test(column.heading);
    const ns = scale(readNumber(value, mark), isHourly ? 60 : factor);
    const advice = text.includes("\ufffd") ? " Save the file as UTF-8." : "";
    return ns > 0 ? ns : refuse(row, `"${text}" is not a time above 0.${advice}`);
  }

  function read(): Block[] {
    if (times.length === 0) throw askForTimes();
    const counts = named ? undefined : countsOfCalls(columns);
    const doubt = `${path}, line ${header.line}: each time could be for one call, or for as many as "${counts?.heading}" says.`;
    if (counts) throw ask(doubt, (one) => (one === counts ? "?" : one.role));
    const values = sample.flatMap(({ line, cells }) =>
      times.map(({ position }) => ({ line, value: timeIn(cells[position] ?? "")?.value ?? "" })),
    );
    const mark = decimalMark(values, delimiter, options.decimal);
    if (typeof mark !== "string") throw decimalError(`${path}, line ${mark.line}`, mark.value);
    const others = columns.filter(({ role }) => !/time|size|log2|unit/.test(role));
    const [blocks, unread] = [new Map<string, Block>(), new Set<Column>()];
    let [above, count] = [[] as string[], 0];
    for (const row of rowsOf(grid)) {
      const { cells, part } = row;
      const isSummary = SUMMARY_ROW.test(nameOf(row));
      const fault = widthFault(row, header, delimiter);
      if (isSummary) skip(row, "the row sums up other rows");
      else if (fault) refuse(row, fault);
      if (isSummary || fault || (units === top && row.line === first[0]?.line)) continue;
      let key = `${part.lines[0]}`;
      for (const column of others) {
        const { role, position, hasTimes, isNumeric } = column;
        // Merged cells leave a name on their first row alone.
        if (role === "name" || position < cells.findIndex(Boolean))
          cells[position] ||= above[position] ?? "";
        if ((hasTimes && isNumeric) || (role !== "name" && looksLikeTime(cells[position] ?? "")))
          unread.add(column);
        if (role !== "-" && role !== "trial") key += `\n${cells[position]}`;
      }
      above = cells;
      const [counted, log2] = [whole(row, "size"), whole(row, "log2")];
      const [threads, batch] = [whole(row, "threads"), whole(row, "batch")];
      // Under a heading such as 2^k, a cell can be the power as well as its exponent.
      const rowSize =
        counted ?? (log2 === undefined || /\D/.test(cell(row, "log2")) ? log2 : 2 ** log2);
      for (const column of [rowSize, threads, batch].some(Number.isNaN) ? [] : times) {
        const [ns, own] = [nanoseconds(row, column, mark), `${column.position} ${key}`];
        const isNamed = at.name === undefined || cell(row, "name");
        if (ns && !isNamed) refuse(row, "the time has no name.");
        if (!ns || !isNamed) continue;
        const block = blocks.get(own) ?? blockOf(header, columns, row, column, { threads, batch });
        if (keep(block, column.said.size ?? rowSize, ns)) checkCount(++count, path);
        blocks.set(own, block);
      }
    }
    for (const { heading, position } of unread)
      skip(header, `the column "${heading || position + 1}" is not read as a time`);
    return [...blocks.values()];
  }
  return { read, skipped, times };
}
