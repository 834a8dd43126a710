// benchstat's tables of `sec/op`, and the older `time/op`. Each file that it compares is a run.
import type { LineFormat } from "../parsing/types.ts";
import { marginIn, NUMBER, scaledTime } from "../parsing/units.ts";
import { packageIn, threadsIn } from "./go.ts";

type Column = { run: string; start: number };

const OLD_HEADER = /^\s*name(?: \\ time\/op)?\s\s/;
const OLD_COLUMN = /(?<=\s\s)(?!delta\b)\S+(?: time\/op)?/g;
/** A change, such as `-12.50%`, has a sign and no unit. */
const CELL = new RegExp(
  String.raw`(?<=\s)(${NUMBER})([pnµμum\ufffd]?)(?:s?\s{1,3}±|s(?=\s|$))`,
  "g",
);

/** Each starts at a bar. */
function columnsBetweenBars(line: string): Column[] {
  return [...line.matchAll(/│([^│]+)(?=│)/g)].map(({ 1: name = "", index }) => ({
    run: name.trim(),
    start: index,
  }));
}

export const benchstat: LineFormat = {
  name: "benchstat",
  markers: ["sec/op", "time/op"],
  start(output) {
    let [above, scope] = ["", undefined as string | undefined];
    // There are none under the header of another measure, such as B/op.
    let columns: Column[] | undefined;
    return (line) => {
      const previous = above;
      above = line;
      scope = packageIn(line) ?? scope;
      if (/^\s*│/.test(line) && previous.includes("│") && /^\s*│ *\S+\/\S+ /.test(line)) {
        const files = columnsBetweenBars(previous);
        columns = /^\s*│ *sec\/op /.test(line) ? files : [];
        return true;
      }
      if (OLD_HEADER.test(line) && /\/op\b/.test(line)) {
        const names = line.includes("time/op") ? [...line.matchAll(OLD_COLUMN)] : [];
        columns = names
          .filter(([name]) => name !== "name")
          .map(({ 0: name, index }) => ({ run: name.replace(" time/op", ""), start: index }));
        return true;
      }
      const name = columns && /\S+/.exec(line)?.[0];
      if (!name) columns = undefined;
      if (!name || !columns || /^(?:geomean|\[Geo)$/.test(name)) return Boolean(name);
      const cells = [...line.matchAll(CELL)];
      for (const [position, { 1: value = "", 2: prefix = "", index }] of cells.entries()) {
        // A row that some file lacks is placed by its column.
        const column =
          cells.length === columns.length
            ? columns[position]
            : columns.findLast(({ start }) => start <= index + value.length);
        if (!column) continue;
        const ns = scaledTime(value, `${prefix.replace("\ufffd", "µ")}s`);
        const run = columns.length > 1 ? column.run : undefined;
        const noise = marginIn(line.slice(index + value.length));
        output.add({ name, ns, noise, scope, run, threads: threadsIn(name) });
      }
      return cells.length > 0;
    };
  },
};
