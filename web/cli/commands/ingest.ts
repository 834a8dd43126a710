import { type Command, Option } from "commander";
import type { IngestOptions } from "../common/ingest.ts";
import { jsonOption } from "../common/output.ts";
import { repeatable, wholeNumber } from "../common/query.ts";

const EXAMPLES = `
Examples:
  zkgauge ingest bench.txt
  zkgauge ingest target/criterion --machine laptop --library arkworks --curve bn254 \\
    --map "commit/{n}=msm_G1(2^n)" --out laptop.json`;

/** The options that say how to read a log. */
export const withLogOptions = (command: Command): Command =>
  command
    .option("--map <name=operation>", "say what a benchmark measures (repeatable)", repeatable)
    .option("--map-file <file>", "the same, one on each line or as a JSON object")
    .option("--unit <unit>", "the unit of a table that names none")
    .option(
      "--columns <list>",
      "what each column of a table holds, such as name,size,time:ms,- (repeatable)",
      repeatable,
    )
    .addOption(new Option("--decimal <mark>", "a table's decimal mark").choices([".", ","]))
    .addOption(
      new Option("--sizes <kind>", "what sizes such as 16 and 20 are").choices([
        "counts",
        "exponents",
      ]),
    );

export function addIngest(program: Command): void {
  withLogOptions(program.command("ingest"))
    .description("read benchmark logs, and turn them into a record")
    .argument("<file...>", "logs or folders, or - for standard input")
    .option("--out <path>", "write the record to this .json file, or into this folder")
    .option("--force", "let --out replace a file that is already there")
    .option("--machine <name>", "the machine that ran the benchmarks")
    .option("--library <library>", "the library that they measure")
    .option("--curve <curve>", "the curve, for benchmarks whose names have none")
    .option("--library-version <version>", "the library's version")
    .option("--threads <count>", "the threads that MSMs and FFTs could use", wholeNumber(1, 65536))
    .option("--date <date>", "when they ran, as YYYY-MM-DD")
    .option("--run <run>", "which run to take, where the log has several")
    .addOption(jsonOption())
    .addOption(new Option("--csv", "print the benchmarks as CSV").conflicts("json"))
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: IngestOptions, command: Command) => {
      if (options.out !== undefined && options.machine === undefined)
        command.error("error: --out needs --machine");
      await (await import("../common/ingest.ts")).ingest(paths, options);
    });
}
