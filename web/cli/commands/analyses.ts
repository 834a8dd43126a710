// The commands that price a formula many times.
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError, refusalOf } from "../../core/base/errors.ts";
import { plural } from "../../core/base/format.ts";
import type { ConfigurationId, Query } from "../../core/base/types.ts";
import { unusedDataNote } from "../../core/dataset/unused.ts";
import {
  amountOf,
  compare,
  countOf,
  DIMENSIONS,
  type Dimension,
  movedTo,
  type Side,
  sizesOf,
  sweepAll,
  sweepValues,
  variations,
} from "../../core/formula/analysis.ts";
import { type Estimator, isRefused } from "../../core/formula/estimator.ts";
import { describe, distinctNames } from "../../core/formula/labels.ts";
import {
  type Lines,
  lineQueries,
  linesJson,
  priceLines,
  resultNames,
} from "../../core/formula/lines.ts";
import { exportable } from "../../core/formula/method.ts";
import { sweepPlot } from "../../core/formula/plot.ts";
import { comparisonTable, sweepTable } from "../../core/formula/reports.ts";
import { gridOf, schemesPlots, schemesTable } from "../../core/formula/schemes.ts";
import { crossoverSentences, largestSentence } from "../../core/formula/sentences.ts";
import type { SnapshotTable } from "../../core/formula/snapshot.ts";
import { crossovers, largestWithin } from "../../core/formula/solve.ts";
import { type Opened, open } from "../common/open.ts";
import {
  type FormatOptions,
  formatOption,
  jsonOption,
  print,
  printAnswer,
  printJson,
  printSnapshot,
  refuse,
  wantsJson,
  warn,
} from "../common/output.ts";
import {
  FORMULA_HELP,
  linesOption,
  type QueryOptions,
  wholeNumber,
  withQueryOptions,
} from "../common/query.ts";

interface Options extends QueryOptions, FormatOptions {
  across?: (Dimension | "cores")[];
  variable: string;
  from: string;
  to: string;
  points?: number;
  sizes?: string;
  lines?: string[];
  stack?: boolean;
  within: string;
  vsCurve?: string;
  vsLibrary?: string;
  vsMachine?: string;
}

interface Context extends Opened {
  base: ConfigurationId;
  options: Options;
}

/** The columns of `--across cores`. */
const CORE_COUNTS = [1, 2, 4, 8, 16, 32, 64];

function dimensions(text: string): Dimension[] {
  const named = text
    .split(",")
    .map((word) => DIMENSIONS.find((d) => d.slice(0, 5) === word.trim().slice(0, 5)));
  if (text === "all") return [...DIMENSIONS];
  if (named.every((dimension) => dimension !== undefined)) return named;
  throw new InvalidArgumentError("Give curve, library or machine, several with commas, or all.");
}

async function resolved(
  estimator: Estimator,
  query: Query,
  variable?: string,
): Promise<ConfigurationId> {
  const id = await estimator.resolve(query, variable);
  if (isRefused(id)) throw InputError.of(id.error);
  return id;
}

async function analyse(
  formula: string,
  options: Options,
  run: (context: Context) => Promise<void>,
): Promise<void> {
  const opened = await open(options, formula);
  const { estimator, records, notes, query } = opened;
  // The configuration must price every line.
  const called = lineQueries(estimator, query, options.lines ?? [], options.variable).map(
    ({ line }) => line,
  );
  const whole =
    called.length > 0
      ? { ...query, line: undefined, formula: [query.formula, ...called].join("\n") }
      : query;
  const base = await resolved(estimator, whole, options.variable);
  // Timings are of the chosen curve and library, wherever else the formula is then priced.
  await run({ ...opened, query: query.given ? { ...query, ...base } : query, base, options });
  for (const { message } of notes) warn(message);
  if (records.length > 0 && !estimator.hasUsedOwn && !process.exitCode)
    warn(unusedDataNote(records).message);
}

async function bounds({ estimator, query, options }: Context): Promise<[number, number]> {
  return [
    await countOf(estimator, options.from, query),
    await countOf(estimator, options.to, query),
  ];
}

async function runCompare({ estimator, query, base, options }: Context): Promise<void> {
  // A file or a snapshot names all three, and then only the flags say what stays.
  const isPinned = DIMENSIONS.every((dimension) => query[dimension]);
  const open = DIMENSIONS.filter((dimension) => !(isPinned ? options : query)[dimension]);
  const across = (options.across as Dimension[] | undefined) ?? open;
  const chosen = { ...query, machine: base.machine };
  const comparison = await compare(estimator, chosen, variations(estimator, base, across));
  const [refusal] = comparison.refused;
  if (refusal && comparison.ranked.length === 0)
    return refuse(refusal.error, wantsJson(options), query.formula);
  if (options.format === "snapshot")
    return printSnapshot(estimator, { ...query, ...base }, { variable: "n", across });
  const table = comparisonTable(estimator.index, chosen, comparison);
  await printAnswer(exportable(estimator.index, chosen, table, comparison), options);
}

