// `npm run bench:accuracy`: the estimator's error on measurements that it was not given.
import { Command, Option } from "commander";
import { formatValue } from "../../../web/core/base/format.ts";
import { PROVERS, proverCalled } from "../../../web/core/catalog/provers.ts";
import { toText } from "../../../web/core/export/table.ts";
import { accuracyTable } from "../../../web/core/views/method.ts";
import { loadEstimator } from "../../../web/node/host.ts";
import { readSources } from "../../ingest/sources.ts";
import { announce, run, SetupError, scriptArguments } from "../../tools/process.ts";
import { upstreamFolder } from "../../tools/upstream.ts";
import {
  calibrateArguments,
  calibrateCores,
  calibrateGiven,
  calibrateLevels,
  calibrateOperations,
  calibrateProtocols,
  calibrateRecipes,
} from "./calibrate.ts";
import { commit } from "./committed.ts";
import { backtest, withoutSubmissions } from "./report.ts";
import { speedReport } from "./speed.ts";
import { percentError } from "./trial.ts";

const STAGES = [
  "cores",
  "operations",
  "arguments",
  "given",
  "protocols",
  "recipes",
  "levels",
] as const;

interface Options {
  commit?: boolean;
  prover?: string;
  calibrate?: boolean;
  stage?: (typeof STAGES)[number];
  worst?: number;
  json?: boolean;
}

export async function benchAccuracy(args: string[]): Promise<void> {
  const options = new Command("npm run bench:accuracy --")
    .option(
      "--calibrate",
      "first refit the recipes' constants and the intervals' widths, and write them to data/",
    )
    .option("--commit", "write the figures to data/, as those that the tests hold later changes to")
    .option("--prover <id>", "calibrate, commit and print this prover's tests alone")
    .addOption(new Option("--stage <stage>").choices(STAGES).hideHelp())
    .option("--worst <count>", "list each test's worst points", Number)
    .option("--json", "print the table as JSON")
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parse(args, { from: "user" })
    .opts<Options>();
  const prover = options.prover ? proverCalled(options.prover) : undefined;
  if (options.calibrate) {
    // Each stage changes what the estimator is built from, which a process loads only once.
    const rest = args.filter((arg) => arg !== "--calibrate");
    const again = (...more: string[]) =>
      run(
        process.execPath,
        scriptArguments("scripts/tasks/main.ts", "bench:accuracy", ...rest, ...more),
      );
    for (const stage of [
      ...(prover ? [] : ["cores", "operations", "arguments", "given", "protocols"]),
      "recipes",
      "recipes",
      "levels",
    ])
      again("--stage", stage);
    return again();
  }

  const upstream = upstreamFolder();
  const sources = await readSources(upstream);
  const [records, { papers }] = [withoutSubmissions(sources.records), sources];
  loadEstimator();
  if (options.stage) {
    announce(`Calibrating the ${options.stage}`);
    const provers = prover ? [prover] : PROVERS;
    return {
      cores: () => calibrateCores(records),
      operations: () => calibrateOperations(records),
      arguments: () => calibrateArguments(records),
      given: () => calibrateGiven(records),
      protocols: () => calibrateProtocols(records, papers),
      recipes: () => calibrateRecipes(records, papers, provers),
      levels: () => calibrateLevels(records, provers),
    }[options.stage]();
  }
  const results = (await backtest(records, papers)).filter(
    (one) => !prover || one.prover === prover.id,
  );
  if (options.commit) {
    if (!upstream)
      throw new SetupError("committing needs the upstream data: run `npm run data:fetch`.");
    commit(await backtest((await readSources(undefined)).records, papers), results, prover?.id);
  }
  const rows = results.map(({ row }) => row);
  if (options.json) return console.log(JSON.stringify(rows));
  console.log(
    `Absolute error in percent, as median / 90th percentile / worst.\n\n${toText(accuracyTable(rows))}\n`,
  );
  if (!upstream)
    console.log(
      "Tests with no data need upstream's: run `npm run data:fetch`, or set ZKGAUGE_UPSTREAM.\n",
    );
  for (const { row, trials } of options.worst ? results : []) {
    console.log(row.test);
    for (const { label, actual, amount } of trials
      .sort((a, b) => percentError(b) - percentError(a))
      .slice(0, options.worst)) {
      const signed = (100 * (amount.value / actual - 1)).toFixed(1);
      console.log(
        `  ${signed.padStart(6)}%  ${label}: ${formatValue(actual, amount.unit)} measured, ${amount.basis}`,
      );
    }
  }
  console.log((await speedReport(records)).join("\n"));
}
