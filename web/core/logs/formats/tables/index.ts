// Reads the tables of one file, and decides whether one that cannot be read refuses the file.
import { groups, sort } from "d3-array";
import { InputError } from "../../../base/errors.ts";
import type { Output, ReadOptions } from "../../parsing/types.ts";
import { addBlocks, type Block } from "./blocks.ts";
import { rowError } from "./cells.ts";
import { columnsError, namedColumns } from "./columns.ts";
import type { Grid } from "./finder.ts";
import { tableReader } from "./rows.ts";
import { isHarnessTable, readHarnessTable } from "./zk-harness.ts";

type Outputs = (format: string) => Output;

/** Returns zk-Harness's runs, and why each unread table is unread. A sure one has a heading of times. */
export function readTables(all: Grid[], path: string, outputs: Outputs, options: ReadOptions) {
  const provers = groups(all.filter(isHarnessTable), ({ heading }) => heading).flatMap(
    ([, same]) => {
      const whole = { ...(same[0] as Grid), parts: same.flatMap(({ parts }) => parts) };
      return readHarnessTable(whole, path, outputs("zk-harness"), options);
    },
  );
  const output = outputs("table");
  const grids = all.filter((grid) => grid.parts.length > 0 && !isHarnessTable(grid));
  const [lists, [first]] = [options.columns ?? [], grids];
  const isUsed = grids.some(({ header }) => namedColumns(lists, path, header));
  if (first && lists.length > 0 && !isUsed && !options.isOneOfSeveral) {
    const words = `${first.header.line}=${first.header.cells.map(() => "?")}`;
    throw columnsError(`${path}: no table has the line and columns of "${lists.at(-1)}".`, words);
  }
  const [blocks, faults]: [Block[][], { error: InputError; isSure: boolean }[]] = [[], []];
  for (const grid of grids) {
    const { read, skipped, times } = tableReader(grid, path, options, grids.length === 1);
    try {
      blocks.push(read());
      for (const { line, cause } of sort(skipped, ({ line }) => line))
        output.skip(`line ${line}: ${cause}`);
    } catch (error) {
      if (!(error instanceof InputError) || error.refusal.kind === "limit") throw error;
      const lines = `${grid.header.line} to ${grid.parts.at(-1)?.lines.at(-1)}`;
      output.skip(`${error.message.slice(path.length + 2)} Lines ${lines} are not read`);
      const isSure = grid.delimiter[0] !== " " && times.some(({ rank }) => rank !== undefined);
      faults.push({ error, isSure });
    }
  }
  addBlocks(blocks.flat(), output);
  if (all[0] && all.every(({ parts }) => parts.length === 0))
    faults.push({ error: rowError(path, all[0].header, "the table has no rows."), isSure: false });
  return { provers, faults };
}
