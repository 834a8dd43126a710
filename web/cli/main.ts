// The zkgauge command. Exit status: 0 done, 1 bad input, 2 bad usage.
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { messageOf, refusalOf } from "../core/base/errors.ts";
import { printable } from "../core/base/text.ts";
import { addAnalyses } from "./commands/analyses.ts";
import { addCost } from "./commands/cost.ts";
import { addCount } from "./commands/count.ts";
import { addDiff } from "./commands/diff.ts";
import { addEstimate } from "./commands/estimate.ts";
import { addIngest } from "./commands/ingest.ts";
import { addList } from "./commands/list.ts";
import { addServe } from "./commands/serve.ts";
import { addValidate } from "./commands/validate.ts";
import { refuse } from "./common/output.ts";
import { takesSeveral } from "./common/query.ts";

const BAD_USAGE = 2;

// `zkgauge list | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const program = new Command("zkgauge")
  .description(description)
  .version(version)
  .addHelpText(
    "after",
    '\nExamples:\n  zkgauge estimate "2*msm_G1(2^20) + fft(2^21)"\n  zkgauge cost circuit.r1cs\n  cargo bench | zkgauge ingest -\n  zkgauge serve',
  )
  .exitOverride()
  // Commander quotes the arguments that it refuses.
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .showHelpAfterError("Add --help for the options.");
for (const add of [
  addEstimate,
  addCost,
  addAnalyses,
  addCount,
  addList,
  addIngest,
  addDiff,
  addValidate,
  addServe,
])
  add(program);

for (const command of program.commands)
  for (const option of command.options.filter((one) => !one.isBoolean() && !one.negate)) {
    let isGiven = false;
    command.on(`option:${option.name()}`, () => {
      if (isGiven && !takesSeveral(option))
        command.error(`error: option '${option.flags}' takes one value, and is given twice`);
      isGiven = true;
    });
  }

let wantsJson = false;
program.hook("preAction", (_, command) => {
  wantsJson = command.opts().json === true || command.opts().format === "json";
});

try {
  await program.parseAsync();
} catch (error) {
  const isFromSystem = error instanceof Error && "syscall" in error;
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else if (isFromSystem) refuse({ kind: "unavailable", message: messageOf(error) }, wantsJson);
  else refuse(refusalOf(error), wantsJson);
}
