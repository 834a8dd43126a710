// Turns Markdown and HTML into the text that a person sees. marked and htmlparser2 do the parsing.
import { Parser } from "htmlparser2";
import { parseInline } from "marked";
import { InputError } from "../../../base/errors.ts";
import { remembering } from "../../parsing/remembering.ts";
import type { Line } from "../../parsing/types.ts";

/** Most marked cells are only bold or code, which needs no parser. */
const WRAPPED = /^(?:\*\*|`)([\w.]+(?: [\wµ]+)?)(?:\*\*|`)$/;
const HAS_MARKUP = /[*`<&[\\]|(?<!\w)_/;
/** marked's time grows with the square of some texts' length, and no name or time is this long. */
const LONGEST_MARKUP = 300;
const STYLE = /^(?:[abiu]|strong|em|code|kbd|tt|samp|span|font|mark|ins|small|sub|img|summary)$/;
const BLOCK = /^(?:br|p|div|center|li|h\d|caption|t(?:able|head|body|foot|r|d|h))$/;
const OPTIONS = { async: false, gfm: false } as const;
const MOST_COLUMNS = 200;
const MOST_NESTED = 1000;

/** Any other tag stays, since it may be a type, as in `msm<G2>`, or may strike a figure out. */
const textOfTag = (tag: string) =>
  tag === "sup" ? "^" : BLOCK.test(tag) ? " " : STYLE.test(tag) ? "" : `<${tag}>`;
const squeezed = (text: string) => text.replace(/[\s│]+/g, " ").trim();

const rendered = remembering((markdown) => {
  let text = "";
  // The asterisks of 2**10 are a power, and no emphasis.
  const html = parseInline(markdown.replace(/(?<=\d)\*\*(?=\d)/g, "^"), OPTIONS);
  new Parser({
    onopentagname: (tag) => (text += textOfTag(tag)),
    ontext: (part) => (text += part),
  }).end(html);
  return squeezed(text.replaceAll("\\|", "|"));
});

/** The text of a cell or a line of Markdown. */
export const plainText = (markdown: string): string =>
  markdown.length <= LONGEST_MARKUP && HAS_MARKUP.test(markdown)
    ? (WRAPPED.exec(markdown)?.[1] ?? rendered(markdown))
    : markdown;

/** Rewrites a line that is an HTML heading as a Markdown heading. Other lines pass unchanged. */
export function markdownHeading(line: string): string {
  const level = /^\s*<h([1-6])\b/i.exec(line)?.[1];
  return level ? `${"#".repeat(Number(level))} ${plainText(line.split(/<\/h/i)[0] ?? "")}` : line;
}

/** Redraws each HTML table as lines with `│` between cells. Other lines pass unchanged. */
export function redrawingHtml(take: (line: Line) => void): (line: Line) => void {
  let [current, depth, nesting, text] = [undefined as unknown as Line, 0, 0, ""];
  let open: Record<string, string> | undefined;
  // A cell stays in its columns until it has been in as many rows as it spans.
  let cells: ({ text: string; rows: number } | undefined)[] = [];
  // Headings on several rows become one heading for each column.
  let [header, isHeader]: [{ at: Line; row: string[] }?, boolean?] = [];
  const draw = (row: string[], at = current) => take({ ...at, text: `│${row.join("│")}│` });
  function endText(): void {
    if (text.trim()) take({ ...current, text: squeezed(text) });
    text = "";
  }
  function endCell({ rowspan, colspan }: Record<string, string>): void {
    const cell = { text: squeezed(text), rows: Number(rowspan) };
    for (let i = 0, left = Number(colspan) || 1; left > 0 && i < MOST_COLUMNS; i++)
      if (!cells[i]) [cells[i], left] = [cell, left - 1];
    [text, open] = ["", undefined];
  }
  function endRow(): void {
    const row = Array.from(cells, (cell) => cell?.text ?? "");
    const above = (own: string, i: number) => [...new Set([header?.row[i], own])].join(" ").trim();
    if (new Set(cells).size === 1) draw(row.slice(0, 1));
    else if (isHeader && (header?.row.join().length ?? 0) < LONGEST_MARKUP)
      header = { at: header?.at ?? current, row: row.map(above) };
    else {
      if (header) for (const drawn of [header.row, ["─"]]) draw(drawn, header.at);
      [header, isHeader] = [undefined, false];
      draw(row);
    }
    cells = cells.map((one) => (one && one.rows > 1 ? { ...one, rows: one.rows - 1 } : undefined));
  }
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (++nesting > MOST_NESTED)
        throw new InputError("limit", `Line ${current.line} has too many unclosed HTML tags.`);
      if (tag === "table") [depth, cells, isHeader] = [depth + 1, [], true];
      if (tag === "td" || tag === "th") {
        endText();
        [open, isHeader] = [attributes, isHeader && tag === "th"];
      } else if (open) text += textOfTag(tag);
    },
    ontext: (part) => (text += part),
    onclosetag(tag) {
      nesting--;
      if (open && (tag === "td" || tag === "th")) endCell(open);
      else if (tag === "tr") endRow();
      else if (!open && BLOCK.test(tag)) endText();
      if (tag !== "table") return;
      draw(header?.row ?? []);
      [depth, header] = [depth - 1, undefined];
    },
  });
  return (line) => {
    if (depth === 0 && !/^\s*<(?:.*<)?table\b/i.test(line.text)) return take(line);
    current = line;
    parser.write(`${line.text}\n`);
    if (depth === 0) endText();
  };
}
