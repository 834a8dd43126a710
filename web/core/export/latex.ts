// LaTeX in ASCII alone, which pdfLaTeX takes with no package but booktabs. Whatever users wrote stays text.
import type { Table } from "../base/table.ts";
import { footnotes } from "./table.ts";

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

/** `url` is the link that reproduces the table. */
export function toLatex(table: Table, url?: string): string {
  const { columns, rows, best, breaks = [] } = table;
  const line = (cells: string[], bold: number[] = []) =>
    `    ${cells.map((cell, i) => (bold.includes(i) ? `\\textbf{${latexText(cell)}}` : latexText(cell))).join(" & ")} \\\\`;
  const sentences = [table.caption, ...footnotes(table)];
  const fitting = sentences.findIndex(
    (_, i) => sentences.slice(0, i + 1).join(" ").length > LONGEST_CAPTION,
  );
  // A table of schemes goes into a paper as it is, so its caption stays short.
  const below = best ? sentences.splice(1) : fitting < 0 ? [] : sentences.splice(fitting);
  return [
    String.raw`% Needs \usepackage{booktabs}`,
    ...(url ? [`% From ${new URL(url).href}`] : []),
    String.raw`\begin{table}`,
    String.raw`  \centering`,
    `  \\caption{${latexText(sentences.join(" ") || "Estimates from zkgauge.")}}`,
    `  \\begin{tabular}{${columns.map(({ isNumeric }) => (isNumeric ? "r" : "l")).join("")}}`,
    String.raw`    \toprule`,
    line(columns.map(({ heading }) => heading)),
    ...rows.flatMap((row, i) => [
      ...(i === 0 || breaks.includes(i) ? [String.raw`    \midrule`] : []),
      line(row, best?.[i]),
    ]),
    String.raw`    \bottomrule`,
    String.raw`  \end{tabular}`,
    ...(below.length > 0
      ? [
          `  \\par\\smallskip\\parbox{\\linewidth}{\\footnotesize\\raggedright ${latexText(below.join(" "))}}`,
        ]
      : []),
    String.raw`\end{table}`,
    "",
  ].join("\n");
}
