// Reads the tables of one file, and decides whether one that cannot be read refuses the file.
import { sort } from "d3-array";
import { InputError } from "../../../base/errors.ts";
import type { Output, ReadOptions } from "../../parsing/types.ts";
import { addBlocks, type Block } from "./blocks.ts";
import { rowError } from "./cells.ts";
import { columnsError, namedColumns } from "./columns.ts";
import type { Grid } from "./finder.ts";
import { tableReader } from "./rows.ts";

/** Returns why each unread table is unread, and whether its headings say that it has times. */
export function readTables(all: Grid[], path: string, output: Output, options: ReadOptions) {
  const grids = all.filter(({ parts }) => parts.length > 0);
  for (const list of options.columns ?? []) {
    const isUsed = grids.some(({ header }) => namedColumns([list], path, header));
    if (isUsed || !grids[0] || options.isOneOfSeveral) continue;
    const words = `${grids[0].header.line}=${grids[0].header.cells.map(() => "?")}`;
    throw columnsError(`${path}: no table has the place and the columns of "${list}".`, words);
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
  if (grids[0] || !all[0]) return faults;
  return [{ error: rowError(path, all[0].header, "the table has no rows."), isSure: false }];
}