async function valuesOf(context: Context): Promise<number[]> {
  const { estimator, query, options } = context;
  return options.sizes === undefined
    ? sweepValues(...(await bounds(context)), options.points)
    : sizesOf(estimator, options.sizes, query);
}

function sidesOf({ estimator, query, base, options: { across = [] } }: Context): Side[] {
  if (across.includes("cores"))
    return CORE_COUNTS.map((cores) => ({
      name: plural(cores, "core"),
      query: { ...query, ...base, cores },
    }));
  const ids = variations(estimator, base, across as Dimension[]);
  return distinctNames(estimator.index, ids).map((name, i) => ({
    name,
    query: movedTo(query, ids[i] as ConfigurationId, base.machine),
  }));
}

async function printSweep(context: Context, values: number[]): Promise<void> {
  const { estimator, query, base, options } = context;
  const { index } = estimator;
  const { variable } = options;
  const { sweeps, leftOut } = await sweepAll(estimator, sidesOf(context), variable, values);
  const chosen = { ...query, machine: base.machine };
  const table = sweepTable(index, chosen, variable, values, sweeps, leftOut);
  const plot = { ...sweepPlot(table.caption, variable, values, sweeps), notes: table.notes };
  await printAnswer(
    exportable(index, query, table, { variable, values, sweeps, leftOut }, plot),
    options,
  );
}

async function printLines(context: Context, lines: Lines, across: Dimension[]): Promise<void> {
  const { estimator, base, options } = context;
  const { index } = estimator;
  const query = { ...context.query, machine: base.machine };
  if (options.stack && !gridOf(lines.names))
    throw new InputError(
      "arguments",
      "--stack needs lines named SCHEME_FIGURE, such as kzg_open, for each of several schemes and figures.",
    );
  const priced = await priceLines(estimator, query, variations(estimator, base, across), lines);
  const table = schemesTable(index, query, priced, options.stack ?? false);
  const [plot, other] = schemesPlots(index, query, priced, true);
  await printAnswer(
    exportable(index, query, table, linesJson(priced), other ? undefined : plot),
    options,
  );
}

/** The table that the flags ask for. A snapshot's own table stands for those that are not given. */
async function tableOf(
  context: Context,
  isGiven: (flag: string) => boolean,
): Promise<SnapshotTable> {
  const { estimator, query, snapshot, options } = context;
  const stored = snapshot?.query.formula === query.formula ? snapshot.table : undefined;
  const variable = isGiven("variable") ? options.variable : (stored?.variable ?? options.variable);
  const across = (options.across as Dimension[] | undefined) ?? stored?.across ?? [];
  const hasSizes = ["from", "to", "points", "sizes"].some(isGiven);
  const listed = stored && !hasSizes ? stored.values : await valuesOf(context);
  const all = () => resultNames(estimator, query, variable, `${listed?.[0] ?? options.from}`);
  const names = options.lines ?? stored?.names ?? (options.stack ? await all() : undefined);
  // Rows of configurations are at the formula's own sizes, unless others are asked for.
  const isAtOwnSizes = names && across.length > 0 && !hasSizes && !stored;
  return { variable, names, across, values: isAtOwnSizes ? undefined : listed };
}

async function runSweep(context: Context, isGiven: (flag: string) => boolean): Promise<void> {
  const { estimator, query, base, options } = context;
  const table = await tableOf(context, isGiven);
  const { variable, values, names, across = [] } = table;
  if (options.across?.includes("cores") && (names || options.format === "snapshot"))
    throw new InputError(
      "arguments",
      "--across cores is for one line, and has no snapshot. Use --line, or --cores.",
    );
  if (options.format === "snapshot") return printSnapshot(estimator, { ...query, ...base }, table);
  const settled = { ...context, options: { ...options, variable, across } };
  if (names?.length || !values)
    await printLines(settled, { variable, values, names: names?.length ? names : [""] }, across);
  else await printSweep(settled, values);
}

async function runLargest({ estimator, query, base, options }: Context): Promise<void> {
  const budget = await amountOf(estimator, options.within, query);
  const largest = await largestWithin(estimator, { ...query, ...base }, options.variable, budget);
  if (options.json)
    printJson({ configuration: base, variable: options.variable, largest: largest ?? null });
  else
    print(
      `${describe(estimator.index, base)}\n${largestSentence(options.variable, budget, largest)}`,
    );
}

