// A formula as a .zkg file. Lines that start with `#:` say what it is priced on, so that it reopens with the same figures.
import { InputError } from "../base/errors.ts";
import type { Query } from "../base/types.ts";
import { givenTexts, parseGiven } from "./given.ts";

/** To the formula language, these lines are comments. */
const MARK = "#:";
const WORDS = ["curve", "library", "machine", "line"] as const;
const KEYS = [...WORDS, "threads", "cores", "method", "price", "given"];

export function formulaFile(query: Query): string {
  const { formula, threads, cores, method, usd_per_hour: price } = query;
  const settings = [
    ...WORDS.map((key) => [key, query[key]]),
    ...Object.entries({ threads, cores, method: method === "paper" ? method : "", price }),
    ...givenTexts(query).map((timing) => ["given", timing]),
  ];
  const header = settings.flatMap(([key, value]) =>
    value ? `${MARK} ${key} ${`${value}`.replace(/\s+/g, " ")}\n` : [],
  );
  // What the query is priced on takes the place of any such lines that were pasted into its formula.
  const body = linesOf(formula).filter((line) => !settingIn(line));
  return `${header.join("")}${body.join("\n").trimEnd()}\n`;
}

function numberIn(key: string, text: string | undefined, isValid: (value: number) => boolean) {
  if (text === undefined) return undefined;
  if (Number(text) > 0 && isValid(Number(text))) return Number(text);
  throw new InputError(
    "arguments",
    `The file's line "${MARK} ${key} ${text}" needs a number above 0.`,
  );
}

/** Nothing, for a line of the formula. One that starts with `#:` and has no known word is a comment. */
function settingIn(line: string): [key: string, value: string] | undefined {
  const [, word = "", value = ""] =
    /^#: ?([a-z]+) ?[ =:] ?(.*)$/i.exec(line.trim().replace(/\s+/g, " ")) ?? [];
  return KEYS.includes(word.toLowerCase()) ? [word.toLowerCase(), value] : undefined;
}

const linesOf = (text: string) => text.split(/\r\n?|\n/);

export const hasSettings = (text: string): boolean => linesOf(text).some(settingIn);

/** The formula, and the settings among its lines. */
export function readFormulaFile(text: string): Query {
  const lines = linesOf(text);
  const settings = lines.map(settingIn).filter((setting) => setting !== undefined);
  const keys = settings.map(([key]) => key);
  const repeated = keys.find((key, i) => key !== "given" && keys.indexOf(key) < i);
  if (repeated)
    throw new InputError("arguments", `The file has two lines "${MARK} ${repeated}". Keep one.`);
  const { curve, library, machine, line, threads, cores, method, price } =
    Object.fromEntries(settings);
  const query: Query = {
    formula: lines
      .filter((one) => !settingIn(one))
      .join("\n")
      .trim(),
    ...{ curve, library, machine, line },
    threads: numberIn("threads", threads, Number.isInteger),
    cores: numberIn("cores", cores, Number.isInteger),
    method: method === "paper" ? method : undefined,
    usd_per_hour: numberIn("price", price, Number.isFinite),
    given: parseGiven(settings.flatMap(([key, value]) => (key === "given" ? value : []))),
  };
  // What the file does not say is absent, so that the query can be laid over another.
  return JSON.parse(JSON.stringify(query));
}
