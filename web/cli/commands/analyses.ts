// The commands that price a formula many times.
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError, refusalOf } from "../../core/base/errors.ts";
import type { ConfigurationId, Query } from "../../core/base/types.ts";
import { unusedDataNote } from "../../core/dataset/unused.ts";
import {
  amountOf,
  compare,
  countOf,
  DIMENSIONS,
  type Dimension,
  movedTo,
  sweepAll,
  sweepValues,
  variations,
} from "../../core/formula/analysis.ts";
import { type Estimator, isRefused } from "../../core/formula/estimator.ts";
import { lineQuery, linesJson, priceLines } from "../../core/formula/lines.ts";
import { exportable } from "../../core/formula/method.ts";
import {
  comparisonTable,
  crossoverSentences,
  describe,
  distinctNames,
  largestSentence,
  sweepPlot,
  sweepTable,
} from "../../core/formula/reports.ts";
import { gridOf, schemesPlots, schemesTable } from "../../core/formula/schemes.ts";
import { crossovers, largestWithin } from "../../core/formula/solve.ts";
import {
  type FormatOptions,
  formatOption,
  jsonOption,
  print,
  printAnswer,
  printJson,
  refuse,
  wantsJson,
  warn,
} from "../common/output.ts";
import {
  FORMULA_HELP,
  formulaText,
  open,
  type QueryOptions,
  wholeNumber,
  withQueryOptions,
} from "../common/query.ts";

interface Options extends QueryOptions, FormatOptions {
  across?: Dimension[];
  variable: string;
  from: string;
  to: string;
  points?: number;
  lines?: string[];
  stack?: boolean;
  within: string;
  vsCurve?: string;
  vsLibrary?: string;
  vsMachine?: string;
}

interface Context {
  estimator: Estimator;
  query: Query;
  /** For another formula, with the same options. */
  queryOf(formula: string): Query;
  base: ConfigurationId;
  options: Options;
}

function dimensions(text: string): Dimension[] {
  const named = text
    .split(",")
    .map((word) => DIMENSIONS.find((d) => d.slice(0, 5) === word.trim().slice(0, 5)));
  if (text === "all") return [...DIMENSIONS];
  if (named.every((dimension) => dimension !== undefined)) return named;
  throw new InvalidArgumentError("Give curve, library or machine, several with commas, or all.");
}

const linesOption = (description: string) =>
  new Option("--lines <names>", description).argParser((text) => {
    const names = text.split(",").map((name) => name.trim());
    if (names.every(Boolean)) return [...new Set(names)];
    throw new InvalidArgumentError("Give names with commas between them, such as a,b,c.");
  });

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
  const { estimator, records, query: queryOf } = await open(options);
  const query = queryOf(await formulaText(formula));
  // The configuration must price every line.
  const called = (options.lines ?? []).map(
    (name) => lineQuery(estimator, query, name, options.variable).line,
  );
  const whole = { ...query, formula: [query.formula, ...called].join("\n") };
  const base = await resolved(estimator, whole, options.variable);
  await run({ estimator, query, queryOf, base, options });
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
  const across = options.across ?? DIMENSIONS.filter((dimension) => query[dimension] === undefined);
  const chosen = { ...query, machine: base.machine };
  const comparison = await compare(estimator, chosen, variations(estimator, base, across));
  const [refusal] = comparison.refused;
  if (refusal && comparison.ranked.length === 0)
    return refuse(refusal.error, wantsJson(options), query.formula);
  const table = comparisonTable(estimator.index, chosen, comparison);
  await printAnswer(exportable(estimator.index, chosen, table, comparison), options);
}

