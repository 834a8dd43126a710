// critcmp's tables and `--list` output. The number before each time is a ratio between baselines.
import type { LineFormat } from "../parsing/types.ts";
import { NUMBER, scaledTime } from "../parsing/units.ts";

const CELL = new RegExp(
  String.raw`(?<=\s)\d+[.,]\d\d\s{1,20}(${NUMBER})(?:±|\+/?-)(${NUMBER}) ?([a-zµμ]{1,2})\b`,
  "g",
);

export const critcmp: LineFormat = {
  name: "critcmp",
  markers: ["±", "┬▒", "\ufffd", "+/-", "+-"],
  start(output) {
    let baselines: { name: string; start: number }[] = [];
    let above = "";
    let listed: string | undefined;
    return (line) => {
      const cells = line.includes("±") || line.includes("+") ? [...line.matchAll(CELL)] : [];
      if (cells.length === 0) {
        const words = /^\s*group\s\s/.test(line) ? [...line.matchAll(/\S+(?: \S+)*/g)] : [];
        if (words.length > 1)
          baselines = words.slice(1).map((w) => ({ name: w[0], start: w.index }));
        listed = /^\s*-{3,}\s*$/.test(line) && above ? above : undefined;
        above = line.trim();
        return;
      }
      const label = line.slice(0, cells[0]?.index).trim();
      // In a list, baselines are rows under the benchmark's underlined name.
      const isList = listed !== undefined && cells.length === 1;
      for (const [position, cell] of cells.entries()) {
        const [, value = "", deviation = "", unit = ""] = cell;
        // A row that some baseline lacks is placed by its column.
        const column =
          cells.length === baselines.length
            ? baselines[position]
            : baselines.findLast(({ start }) => start <= cell.index + 1);
        const inTable = baselines.length > 1 || cells.length > 1;
        output.add({
          name: isList ? (listed as string) : label,
          ns: scaledTime(value, unit),
          stddev: scaledTime(deviation, unit),
          run: isList ? label : inTable ? (column?.name ?? `column ${position + 1}`) : undefined,
        });
      }
    };
  },
};
