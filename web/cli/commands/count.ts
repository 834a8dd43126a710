// `zkgauge count`: a formula's operations, counted in its variables.
import type { Command } from "commander";
import { InputError } from "../../core/base/errors.ts";
import { unusedDataNote } from "../../core/dataset/unused.ts";
import { loadCounter } from "../../node/host.ts";
import { open } from "../common/open.ts";
import {
  type FormatOptions,
  formatOption,
  jsonOption,
  print,
  printJson,
  wantsJson,
  warn,
} from "../common/output.ts";
import { FORMULA_HELP, linesOption, type QueryOptions, withQueryOptions } from "../common/query.ts";

interface Options extends QueryOptions, FormatOptions {
  variable: string;
  lines?: string[];
}

async function run(formula: string, options: Options): Promise<void> {
  const { countLines, countsLatex, countsText } = await import("../../core/formula/count.ts");
  const { estimator, records, notes, query } = await open(options, formula);
  const { variable, lines: names = query.line ? [""] : [] } = options;
  loadCounter();
  const { configuration, counts } = await countLines(estimator, query, { names, variable });
  if (counts.length === 0)
    throw new InputError("empty", "There is nothing to count: no line has an operation or a unit.");
  if (wantsJson(options)) printJson({ configuration, variable, counts });
  else if (options.format === "latex") process.stdout.write(countsLatex(counts));
  else print(countsText(counts));
  for (const { message } of notes) warn(message);
  if (records.length > 0 && !estimator.hasUsedOwn) warn(unusedDataNote(records).message);
}

export function addCount(program: Command): void {
  withQueryOptions(program.command("count"))
    .description("count a formula's operations in its variables")
    .argument("<formula>", FORMULA_HELP)
    .addOption(jsonOption())
    .option(
      "--variable <name>",
      "the main variable, which functions in --lines are called with",
      "n",
    )
    .addOption(linesOption("count these lines; by default, every line that is a cost"))
    .addOption(formatOption().choices(["text", "latex", "json"]))
    .addHelpText("after", '\nExample:\n  zkgauge count "hyperkzg_open(n)" --format latex')
    .action(run);
}
