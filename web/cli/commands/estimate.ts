import { type Command, Option } from "commander";
import type { Estimate, Query } from "../../core/base/types.ts";
import { notingUnused } from "../../core/dataset/unused.ts";
import { type Estimator, isRefused, type Refused } from "../../core/formula/estimator.ts";
import { exportable } from "../../core/formula/method.ts";
import { estimateTable } from "../../core/formula/reports.ts";
import { answerLines, malformedLine, refuseMisspelt } from "../common/batch.ts";
import { open, withNotes } from "../common/open.ts";
import {
  type FormatOptions,
  formatOption,
  jsonOption,
  printAnswer,
  printSnapshot,
  refuse,
  wantsJson,
  warn,
} from "../common/output.ts";
import { FORMULA_HELP, type QueryOptions, withQueryOptions } from "../common/query.ts";

type Options = QueryOptions & FormatOptions & { batch?: string };

const TEXT_FIELDS = ["formula", "curve", "library", "machine", "method", "line"] as const;

function answerLine(
  estimator: Estimator,
  given: Partial<Query> | undefined,
  name: string,
  defaults: Query,
): Promise<Estimate | Refused> {
  if (given?.formula === undefined) throw malformedLine(name, 'has no "formula"');
  const wrong = TEXT_FIELDS.find((field) => !["string", "undefined"].includes(typeof given[field]));
  if (wrong) throw malformedLine(name, `has a "${wrong}" that is not text`);
  refuseMisspelt(Object.keys(given), Object.keys(defaults), name);
  const known = Object.entries(given).filter(([field]) => field in defaults);
  const set = Object.entries({ ...defaults.set, ...given.set }).map(([name, value]) => [
    name,
    String(value),
  ]);
  return estimator.estimate({
    ...defaults,
    ...Object.fromEntries(known),
    formula: defaults.formula + given.formula,
    set: Object.fromEntries(set),
  });
}

async function batch(path: string, options: Options): Promise<void> {
  const { estimator, records, queryOf } = await open(options);
  await answerLines<Partial<Query>>(path, async (given, name) => {
    const answer = await answerLine(estimator, given, name, queryOf(""));
    return isRefused(answer) ? answer : notingUnused(answer, records);
  });
}

async function single(
  formula: string | undefined,
  options: Options,
  usage: () => never,
): Promise<void> {
  const { estimator, records, snapshot, notes, query } = await open(options, formula);
  if ((formula ?? options.file ?? snapshot) === undefined) usage();
  if (snapshot?.table)
    warn("This snapshot also has a table, which `zkgauge sweep` prints from it.");
  const answer = await estimator.estimate(query);
  if (isRefused(answer)) {
    for (const { message } of notes) warn(message);
    return refuse(answer.error, wantsJson(options), query.formula);
  }
  if (options.format === "snapshot") return printSnapshot(estimator, query);
  const estimate = withNotes(notingUnused(answer, records), notes);
  const table = estimateTable(estimator.index, query, estimate);
  await printAnswer(exportable(estimator.index, query, table, estimate), options);
}

export function addEstimate(program: Command): void {
  withQueryOptions(program.command("estimate"))
    .description("price a formula")
    .argument("[formula]", FORMULA_HELP)
    .addOption(
      new Option(
        "--batch <file>",
        "read JSON lines {formula, curve, library, machine, method?}, and answer each",
      ).conflicts("format"),
    )
    .addOption(jsonOption())
    .addOption(formatOption("snapshot"))
    .addHelpText(
      "after",
      '\nExample:\n  zkgauge estimate "2*msm_G1(n) + fft(2n)" --set n=2^20 --curve bn254',
    )
    .action(async (formula: string | undefined, options: Options, command: Command) => {
      const usage = () => command.error("error: give either a formula or --batch FILE");
      if (options.batch === undefined) await single(formula, options, usage);
      else if (formula === undefined) await batch(options.batch, options);
      else usage();
    });
}
