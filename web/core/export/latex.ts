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
    "±": "pm",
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
      ...(environment === "table" ? [title, "\\smallskip", ...body] : [...body, title]),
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

/** In characters: the widest cell that does not wrap, a table that fits a page, and one that can shrink to fit. */
const [WIDEST_CELL, FITTING, SHRINKABLE] = [44, 56, 112];
/** A float cannot break across pages, so a table of more lines than this goes on in another. */
const MOST_LINES = 44;

/** Opens a box that shrinks to the page's width. Without graphicx it still compiles, at its full width. */
const SHRUNK = [
  String.raw`\small\setlength{\tabcolsep}{4pt}\providecommand{\resizebox}[3]{#3}%`,
  String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\begin{tabular}{@{}l@{}}`,
];

/** Each column's kind and width, and its heading in lines of about that width. */
function measured({ columns, rows }: Table) {
  return columns.map(({ heading, isNumeric, isName }, place) => {
    const longest = max(rows, (row) => row[place]?.length) ?? 0;
    const length = Math.min(longest, WIDEST_CELL);
    const line = new RegExp(String.raw`\S.{0,${Math.max(length, 12)}}(?=\s|$)|\S+`, "g");
    const lines = heading.match(line) ?? [""];
    const side = isNumeric ? "r" : "l";
    const stack = lines.map(latexText).join("\\\\");
    return {
      place,
      isName: place === 0 || isName,
      headingLines: lines.length,
      width: Math.max(length, ...lines.map((one) => one.length)) + 2,
      kind: longest > length ? `p{${length / 2}em}` : side,
      heading:
        lines.length > 1 ? `\\begin{tabular}[b]{@{}${side}@{}}${stack}\\end{tabular}` : stack,
    };
  });
}

/** Splits a list wherever its sizes would add up to more than `most`. */
function portions<T>(items: T[], sizeOf: (item: T) => number, most: number): T[][] {
  const all: T[][] = [[]];
  for (const item of items) {
    const last = all.at(-1) as T[];
    if (last.length > 0 && sum(last, sizeOf) + sizeOf(item) > most) all.push([item]);
    else last.push(item);
  }
  return all;
}

/** `url` is the link that reproduces the table. */
export function toLatex(table: Table, url?: string): string {
  const { caption, headline, rows, best, breaks = [], sources } = table;
  const columns = measured(table);
  const widthOf = ({ width }: (typeof columns)[0]) => width;
  const names = columns.filter(({ isName }) => isName);
  // Columns that would shrink past reading go on in a block below, which repeats the rows' names.
  const blocks = portions(
    columns.filter(({ isName }) => !isName),
    widthOf,
    SHRINKABLE - sum(names, widthOf),
  );
  const linesOf = (row: number) =>
    sum(
      blocks,
      (block) =>
        max([...names, ...block], ({ place }) =>
          Math.ceil((rows[row]?.[place]?.length || 1) / WIDEST_CELL),
        ) ?? 1,
    );
  const cell = (row: number, place: number) => {
    const text = latexText(rows[row]?.[place] ?? "");
    return best?.[row]?.includes(place) ? `\\textbf{${text}}` : text;
  };
  const tabular = (shown: typeof columns, page: number[]) => [
    `\\begin{tabular}{${shown.map(({ kind }) => kind).join("")}}`,
    "  \\toprule",
    `  ${shown.map(({ heading }) => heading).join(" & ")} \\\\`,
    ...page.flatMap((row, i) => [
      ...(i === 0 || breaks.includes(row) ? ["  \\midrule"] : []),
      `  ${shown.map(({ place }) => cell(row, place)).join(" & ")} \\\\`,
    ]),
    "  \\bottomrule",
    "\\end{tabular}",
  ];
  const isWide = sum(columns, widthOf) > FITTING || blocks.length > 1;
  // Each block has its headings, its rules and a gap.
  const overhead = sum(blocks, (block) => 3 + (max(block, (one) => one.headingLines) ?? 1));
  const parts = portions([...rows.keys()], linesOf, MOST_LINES - overhead).map((page, i) => {
    const body = blocks.flatMap((block, j) => [
      ...(j > 0 ? ["\\\\ \\\\"] : []),
      ...tabular([...names, ...block], page),
    ]);
    return {
      caption: [caption || "Figures from zkgauge", i > 0 ? "Continued" : headline],
      body: isWide ? [...SHRUNK, ...body, "\\end{tabular}}"] : body,
    };
  });
  const notes = [...footnotes(table), ...(sources ? [credit(sources)] : [])];
  return floatOf("table", isWide ? "booktabs,graphicx" : "booktabs", parts, notes, url);
}
