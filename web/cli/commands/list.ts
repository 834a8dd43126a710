import type { Command } from "commander";
import { toText } from "../../core/export/table.ts";
import { open } from "../common/open.ts";
import { jsonOption, print, printJson } from "../common/output.ts";
import { dataOption } from "../common/query.ts";

export function addList(program: Command): void {
  program
    .command("list")
    .description("list the configurations that formulas can be priced on")
    .addOption(dataOption())
    .addOption(jsonOption())
    .addHelpText("after", "\nExample:\n  zkgauge list --json")
    .action(async (options: { json?: boolean; data?: string[] }) => {
      const { configurations } = (await open(options)).estimator.index;
      if (options.json) return printJson(configurations);
      const columns = ["Curve", "Library", "Machine", "Operations"].map((heading) => ({ heading }));
      print(
        toText({
          columns,
          rows: configurations.map((c) => [c.curve, c.library, c.machine, c.operations.join(" ")]),
        }),
      );
    });
}