async function runSweep(context: Context): Promise<void> {
  const { estimator, query, base, options } = context;
  const { variable, across = [] } = options;
  const values = sweepValues(...(await bounds(context)), options.points);
  const ids = variations(estimator, base, across);
  const sides = distinctNames(estimator.index, ids).map((name, i) => ({
    name,
    query: movedTo(query, ids[i] as ConfigurationId, base.machine),
  }));
  const { sweeps, leftOut } = await sweepAll(estimator, sides, variable, values);
  const table = sweepTable(
    estimator.index,
    { ...query, machine: base.machine },
    variable,
    values,
    sweeps,
    leftOut,
  );
  const plot = { ...sweepPlot(table.caption, variable, values, sweeps), notes: table.notes };
  await printAnswer(
    exportable(estimator.index, query, table, { variable, values, sweeps, leftOut }, plot),
    options,
  );
}

async function runLines(context: Context, names: string[], hasRange: boolean): Promise<void> {
  const { estimator, base, options } = context;
  const { variable, across = [], stack = false } = options;
  const query = { ...context.query, machine: base.machine };
  if (stack && !gridOf(names))
    throw new InputError(
      "arguments",
      "--stack needs lines named SCHEME_FIGURE, such as kzg_open, for each of several schemes and figures.",
    );
  const values =
    across.length === 0 || hasRange
      ? sweepValues(...(await bounds(context)), options.points)
      : undefined;
  const priced = await priceLines(estimator, query, variations(estimator, base, across), {
    names,
    variable,
    values,
  });
  const table = schemesTable(estimator.index, query, priced, stack);
  const [plot, other] = schemesPlots(estimator.index, query, priced);
  await printAnswer(
    exportable(estimator.index, query, table, linesJson(priced), other ? undefined : plot),
    options,
  );
}

async function runCount({ estimator, query, base, options }: Context): Promise<void> {
  const { countLines, countsLatex } = await import("../../core/formula/count.ts");
  const { variable, lines: names = [""] } = options;
  const counts = await countLines(estimator, { ...query, ...base }, { names, variable });
  if (counts.length === 0)
    throw new InputError(
      "empty",
      "This is no time, or it calls no operation, so there is nothing to count.",
    );
  if (wantsJson(options)) printJson({ configuration: base, variable, counts });
  else if (options.format === "latex") process.stdout.write(countsLatex(counts));
  else
    print(
      counts
        .map(({ name, text, holdsFor }) => `${name && `${name} = `}${text} # for ${holdsFor}`)
        .join("\n"),
    );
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
    formula: formula === undefined ? query.formula : context.queryOf(formula).formula,
  };
  // Another prover's recipe goes to its own library. Any other formula stays beside the first.
  const hasHome = formula !== undefined && (await estimator.homes(other, variable)).length > 0;
  const library = options.vsLibrary ?? (hasHome ? query.library : base.library);
  const rival = await resolved(estimator, { ...other, library }, variable);
  const sides: [Query, Query] = [{ ...query, ...base }, movedTo(other, rival, base.machine)];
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
    formula === undefined ? distinctNames(estimator.index, [base, rival]) : [query.formula, formula]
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
    .addOption(formatOption())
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
      "one column for each curve, library or machine, or for all",
      dimensions,
    )
    .addOption(
      linesOption("a column for each of these named lines, with the best of each row marked"),
    )
    .option(
      "--stack",
      "for lines named SCHEME_FIGURE: a column for each scheme, and rows for each figure",
    )
    .addOption(formatOption())
    .action(async (formula, options: Options, command: Command) => {
      const hasRange = ["from", "to", "points"].some(
        (flag) => command.getOptionValueSource(flag) === "cli",
      );
      if (options.stack && !options.lines) command.error("error: --stack needs --lines");
      await analyse(formula, options, (context) =>
        options.lines ? runLines(context, options.lines, hasRange) : runSweep(context),
      );
    });
  varying(
    analysis(
      "count",
      "count a formula's operations in one variable",
      '"hyperkzg_open(n)" --format latex',
    ),
  )
    .addOption(linesOption("count each of these named lines"))
    .addOption(formatOption().choices(["text", "latex", "json"]))
    .action((formula, options) => analyse(formula, options, runCount));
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
