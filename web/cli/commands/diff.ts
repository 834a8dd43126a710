import { type Command, InvalidArgumentError, Option } from "commander";
import type { DiffOptions } from "../common/diff.ts";
import { jsonOption } from "../common/output.ts";
import { repeatable, setOption, threadsOption } from "../common/query.ts";
import { withLogOptions } from "./ingest.ts";

function share(text: string): number {
  const [, digits] = /^(\d+(?:\.\d+)?) ?%?$/.exec(text) ?? [];
  // 0.1 could be a tenth, or a tenth of a percent.
  const isClear = digits && (text.endsWith("%") || Number(digits) === 0 || Number(digits) > 1);
  if (isClear) return Number(digits) / 100;
  throw new InvalidArgumentError("Give a percentage, such as 10%.");
}

export function addDiff(program: Command): void {
  withLogOptions(program.command("diff"))
    .description("say what changed between two runs, and what that does to a prover")
    .argument("<old>", "a log, a record, or a folder of either")
    .argument("<new>", "the same, after the change")
    .option("--formula <formula>", "price this on both (repeatable)", repeatable)
    .addOption(setOption())
    .option(
      "--fail-above <percent>",
      "exit with 1 if anything is slower by more, or is missing",
      share,
    )
    .option("--allow-missing", "let --fail-above pass where the new run lacks benchmarks")
    .option("--curve <curve>", "the curve of the formulas, and of benchmarks that name none")
    .option("--library <library>", "likewise, the library")
    .option("--machine <machine>", "which to take, where records are of several")
    .option("--run <run>", "which to take, where a log has several")
    .addOption(threadsOption())
    .addOption(jsonOption())
    .addOption(
      new Option("--format <format>", "how to print the answer")
        .choices(["text", "markdown", "json"])
        .conflicts("json"),
    )
    .addHelpText(
      "after",
      '\nExample:\n  zkgauge diff main.txt branch.txt --formula "groth16_prove(2^20)" --fail-above 10%',
    )
    .action(async (old: string, now: string, options: DiffOptions) =>
      (await import("../common/diff.ts")).printDiff(old, now, options),
    );
}
