// The options that say what a formula is priced on.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Method, Selection } from "../../core/base/types.ts";

export interface QueryOptions extends Selection {
  threads?: number;
  cores?: number;
  method?: Method;
  set?: Record<string, string>;
  price?: number;
  line?: string;
  given?: string[];
  data?: string[];
  file?: string;
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function setting(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError("Write it as NAME=VALUE, such as n=2^20.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is already set.`);
  return { ...earlier, [name]: value };
}

/** Whether an option gathers its values. Any other would keep only the last. */
export const takesSeveral = ({ variadic, parseArg }: Option): boolean =>
  variadic || parseArg === repeatable || parseArg === setting;

function price(text: string): number {
  const value = Number(text.replace(/^\$/, ""));
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError("Give US dollars above 0, such as 1.536.");
}

export const threadsOption = (): Option =>
  new Option("--threads <count>", "use measurements with at most this many threads").argParser(
    wholeNumber(1, 65536),
  );

export const setOption = (): Option =>
  new Option("--set <name=value>", "give a variable a value (repeatable)").argParser(setting);

export const coresOption = (): Option =>
  new Option("--cores <count>", "what if the machine had this many cores").argParser(
    wholeNumber(1, 65536),
  );

export const priceOption = (): Option =>
  new Option("--price <usd>", "the machine's price per hour").argParser(price);

export const dataOption = (): Option =>
  new Option(
    "--data <path>",
    "add a record, a folder of records or a benchmark log (repeatable); or use a snapshot or a dataset.json",
  ).argParser(repeatable);

export const linesOption = (description: string): Option =>
  new Option("--lines <names>", description).argParser((text) => {
    const names = text.split(",").map((name) => name.trim());
    if (names.every(Boolean)) return [...new Set(names)];
    throw new InvalidArgumentError("Give names with commas between them, such as a,b,c.");
  });

export function withQueryOptions(command: Command): Command {
  return command
    .option("--curve <curve>", "the curve; see `zkgauge list`")
    .option("--library <library>", "the library")
    .option("--machine <machine>", "the machine")
    .addOption(threadsOption())
    .addOption(coresOption())
    .addOption(setOption())
    .option("--line <name>", "the line that is the result; by default, the last")
    .option(
      "--given <timing>",
      'scale to a timing of your own machine, such as "pairing = 486 us" (repeatable)',
      repeatable,
    )
    .option("--file <path>", "a .zkg file of definitions, which go before the formula")
    .addOption(new Option("--method <method>", "the growth model").choices(["model", "paper"]))
    .addOption(priceOption())
    .addOption(dataOption());
}

export const FORMULA_HELP = "the formula, a .zkg file, a snapshot, or - for standard input";
