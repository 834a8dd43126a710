// A formula as a .zkg file. Its first lines say what it is priced on, so that it reopens with the same figures.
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
  return `${header.join("")}${formula.trimEnd()}\n`;
}

function numberIn(key: string, text: string | undefined, isValid: (value: number) => boolean) {
  if (text === undefined) return undefined;
  if (Number(text) > 0 && isValid(Number(text))) return Number(text);
  throw new InputError(
    "arguments",
    `The file's line "${MARK} ${key} ${text}" needs a number above 0.`,
  );
}

/** The formula, and the settings of its first lines. Any other line that starts with `#:` is a comment. */
export function readFormulaFile(text: string): Query {
  const lines = text.trimStart().split(/\r\n?|\n/);
  const settings: [key: string, value: string][] = [];
  for (const line of lines) {
    const [mark, key = "", ...words] = line.trim().split(/\s+/);
    if (mark !== MARK || !KEYS.includes(key)) break;
    settings.push([key, words.join(" ").replace(/^= ?/, "")]);
  }
  const { curve, library, machine, line, threads, cores, method, price } =
    Object.fromEntries(settings);
  const query: Query = {
    formula: lines.slice(settings.length).join("\n").trim(),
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
