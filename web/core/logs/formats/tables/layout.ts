// What each column of a table holds: as the user names it, or else from its heading and its cells.
import { group, least } from "d3-array";
import { findLibrary, libraryId } from "../../../catalog/catalog.ts";
import { curveIn, ownId, withoutCurves } from "../../names/curves.ts";
import { operationIn } from "../../names/words.ts";
import { headingOf, kindOfRow, type Role, saidBy, tidied } from "./headings.ts";
import { readSize } from "./numbers.ts";
import { hasTimeUnit, NO_VALUE, timeIn } from "./times.ts";

export const CIRCUIT_SIZE = /^(?:number of |num[ _]?|nb[ _]?|# ?)?(?:constraints|gates)$/i;
export const GROUP = /^(?:G[12t]|F[pqr]\d*)$/i;
export const REMARKS = /^(?:notes?|comments?|remarks?|description|details|date|timestamp)$/i;
const CALLS = /^(?:count|calls|iter(?:ation)?s|ops)$/i;
const PER_CALL = /\/|\bper\b|mean|av(?:era)?g|median|latency/i;
const TIME_OF_DAY = /^(?!00)\d\d:\d\d:\d\d/;
/** Headings such as 1, 2, 4 … count threads as often as elements. */
const MOST_THREADS = 256;

/** Bare "Add" and "Mul" do, in a table whose rows are groups. */
export const namesOperation = ({ said }: Column) =>
  operationIn(said.rest) ?? operationIn(said.rest, "G1");

function columnOf(text: string, position: number, rows: string[][]) {
  const heading = headingOf(text);
  const cells = rows.map((row) => row[position] ?? "").filter((cell) => !NO_VALUE.test(cell));
  const isNumeric = cells.some((cell) => timeIn(cell) || readSize(cell) > 0);
  const isInRow = (row: string[]) =>
    kindOfRow(row[0] ?? "") === "time" && timeIn(row[position] ?? "");
  /** Only some of its rows are times: those that have a unit, or whose name says so. */
  const isMixed = heading.rank === undefined && (cells.some(hasTimeUnit) || rows.some(isInRow));
  const facts = { isNumeric, isTextual: cells.length > 0 && !isNumeric, isMixed };
  return {
    ...heading,
    ...facts,
    position,
    cells,
    said: saidBy(heading.subject),
    role: "-" as Role,
  };
}
export type Column = ReturnType<typeof columnOf>;

function roleByCells({ cells }: Column): Role | undefined {
  if (cells.length === 0) return undefined;
  if (cells.every((cell) => GROUP.test(cell))) return "group";
  if (cells.some((cell) => curveIn(cell) && !tidied(withoutCurves(cell)))) return "curve";
  if (cells.some((cell) => findLibrary(cell))) return "library";
  const isPower = (cell: string) => /^2\D/.test(cell) && !timeIn(cell) && readSize(cell) > 0;
  return cells.every(isPower) ? "size" : undefined;
}

function guessedRole(column: Column): Role {
  const { position, heading, cells, rank, subject, named, said } = column;
  if (position === 0 && CIRCUIT_SIZE.test(heading)) return "size";
  // pandas numbers the rows, from 0, under no heading.
  if (!heading && cells[0] === "0") return "trial";
  const seen = roleByCells(column);
  const role = seen === "group" && named === "curve" ? seen : (named ?? seen);
  // A clock may be the time of day, so it needs a heading to make it a time.
  const isTimed = cells.some((cell) => !cell.includes(":") && hasTimeUnit(cell));
  if (role && (role === "name" || !isTimed)) return role;
  if (column.isOtherFigure || (/^time$/i.test(heading) && TIME_OF_DAY.test(cells[0] ?? "")))
    return "-";
  if (rank !== undefined) return subject && column.isTextual ? "label" : "time";
  const isTelling = said.rest ? readSize(said.rest) > 0 : Object.values(said).some(Boolean);
  return isTimed || (column.isNumeric && (isTelling || namesOperation(column))) ? "time" : "label";
}

function guessRoles(columns: Column[]): void {
  for (const column of columns) column.role = guessedRole(column);
  // Where no heading speaks of time, the names of the rows may.
  if (!columns.some(({ role }) => role === "time"))
    for (const one of columns) if (one.role === "label" && one.isMixed) one.role = "time";
  // Of columns about one thing, such as a mean and a median, only the preferred one is read.
  const times = columns.filter(({ role }) => role === "time");
  const hasPlain = times.some(({ heading, subject }) => heading && !subject);
  for (const [subject, alike] of group(times, ({ subject }) => subject.toLowerCase())) {
    const best = hasPlain && subject ? undefined : least(alike, ({ rank = Infinity }) => rank);
    const isTied = alike.filter(({ heading }) => heading === best?.heading).length > 1;
    for (const column of alike) if (column !== best || isTied) column.role = "-";
  }
}

/** Beside BN254, "Foo" is a curve; beside arkworks, a library; and bare numbers are what the corner says. */
function explain(times: Column[], corner: Role | undefined, hasSizes: boolean): void {
  const isOnly = (key: "curve" | "library") => times.some(({ said }) => said[key] && !said.rest);
  const [areCurves, areLibraries] = [isOnly("curve"), isOnly("library")];
  const areLarge = !hasSizes && times.some(({ subject }) => readSize(subject) > MOST_THREADS);
  for (const { said, subject } of times) {
    const [number, isUnknown] = [readSize(subject), said.rest && !said.curve && !said.library];
    if (number >= 0 && corner === "threads") said.threads = number;
    else if (number >= 0 && corner === "log2") said.size = 2 ** number;
    else if (number >= 0 && (corner === "size" || areLarge)) said.size = number;
    else if (isUnknown && areCurves) said.curve = ownId(said.rest);
    else if (isUnknown && areLibraries) said.library = libraryId(said.rest);
    else continue;
    said.rest = "";
  }
}

/** A column that counts calls, beside a time whose heading does not say that it is for one. */
export function countsOfCalls(columns: Column[]): Column | undefined {
  const isBare = ({ role, heading }: Column) => role === "time" && !PER_CALL.test(heading);
  if (!columns.some(isBare) || columns.some(({ heading }) => /^cpu\b/i.test(heading))) return;
  return columns.find(({ heading, isNumeric }) => isNumeric && CALLS.test(heading));
}

type Named = Pick<Column, "role" | "unit">[] | undefined;

/** `hasTopic` says whether a heading above the table names an operation. */
export function layoutOf(headings: string[], rows: string[][], hasTopic: boolean, named: Named) {
  const columns = headings.map((heading, position) => columnOf(heading, position, rows));
  if (!named) guessRoles(columns);
  for (const [i, { role, unit }] of named?.entries() ?? [])
    Object.assign(columns[i] as Column, { role, unit: columns[i]?.unit ?? unit });
  const times = columns.filter(({ role }) => role === "time");
  const corner = columns[0] as Column;
  const ofCorner = corner.isTextual ? guessedRole(corner) : undefined;
  const hasSizes = columns.some(({ role, isNumeric }) => /size|log2/.test(role) && isNumeric);
  explain(times, ofCorner, hasSizes);
  // The corner can name the row of headings, and not the column below it.
  const key = (ofCorner === "log2" ? "size" : ofCorner) as keyof Column["said"];
  if (!named && times[0] && times.every(({ said }) => said[key]))
    corner.role = roleByCells(corner) ?? "name";
  for (const [role, [, ...later]] of group(columns, ({ role }) => role))
    if (role !== "time" && role !== "-") for (const column of later) column.role = "label";
  if (named || columns.some(({ role }) => role === "name")) return columns;
  const labels = columns.filter(({ role, heading }) => role === "label" && !REMARKS.test(heading));
  const names =
    labels.find(({ cells }) => cells.some((cell) => operationIn(cell))) ??
    labels.find(({ isTextual }) => isTextual && !hasTopic && !times.some(namesOperation));
  if (names) names.role = "name";
  return columns;
}
