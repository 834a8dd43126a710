// Generates documents as people paste them: tables of many layouts, prose and the output of tools. It
// records where it put each time, and shares no code or word list with the readers.
import fc from "fast-check";

const NS = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9 };
const one = (...choices) => fc.constantFrom(...choices);
const unit = one(...Object.keys(NS));

const STEPS = ["prove", "Key generation", "msm_G1", "witness", "Verify proof", "fold", "FFT"];
const COUNTS = ["Constraints", "Proof size", "R1CS", "Leaves"];
const TIME_HEADINGS = [
  ...["Time", "Proving time", "Median", "Mean", "Duration", "Max", "Min", "Total", "p99"],
  ...["M3 Max", "Pixel 8", "Result", "before", "after", "MSM", "BN254", "arkworks", "t1", ""],
];

const timeColumn = fc.record({
  heading: one(...TIME_HEADINGS),
  unit,
  unitIn: one("cell", "cell", "heading", "nowhere"),
  mark: one("%", "%", "%", "**%**", "% 🏆", "~%", "% (2.1x)"),
});

const table = fc.record({
  kind: one("table"),
  style: one("markdown", "html", "box", "ascii", ",", ";", "\t", "aligned"),
  title: one("", "## Server", "On the phone:", "We measured this, twice."),
  corner: one("Step", "Operation", "name", "Circuit", ""),
  hasHeader: one(true, true, true, true, false),
  steps: fc.shuffledSubarray(STEPS, { minLength: 1, maxLength: 4 }),
  times: fc.array(timeColumn, { minLength: 1, maxLength: 3 }),
  other: one("", "", "size", "Constraints", "Memory (MB)", "Leaves", "Notes"),
  countRow: one("", "", "", ...COUNTS),
  between: one("", "", "", "blank", "warning", "total"),
});

const line = fc.record({
  kind: one("line"),
  unit,
  form: one(
    "NAME: TIME",
    "- NAME took TIME",
    "We think that NAME takes about TIME on a laptop.",
    "NAME: fast, or TIME (we hope)",
    "[INFO] NAME finished, elapsed=TIME, ok",
    "### NAME in TIME",
    "<p>NAME needs <b>TIME</b>.</p>",
    "test NAME ... bench: NANOS ns/iter (+/- 0)",
    "BenchmarkNAME-8 100 NANOS ns/op",
  ),
});

export const documents = fc.record({
  pieces: fc.array(fc.oneof({ weight: 2, arbitrary: table }, line), { minLength: 1, maxLength: 4 }),
  /** How the author writes the digits 1234: as 123.4, 123,4, 1,234 or 1.234. */
  digits: one("point", "point", "comma", "thousands", "three decimals"),
});

function drawn(rows, { style, hasHeader }) {
  const barred = (bar) => (cells) => `${bar} ${cells.join(` ${bar} `)} ${bar}`;
  const html = (cell) => cell.replace(/\*\*(.*)\*\*/, "<b>$1</b>");
  const tags = (cells, tag) => cells.map((cell) => `<${tag}>${html(cell)}</${tag}>`).join("");
  const quoted = (cell) => (cell.includes(style) ? `"${cell}"` : cell);
  const draw = {
    markdown: barred("|"),
    ascii: barred("|"),
    box: barred("│"),
    html: (cells, i) => `<tr>${tags(cells, i === 0 && hasHeader ? "th" : "td")}</tr>`,
    aligned: (cells) => cells.map((cell) => cell.padEnd(32)).join(""),
  }[style];
  return rows.map(draw ?? ((cells) => cells.map(quoted).join(style)));
}