async function runCrossover(context: Context, formula: string | undefined): Promise<void> {
  const { estimator, query, base, options } = context;
  const { variable, vsCurve: curve = base.curve, vsMachine: machine = base.machine } = options;
  const other = {
    ...query,
    curve,
    machine,
    line: formula === undefined ? query.line : undefined,
    formula: formula === undefined ? query.formula : context.queryOf(formula).formula,
  };
  // Another prover's recipe goes to its own library. Any other formula stays beside the first.
  const hasHome = formula !== undefined && (await estimator.homes(other, variable)).length > 0;
  const library = options.vsLibrary ?? (hasHome ? query.library : base.library);
  const rival = await resolved(estimator, { ...other, library }, variable);
  const sides: [Query, Query] = [{ ...query, ...base }, movedTo({ ...other, ...base }, rival)];
  const found = await crossovers(estimator, sides, variable, ...(await bounds(context))).catch(
    (error) => {
      const refusal = refusalOf(error);
      const hasLostPrice = sides[0].usd_per_hour !== sides[1].usd_per_hour;
      if (refusal.kind !== "missing_for_machine" || !hasLostPrice) throw error;
      throw new InputError(
        refusal.kind,
        `${refusal.message} --price is for ${base.machine} alone, so the other side's rate must be in its formula.`,
      );
    },
  );
  const names = (
    formula === undefined
      ? distinctNames(estimator.index, [base, rival])
      : [query.line ?? query.formula, formula]
  ) as [string, string];
  if (options.json) printJson({ configurations: [base, rival], variable, ...found });
  else print(crossoverSentences(variable, names, found).join("\n"));
}

export function addAnalyses(program: Command): void {
  const analysis = (name: string, description: string, example: string) =>
    withQueryOptions(program.command(name))
      .description(description)
      .argument("<formula>", FORMULA_HELP)
      .addOption(jsonOption())
      .addHelpText("after", `\nExample:\n  zkgauge ${name} ${example}`);
  const varying = (command: Command) =>
    command.option("--variable <name>", "the variable to vary", "n");
  const ranged = (command: Command, from: string) =>
    varying(command)
      .option("--from <value>", "its first value", from)
      .option("--to <value>", "its last value", "2^24");

  analysis("compare", "rank configurations by a formula's cost", '"msm_G1(2^20)" --curve bn254')
    .option("--across <dimensions>", "what to vary; by default, whatever is not given", dimensions)
    .addOption(formatOption("snapshot"))
    .action((formula, options) => analyse(formula, options, runCompare));
  ranged(
    analysis(
      "sweep",
      "price a formula over a range of one variable",
      '"msm_G1(n)" --across curve --format latex',
    ),
    "2^10",
  )
    .option(
      "--points <count>",
      "how many values; by default, one for each doubling",
      wholeNumber(2, 1000),
    )
    .option(
      "--across <dimensions>",
      "one column for each curve, library or machine, for all, or for more and more cores",
      (text) => (text === "cores" ? [text] : dimensions(text)),
    )
    .addOption(
      new Option(
        "--sizes <list>",
        "the values, such as 63,255,2047, in place of a range",
      ).conflicts(["from", "to", "points"]),
    )
    .addOption(linesOption("a column for each of these named lines, with the best marked"))
    .option(
      "--stack",
      "for lines named SCHEME_FIGURE: a column for each scheme, and rows for each figure; without --lines, of all the lines",
    )
    .addOption(formatOption("snapshot"))
    .action(async (formula, options: Options, command: Command) => {
      const isGiven = (flag: string) => command.getOptionValueSource(flag) === "cli";
      await analyse(formula, options, (context) => runSweep(context, isGiven));
    });
  varying(
    analysis(
      "largest",
      "find the largest value of a variable within a budget",
      '"plonk_prove(n)" --within 2s',
    ),
  )
    .requiredOption("--within <budget>", "the budget, with its unit")
    .action((formula, options) => analyse(formula, options, runLargest));
  ranged(
    analysis(
      "crossover",
      "find where one formula or configuration overtakes another",
      '"n*mul_G1" "msm_G1(n)"',
    ),
    "1",
  )
    .argument("[other]", "the other formula; by default, the same")
    .option("--vs-curve <curve>", "the other side's curve")
    .option("--vs-library <library>", "the other side's library")
    .option("--vs-machine <machine>", "the other side's machine")
    .action((formula, other, options) =>
      analyse(formula, options, (context) => runCrossover(context, other)),
    );
}
