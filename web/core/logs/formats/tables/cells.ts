// Splits lines into cells, whatever separates them.
import { dsvFormat } from "d3-dsv";
import { InputError } from "../../../base/errors.ts";
import type { Line } from "../../parsing/types.ts";
import { plainText } from "./markup.ts";

export type Row = { line: number; cells: string[] };
export type Splitter = { delimiter: string; split(line: string): string[] };

const MAX_LINES_IN_A_CELL = 20;
/** A unit stays with its number, or with its heading, and so does a deviation. */
const SPACE = /(?<![±\s])\s+(?![\s([±]|(?:[pnuµμm]?s)(?:\s|$))/;

/** Whether the line is blank, is an empty row, or only draws a border. */
export const isRule = (line: string): boolean => /^[\s,;|:+=─-╿-]*$/.test(line);

export const rowError = (path: string, { line }: Row, cause: string): InputError =>
  new InputError("malformed", `${path}, line ${line}: ${cause}`);

/** Says what is wrong with a row whose values may be in the wrong columns. */
export function widthFault({ cells }: Row, header: Row, delimiter: string): string | undefined {
  const { length } = header.cells;
  const isShort = cells.length < length && delimiter[0] === " ";
  if (!isShort && !(cells.length > length && cells.slice(length).some(Boolean))) return undefined;
  const advice = delimiter === "," ? " Put quotes around any value that has a comma." : "";
  return `there are ${cells.length} cells under ${length} headings.${advice}`;
}

/** It also drops the quotes of `console.table` and the dollar signs of LaTeX. */
const betweenBars = (bar: RegExp, textOf: (cell: string) => string) => (line: string) => {
  const cells = line.trim().split(bar);
  const inner = cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1);
  return inner.map((cell) => textOf(cell.trim()).replace(/^(['$])(.*)\1$/, "$2"));
};

function separatedBy(delimiter: string): Splitter {
  const { parseRows } = dsvFormat(delimiter);
  const spaceBeforeQuote = new RegExp(`(^|${delimiter}) +"`, "g");
  const split = (line: string) => {
    const cells = line.includes('"')
      ? (parseRows(line.replace(spaceBeforeQuote, '$1"'))[0] ?? [])
      : line.split(delimiter);
    return /\s/.test(line) ? cells.map((cell) => cell.trim()) : cells;
  };
  return { delimiter, split };
}

/** In the order that they are tried. */
export const SPLITTERS: Splitter[] = [
  { delimiter: "│", split: betweenBars(/│/, String) },
  { delimiter: "|", split: betweenBars(/(?<!\\)\|/, plainText) },
  ...["\t", ";", ","].map(separatedBy),
  { delimiter: "  ", split: (line) => line.trim().split(/\s{2,}/) },
  { delimiter: " ", split: (line) => line.trim().split(SPACE) },
];

/** Joins the lines that a quoted cell runs over. Call the result with no line at the end. */
export function joiningQuoted(take: (line: Line) => void): (line?: Line) => void {
  let pending: Line[] = [];
  return (line) => {
    if (line && pending.length === 0 && !line.text.includes('"')) return take(line);
    if (line) {
      pending.push(line);
      const text = pending.map((part) => part.text).join(" ");
      const isOpen = /(?:^|[,;\t])"/.test(text) && text.split('"').length % 2 === 0;
      if (!isOpen) pending = [{ ...(pending[0] as Line), text }];
      else if (pending.length < MAX_LINES_IN_A_CELL) return;
    }
    if (pending.length > 0) pending.splice(0).forEach(take);
  };
}
