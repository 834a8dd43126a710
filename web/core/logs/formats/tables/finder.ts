// Finds the tables in a text, amid prose and other output, and the titles that stand above them.
import { operationIn } from "../../names/words.ts";
import type { Line, Section } from "../../parsing/types.ts";
import { looksLikeTime } from "../../parsing/units.ts";
import { isRule, joiningQuoted, type Row, SPLITTERS, type Splitter } from "./cells.ts";
import { headingOf } from "./headings.ts";
import { plainText, redrawingHtml } from "./markup.ts";
import { hasTimeUnit, timeIn } from "./times.ts";

/** Rows with no other text between them. They are split when they are read, which saves memory. */
export type Part = { section: Section; headings: string[]; texts: string[]; lines: number[] };
/** `heading` is the header as written. `lead` is the line above, which may be a title or name a unit. */
type Top = { header: Row; heading: string; section: Section; lead: string };
export type Grid = Splitter & Top & { parts: Part[] };
type Spaced = Line & { isApart?: boolean; isUnderRule?: boolean };

const LONGEST_HEADER = 5000;
const LONGEST_TITLE = 100;
/** So many rows are kept as one string, since millions of small ones slow the garbage collector. */
const PACKED = 256;
/** These three spare most lines of a large log any closer look. */
const NUMBER_CELL = /(?:^|[,;|│\t]| {2})[^a-z\d]{0,9}\d/i;
const PLAIN_ROW = /^\W{0,4}\w[^:]*?[,;|│\t][ *]{0,3}\d[\d.]*(?: [nµum]?s)?[ *]{0,3}(?:[,;|│\t]|$)/;
const TIME_WORD = /time|mean|median|av[eg]|dura|late|elap|(?<![a-z])(?:[pnuµμm]?s\b|sec)/i;
const JSON_MEMBER = /^[\s{[]*"[^"]*" ?:/;
const FENCE_OR_HEADING = /^\s*(?:```|~~~|#{1,6} )/;

/** The comma of "took 1,234 ms" separates no cells. */
const splitsATime = (delimiter: string, text: string) =>
  delimiter === "," && /[\s:=~]\d{1,3},\d[\d.,]{0,20} ?\p{L}/u.test(text);
/** "1.1G" is a number, and "8 threads" is not. */
const isNumber = (cell: string) => (/\p{L}{3}/u.test(cell) ? hasTimeUnit(cell) : !!timeIn(cell));
/** A sentence, or a piece of a row that was split at the wrong delimiter. */
const isProse = (cell: string) => cell.split(" ").length > 8 || /[\t│]|;\d|\d;|\s\|\s/.test(cell);

/** Whether the cells are a header by their own words, whatever follows them. */
function isHeader(cells: string[], isSentence: boolean, isRow: boolean): boolean {
  const [corner = "", ...rest] = cells;
  const hasNumbers = !isSentence && rest.length > 1 && rest.every(isNumber);
  if (cells.some(isNumber)) return hasNumbers && (!corner || !!headingOf(corner).named);
  const all = TIME_WORD.test(cells.join()) ? cells.map(headingOf) : [];
  const times = all.filter(({ named, rank }) => !named && rank !== undefined);
  const isPlain = !isSentence && !isRow && times.some(({ unit, subject }) => unit || !subject);
  if (times.length === 0 || !all.some(({ named }) => named)) return isPlain;
  // Any sentence splits at its spaces, so such a header can have only one unknown word.
  const unknown = all.filter((one) => !one.named && !one.isOtherFigure && !times.includes(one));
  return !isSentence || (unknown.length <= 1 && times.some(({ subject }) => !subject));
}

/** Whether the next line shows the cells to be a header: by a rule between them, or by its numbers. */
function isAboveRow(cells: string[], { delimiter, split }: Splitter, next: Spaced): boolean {
  const row = delimiter === " " ? [] : split(next.text);
  if (row.length !== cells.length || splitsATime(delimiter, next.text)) return false;
  if (next.isUnderRule && /[|│]/.test(delimiter)) return true;
  if (!cells.slice(1).some(Boolean)) return false;
  return row.some(hasTimeUnit) || (row.some(isNumber) && !cells.some(isNumber));
}

function isRowOf({ header, delimiter }: Grid, text: string, cells: string[], isApart?: boolean) {
  const isAsWide = cells.length >= header.cells.length;
  if (delimiter.startsWith(" ") && !isApart && / \d[\d.,]*$/.test(text)) return true;
  // A lone cell is a title, unless it is a time, a unit, or an operation whose time is missing.
  const [only = "", second] = cells[0] && cells[1] ? cells : cells.filter(Boolean);
  if (!second && !(isAsWide && (isNumber(only) || hasTimeUnit(`1 ${only}`) || operationIn(only))))
    return false;
  if (!isApart && !/(?::|took) \d/.test(text))
    return cells.length === header.cells.length || cells.some(isNumber);
  return isAsWide && cells.some(isNumber) && !splitsATime(delimiter, text);
}

/** A title is a short line that is neither a sentence nor a result. */
function titlesIn(text: string): string[] {
  const title = plainText(text).replace(/^[\s,;|│"-]+|(?<![\s,;|│":])[\s,;|│":]+$/g, "");
  const isOther = title.length > LONGEST_TITLE || /[.!?]$|[,;|\t].*[,;|\t]/.test(title);
  return !title || isOther || looksLikeTime(title) ? [] : [title];
}

/** `leave` gets each line that is no row. `isNamed` says whether the user has named a row's columns. */
export function tableFinder(leave: (line: Line) => void, isNamed: (row: Row) => unknown) {
  const grids: Grid[] = [];
  // Each line is held until the next one comes, which may show it to be a header.
  let [held, above]: [Spaced?, Line?] = [];
  let [isApart, isUnderRule] = [false, false];
  const leadOf = ({ section }: Line) => (above?.section === section ? above.text : "");

  function addRow(grid: Grid, line: Line): void {
    const { section } = line;
    if (above || section !== grid.parts.at(-1)?.section) {
      const titles = [section === grid.section ? grid.lead : "", leadOf(line)].flatMap(titlesIn);
      const headings = [...section.headings, ...titles];
      grid.parts.push({ section, headings, texts: [], lines: [] });
    }
    const { texts, lines } = grid.parts.at(-1) as Part;
    texts.push(line.text);
    if (lines.push(line.line) % PACKED === 0) texts.push(texts.splice(-PACKED).join("\n"));
    above = undefined;
  }

  /** Opens a table at its header, or at its first row if it has no header and the user has named it. */
  function begins(line: Line, isRow: boolean, next?: Spaced): boolean {
    const { text, section } = line;
    if (text.length > LONGEST_HEADER || JSON_MEMBER.test(text)) return false;
    const hasNumbers = NUMBER_CELL.test(text) || NUMBER_CELL.test(next?.text ?? "");
    if (!hasNumbers && !next?.isUnderRule && !TIME_WORD.test(text)) return false;
    for (const splitter of SPLITTERS) {
      const { delimiter, split } = splitter;
      const cells = text.includes(delimiter) ? split(text) : [];
      // Aligned columns leave no trace of an empty corner.
      const isIndented = delimiter === "  " && text.startsWith("  ");
      if (isIndented && split(next?.text ?? "").length === cells.length + 1) cells.unshift("");
      if (cells.length < 2 || cells.some(isProse) || splitsATime(delimiter, text)) continue;
      const isShown =
        isHeader(cells, delimiter === " ", isRow) || (next && isAboveRow(cells, splitter, next));
      const isHeaded = isShown && !cells.some(hasTimeUnit);
      const header = { line: line.line, cells: isHeaded ? cells : cells.map(() => "") };
      if (!isHeaded && (isRow || delimiter === " " || !cells.some(isNumber) || !isNamed(header)))
        continue;
      const heading = isHeaded ? text : "";
      grids.push({ ...splitter, header, heading, section, lead: leadOf(line), parts: [] });
      above = undefined;
      if (isHeaded) leave(line);
      else addRow(grids.at(-1) as Grid, line);
      return true;
    }
    return false;
  }

  function place(line: Spaced, next?: Spaced) {
    const [grid, isAlone] = [grids.at(-1), line.isApart || above !== undefined];
    const { text } = line;
    if (grid && !isAlone && text === grid.heading) return;
    // A line that starts as the header does may be another header, even with no gap before it.
    const corner = grid?.header.cells[0] || "\n";
    const mayFollow = grid && !isAlone && text.includes(grid.delimiter) && !text.includes("took ");
    if (mayFollow && text.lastIndexOf(corner, 2) < 0 && PLAIN_ROW.test(text))
      return addRow(grid, line);
    const cells = grid?.split(text) ?? [];
    const isRow = grid !== undefined && isRowOf(grid, text, cells, isAlone);
    const follows = isRow && !isAlone && cells[0] !== corner;
    const isSurelyRow = follows && cells.some(isNumber);
    if (!isSurelyRow && begins(line, isRow, follows ? undefined : next)) return;
    if (isRow) return addRow(grid, line);
    leave(line);
    above = line;
  }

  const join = joiningQuoted(({ text, line, section }) => {
    if (isRule(text) || FENCE_OR_HEADING.test(text)) {
      if (isRule(text) && /[-=─]/.test(text)) isUnderRule = true;
      else isApart = true;
      return leave({ text, line, section });
    }
    const next = { text, line, section, isApart, isUnderRule };
    if (held) place(held, next);
    [held, isApart, isUnderRule] = [next, false, false];
  });

  /** Call it where another format has taken a line, and at the end. */
  function interrupt(): void {
    join();
    if (held) place(held);
    [held, above, isApart] = [undefined, undefined, true];
  }
  return { grids, read: redrawingHtml(join), interrupt };
}
export type TableFinder = ReturnType<typeof tableFinder>;

export function* rowsOf({ parts, split }: Grid): Generator<Row & { part: Part }> {
  for (const part of parts) {
    let i = 0;
    for (const packed of part.texts)
      for (const text of packed.split("\n"))
        yield { line: part.lines[i++] as number, cells: split(text), part };
  }
}
