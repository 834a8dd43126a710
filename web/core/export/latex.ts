// LaTeX in ASCII alone, which pdfLaTeX takes as it is. Whatever users wrote stays text.
import { max, sum } from "d3-array";
import type { Table } from "../base/table.ts";
import { credit, footnotes } from "./table.ts";

const inMath = (names: Record<string, string>) =>
  Object.entries(names).flatMap(([signs, name]) =>
    [...signs].map((sign) => [sign, `$\\${name}$`] as const),
  );
const letters = (signs: string, names: string) =>
  Object.fromEntries(names.split(" ").map((name, i) => [signs.charAt(i), name]));

const SIGNS = new Map<string, string>([
  ["\\", String.raw`\textbackslash{}`],
  ["^", String.raw`\textasciicircum{}`],
  ["~", String.raw`\textasciitilde{}`],
  ["<", String.raw`\textless{}`],
  [">", String.raw`\textgreater{}`],
  ["|", String.raw`\textbar{}`],
  // TeX would join a backtick to a `!` or a `?` before it.
  ["`", String.raw`\textasciigrave{}`],
  // After `\\`, these would be read as its options.
  ["[", "{[}"],
  ["*", "{*}"],
  // Two hyphens in a row would become a dash.
  ["--", "-{}-{}"],
  ["−", "$-$"],
  ["–", "--"],
  ["—", "---"],
  ["’", "'"],
  ["“", "{``}"],
  ["”", "{''}"],
  // A straight quote would be set as a closing one, or made active by babel.
  ['"', "{''}"],
  ["…", String.raw`\ldots{}`],
  ["§", String.raw`\S{}`],
  ...inMath({
    µ: "mu",
    "×": "times",
    "·⋅∙": "cdot",
    "∗": "ast",
    "÷∕": "div",
    "∧": "wedge",
    "⋯": "cdots",
  }),
  ...inMath({
    "≤": "le",
    "≥": "ge",
    "≠": "ne",
    "≈": "approx",
    "≪": "ll",
    "†": "dagger",
    "‡": "ddagger",
    ℓ: "ell",
  }),
  ...inMath(
    letters(
      "αβγδεζηθικλμνξπρστυφχψω",
      "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega",
    ),
  ),
  ...inMath(letters("ΓΔΘΛΞΠΣΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega")),
]);
const ACCENTS = new Map(
  Object.entries({ "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"' }),
);
const PIECES = /(?<![\d.])2\^\d+(?:\.\d+)?|[⁰¹²³⁴-⁹]+|[₀-₉]+|--|[^\w ]|_/gu;
/** TeX measures a caption as one line, and stops at one of over 16,383 points. */
const LONGEST_CAPTION = 800;

function sign(piece: string): string {
  if (/^[!-~]$/.test(piece)) return "&%$#_{}".includes(piece) ? `\\${piece}` : piece;
  const [, letter, mark = ""] = /^([a-z])(.)$/i.exec(piece.normalize("NFD")) ?? [];
  if (ACCENTS.has(mark)) return `\\${ACCENTS.get(mark)}{${letter}}`;
  return `{[}U+${piece.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;
}

export function latexText(text: string): string {
  return text.replace(/\s+/g, " ").replace(PIECES, (piece) => {
    if (piece.startsWith("2^")) return `$2^{${piece.slice(2)}}$`;
    if (/[⁰¹²³⁴-⁹₀-₉]/.test(piece))
      return `$${/[₀-₉]/.test(piece) ? "_" : "^"}{${piece.normalize("NFKC")}}$`;
    return SIGNS.get(piece) ?? sign(piece);
  });
}

/** A sentence, with its full stop. */
const stopped = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

/** Tables or a figure, each with its caption. The notes go under the last. */
export function floatOf(
  environment: "table" | "figure",
  packages: string,
  parts: { caption: (string | undefined)[]; body: string[] }[],
  notes: string[],
  url?: string,
): string {
  const floats = parts.flatMap(({ caption, body }, place) => {
    const text = caption.flatMap((sentence) => (sentence ? stopped(sentence) : [])).join(" ");
    const isLong = text.length > LONGEST_CAPTION;
    const title = `\\caption{${latexText(isLong ? `${text.slice(0, LONGEST_CAPTION)}…` : text)}}`;
    const said = [...(isLong ? [text] : []), ...new Set(notes)].filter(Boolean).join(" ");
    const below = `\\par\\smallskip\\parbox{\\linewidth}{\\footnotesize\\raggedright ${latexText(said)}}`;
    const lines = [
      "\\centering",
      ...(environment === "table" ? [title, ...body] : [...body, title]),
      ...(said && place === parts.length - 1 ? [below] : []),
    ];
    return [
      `\\begin{${environment}}`,
      ...lines.map((line) => `  ${line}`),
      `\\end{${environment}}`,
    ];
  });
  const address = url ? [`% From ${new URL(url).href}`] : [];
  return [`% Needs \\usepackage{${packages}}`, ...address, ...floats, ""].join("\n");
}

/** In characters: the widest column that does not wrap, and the widest table that surely fits a page. */
const [WIDEST_COLUMN, WIDEST_TABLE] = [44, 56];
/** A float cannot break across pages, so a table of more lines than this goes on in another. */
const MOST_LINES = 42;

/** Opens a box that shrinks to the page's width. Without graphicx it still compiles, at its full width. */
const SHRUNK = [
  String.raw`\small\setlength{\tabcolsep}{4pt}\providecommand{\resizebox}[3]{#3}%`,
  String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%`,
];

/** `url` is the link that reproduces the table. */
export function toLatex(table: Table, url?: string): string {
  const { caption, headline, columns, rows, best, breaks = [], sources } = table;
  const lengths = columns.map((_, i) => max(rows, (row) => row[i]?.length) ?? 0);
  const widths = columns.map(({ heading }, i) => Math.max(heading.length, lengths[i] ?? 0) + 2);
  const isWide = sum(widths) > WIDEST_TABLE;
  const kinds = columns.map(({ isNumeric }, i) =>
    (lengths[i] ?? 0) > WIDEST_COLUMN ? `p{${WIDEST_COLUMN / 2}em}` : isNumeric ? "r" : "l",
  );
  // In a wide table, a heading is stacked to about the width of its column.
  const headings = columns.map(({ heading, isNumeric }, i) => {
    const line = new RegExp(String.raw`\S.{0,${Math.max(lengths[i] ?? 0, 10)}}(?=\s|$)|\S+`, "g");
    const lines = (isWide && heading.match(line)) || [heading];
    const stack = lines.map(latexText).join("\\\\");
    return lines.length > 1
      ? `\\begin{tabular}[b]{@{}${isNumeric ? "r" : "l"}@{}}${stack}\\end{tabular}`
      : stack;
  });
  const pages: string[][] = [[]];
  let used = 0;
  for (const [i, row] of rows.entries()) {
    const lines = Math.ceil((max(row, (cell) => cell.length) || 1) / WIDEST_COLUMN);
    if (used > 0 && used + lines > MOST_LINES * Math.min(Math.max(sum(widths) / 90, 1), 1.6)) {
      pages.push([]);
      used = 0;
    }
    const cells = row.map((cell, j) =>
      best?.[i]?.includes(j) ? `\\textbf{${latexText(cell)}}` : latexText(cell),
    );
    pages
      .at(-1)
      ?.push(
        ...(used === 0 || breaks.includes(i) ? ["\\midrule"] : []),
        `${cells.join(" & ")} \\\\`,
      );
    used += lines;
  }
  const parts = pages.map((page, place) => {
    const tabular = [
      `\\begin{tabular}{${kinds.join("")}}`,
      ...["\\toprule", `${headings.join(" & ")} \\\\`, ...page, "\\bottomrule"].map(
        (line) => `  ${line}`,
      ),
      "\\end{tabular}",
    ];
    return {
      caption: [caption || "Figures from zkgauge", place > 0 ? "Continued" : headline],
      body: isWide ? [...SHRUNK, ...tabular, "\\unskip}"] : tabular,
    };
  });
  const notes = [...footnotes(table), ...(sources ? [credit(sources)] : [])];
  return floatOf("table", isWide ? "booktabs,graphicx" : "booktabs", parts, notes, url);
}