/** Returns the text, every time in it, and for each table what its author would say of its columns. */
export function pasted({ pieces, digits }) {
  const [lines, times, tables] = [[], [], []];
  // Every number has digits of its own, so a time that is read can be traced to its place.
  let last = 1000;
  const fresh = () => (last += last % 10 === 9 ? 12 : 10 + 1);
  const number = () => {
    const [n, scale] = [String(fresh()), { point: 10, comma: 10, thousands: 1 }[digits] ?? 1000];
    const at = scale === 10 ? 3 : 1;
    const text = `${n.slice(0, at)}${digits === "point" ? "." : ","}${n.slice(at)}`;
    return { text, value: Number(n) / scale };
  };
  const plant = (unit, place) => {
    const { text, value } = number();
    times.push({ ns: value * NS[unit], unit, text, looksLikeTime: true, ...place });
    return text;
  };

  function addTable(layout) {
    // Spreadsheets write semicolons only where the comma is the decimal mark.
    const style = layout.style === ";" && digits === "thousands" ? "\t" : layout.style;
    const { title, corner, hasHeader, steps, other, countRow, between } = layout;
    const isDocument = style === "markdown" || style === "html";
    lines.push(...(title ? [title, ""] : []), ...(style === "html" ? ["<table>"] : []));
    const top = lines.length + 1;
    const add = (cells, isHeader) => lines.push(drawn([cells], { style, hasHeader: isHeader })[0]);
    const headings = layout.times.map(({ heading, unit, unitIn }) =>
      unitIn === "heading" ? `${heading} (${unit})`.trim() : heading || "value",
    );
    if (hasHeader) add([corner, ...(other ? [other] : []), ...headings], true);
    const rule = { markdown: "|---|---|", ascii: "+-----+-----+", box: "├───┼───┤" }[style];
    if (hasHeader && rule) lines.push(rule);
    const otherCell = (line) =>
      other === "Notes" ? `cold ${plant("ms", { line, top, heading: other })} ms` : `${fresh()}`;
    // A count has no place under a heading that says that its column holds times.
    const saysTime = ({ heading, unitIn }) =>
      unitIn === "heading" || /time|me[ad]|dur|MSM/i.test(heading);
    const hasCount =
      hasHeader && countRow && (countRow === "Constraints" || !layout.times.some(saysTime));
    if (hasCount) add([countRow, ...(other ? ["-"] : []), ...headings.map(() => `${fresh()}`)]);
    for (const [i, step] of [...steps, ...(between === "total" ? ["Total"] : [])].entries()) {
      if (i === 1 && between === "blank") lines.push("");
      if (i === 1 && between === "warning" && !isDocument) lines.push("warning: it is hot here.");
      const line = lines.length + 1;
      const cells = layout.times.map(({ unit, unitIn, mark }, at) => {
        const heading = headings[at];
        const isShown = unitIn === "cell" || (hasHeader && /time|\(/i.test(heading));
        const text = plant(unit, { line, top, heading, looksLikeTime: isShown });
        return (isDocument ? mark : "%").replace("%", unitIn === "cell" ? `${text} ${unit}` : text);
      });
      add([step, ...(other ? [otherCell(line)] : []), ...cells]);
    }
    if (style === "html") lines.push("</table>");
    const said = layout.times.map(({ unit, unitIn }) =>
      hasCount && unitIn !== "cell" ? "label" : `time:${unit}`,
    );
    const words = ["name", ...(other ? [other === "size" ? "size" : "label"] : []), ...said];
    tables.push({ top, hasHeader, words });
  }

  for (const [i, piece] of pieces.entries()) {
    // Rows with no header that follow another table are more rows of that table.
    if (piece.kind === "table")
      addTable({ ...piece, hasHeader: piece.hasHeader || tables.length > 0 });
    else {
      const isTool = piece.form.includes("NANOS");
      const place = { line: lines.length + 1 };
      if (isTool) times.push({ ns: fresh(), looksLikeTime: true, ...place });
      const time = isTool ? `${last}` : `${plant(piece.unit, place)} ${piece.unit}`;
      lines.push(piece.form.replace("NAME", `Step${"ABCD"[i]}`).replace(/TIME|NANOS/, time));
    }
    lines.push("");
  }
  const decimal = digits === "point" || digits === "thousands" ? "." : ",";
  return { text: lines.join("\n"), times, tables, decimal };
}
