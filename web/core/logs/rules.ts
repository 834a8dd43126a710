// The user's own rules for what benchmarks measure.
import { InputError } from "../base/errors.ts";
import { isSized } from "../catalog/catalog.ts";
import type { Known } from "./names/libraries.ts";
import { LOGGED_OPERATIONS, loggedOperation } from "./names/operations.ts";
import { ownName, sizeIn, withoutModifiers } from "./names/sizes.ts";
import type { Entry } from "./parsing/types.ts";

/** `PATTERN = TARGET`, as docs/importing.md describes it. */
export interface Rule {
  pattern: string;
  target: string;
}

export interface Ruled extends Known {
  /** How many calls the benchmark's time is of. */
  batch?: number;
  /** Whether it has no operation because a rule says so. */
  isSkipped?: boolean;
}

const MAX_WILDCARDS = 3;
const POWER = String.raw`(2\s*(?:\^|\*\*))?\s*`;
const TARGET = new RegExp(
  String.raw`^(\w+)\s*(?:\(\s*${POWER}(n|\d+)\s*\))?(?:\s*\/\s*${POWER}(n|batch|\d+))?$`,
);

export function parseRule(text: string): Rule {
  // Names have `=` in them; targets never do.
  const at = text.lastIndexOf("=");
  if (at < 1)
    throw new InputError(
      "arguments",
      `The mapping "${text}" is not NAME=OPERATION, as in "commit/*=msm_G1(2^n)".`,
    );
  return { pattern: text.slice(0, at).trim(), target: text.slice(at + 1).trim() };
}

/** A rule on each line, or a JSON object from patterns to targets. */
export function parseRules(text: string): Rule[] {
  if (!/^\s*\{\s*["}]/.test(text)) {
    const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
    return lines.filter((line) => line && !line.startsWith("#")).map(parseRule);
  }
  try {
    return Object.entries(JSON.parse(text)).map(([pattern, target]) => ({
      pattern,
      target: String(target),
    }));
  } catch {
    throw new InputError("malformed", "The mapping starts like JSON, but is not valid JSON.");
  }
}

function matcherOf(pattern: string): RegExp {
  const pieces = pattern.split(/(\*|\{n\})/);
  // A name can have asterisks of its own, so one with too many is taken as it stands.
  const isLiteral = pieces.length > 2 * MAX_WILDCARDS + 1;
  const source = pieces.map((piece) => {
    if (piece === "{n}") return String.raw`(?<!\d)(\d+)`;
    return piece === "*" && !isLiteral ? ".*" : piece.replace(/[^\w\s]/g, "\\$&");
  });
  return new RegExp(`^${source.join("")}$`);
}

/** Returns the function that says what the rule makes of an entry, if it matches. */
export function compile({ pattern, target }: Rule): (entry: Entry) => Ruled | undefined {
  const [, name = "", sizePower, argument = "n", batchPower, divisor] = TARGET.exec(target) ?? [];
  const operation = loggedOperation(name);
  if (!operation && target !== "skip") {
    const known = LOGGED_OPERATIONS.map(({ id }) => id).join(", ");
    throw new InputError(
      "unknown_name",
      `"${target}" is not an operation such as fft, fft(2^n), fft(1024) or mul_ff/1000, nor skip. There are ${known}.`,
    );
  }
  const matcher = matcherOf(pattern);
  return (entry) => {
    const match =
      matcher.exec(withoutModifiers(entry)) ??
      matcher.exec(entry.name) ??
      matcher.exec(entry.stated?.operation ?? "\n");
    if (!match) return undefined;
    if (!operation) return { reason: "skipped by the mapping", isSkipped: true };
    const n = match[1] ? Number(match[1]) : (entry.statedSize ?? sizeIn(ownName(entry)));
    const amount = (word: string, isPower: unknown) => {
      const value = { n, batch: entry.stated?.batch ?? 1 }[word] ?? Number(word);
      return Number.isNaN(value) ? undefined : isPower ? 2 ** value : value;
    };
    const batch = divisor === undefined ? undefined : amount(divisor, batchPower);
    if (divisor !== undefined && !(batch && Number.isSafeInteger(batch)))
      return {
        reason: "the mapping divides it by a batch, but there is no number above 0 for one",
      };
    const size = isSized(operation) ? amount(argument, sizePower) : undefined;
    const isSizeExplicit = target.includes("(") || !entry.stated?.hasBareSizes;
    return { operation, size, batch, isSizeExplicit };
  };
}
