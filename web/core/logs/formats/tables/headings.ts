// What the heading of a table's column says, and what the name of a row says.
import { findLibrary } from "../../../catalog/catalog.ts";
import { curvesIn, withoutCurves } from "../../names/curves.ts";
import { threadsIn, withoutThreads } from "../../names/sizes.ts";
import { wordsOf } from "../../names/words.ts";
import { remembering } from "../../parsing/remembering.ts";
import { nsPer } from "../../parsing/units.ts";
import { readSize } from "./numbers.ts";

const COUNTED = "(?:points|elements|terms|scalars|pairs|inputs|bases|coefficients)";
const SIZE = `(?:n|(?:(?:input|problem|domain|msm|fft|ntt|vector) )?(?:size|length|len)(?: n)?|(?:(?:number of|num|no|nb|n) )?${COUNTED}(?: n)?)`;
const LOG = "l(?:o?g) ?2?";

const ROLES = {
  name: "(?:op|operation|primitive|function|(?:benchmark|bench|test|task)(?: name)?|name)s?",
  size: SIZE,
  log2: `k|exponent|npow|${LOG} ?(?:${SIZE})?|(?:${SIZE} )?(?:${LOG}(?: n)?|2 [nkx])`,
  unit: "(?:time )?units?",
  curve: "(?:(?:elliptic )?curve|field|curve field)s?",
  library: "lib(?:rary)?",
  version: "(?:lib(?:rary)? )?version",
  machine: "machine|host|cpu|device",
  threads: "(?:(?:number of|num|no|nb|n) ?)?(?:thread|core|cpu|worker)s",
  batch: "batch(?: size)?",
  trial: "index|trial|rep|repetition|sample",
};
/** Rows that differ in a `label` are never pooled. A column that is `-` is not read at all. */
export type Role = keyof typeof ROLES | "time" | "group" | "label" | "-";
export const ROLE_WORDS = [...Object.keys(ROLES), "group", "label", "-"];
const PATTERNS = Object.values(ROLES).map((pattern) => new RegExp(`^(?:${pattern})$`));

/** In order of preference. */
const TIME_WORDS = "median time mean avg average duration runtime latency elapsed".split(" ");
const FILLERS = ["in", "per", "op", "iter", "call", "wall", "real", "execution", "value"];
/** A statistic of a time is not the time. The "Max" of "M3 Max" is part of a processor's name. */
const STATISTIC =
  /\b(?:min(?:imum)?|(?<!\b(?:m\d+|pro|ai) )max(?:imum)?|med|mad|std\w*|sd|dev(?:iation)?|err(?:or)?|margin|ci|p\d\d\d?|lower|upper|fastest|slowest|user|sys|total)\b/;
const OTHER_FIGURE =
  /\b(?:variance|rme|cv|ratio|speedup|change|delta|diff(?:erence)?|improvement|relative|throughput|hz|ops|mem|memory|ram|rss|allocs?|[kmg]i?b)\b/;
const RATE = /(?:\/|per )\s*s(?:ec(?:ond)?)?\b|[±%]/i;
const COUNT =
  /\b(?:constraints?|gates?|wires?|signals|variables|inputs|rows|columns|cycles|gas|size|bytes|[kmg]i?b|memory|ram|threads|cores|depth|count)\b/;

/** A title names a unit only in brackets, or as "times are in ms". */
export function unitOfTitle(title: string): string | undefined {
  const [, bracketed, said] =
    /[([](?:in )?(\p{L}+)[)\]]|\btim(?:es?|ings) (?:\w+ ){0,2}in (\p{L}+)/iu.exec(title) ?? [];
  return [bracketed, said].find((word) => word && nsPer(word));
}

export const tidied = (text: string): string =>
  text
    .replace(/[([][^\p{L}\d([]{0,9}[)\]]/gu, "")
    .replace(/^[^\p{L}\d]+|(?<=[\p{L}\d)])[^\p{L}\d)]+$/gu, "")
    .replace(/^([^(]*)\)$/, "$1")
    .replace(/\s+/g, " ");

export const headingOf = remembering((whole) => {
  const [phrase = "", calls] = /(?:for |per )?(\d+) ?(?:ops|operations|calls)\b/i.exec(whole) ?? [];
  const heading = /mean|av(?:era)?g|median/i.test(whole) ? whole : whole.replace(phrase, "");
  // The s of "limit 60 s" or of "Alice's" is no unit, and nor is a `min` outside brackets.
  const free = wordsOf(heading.replace(/(?<![\^\d])\d+ ?[nµμum]?s\b|['’]s\b/g, ""));
  const unit =
    unitOfTitle(heading)?.toLowerCase() ?? free.find((one) => one !== "min" && nsPer(one));
  const words = wordsOf(withoutCurves(heading)).filter((word) => word !== unit);
  const [plain, rank] = [words.join(" "), TIME_WORDS.findIndex((word) => words.includes(word))];
  const isOfTime = (word: string) => [unit, ...TIME_WORDS, ...FILLERS].includes(word.toLowerCase());
  const rest = heading.replace(/ ?± ?\p{L}*(?: ?dev\w*)?/u, "");
  const isOther = STATISTIC.test(plain) || OTHER_FIGURE.test(plain) || RATE.test(heading);
  const role = ROLE_WORDS[PATTERNS.findIndex((pattern) => pattern.test(plain))] as Role | undefined;
  return {
    heading: whole,
    /** How many calls each time is for, as in "time (1000 ops)". */
    calls: heading === whole ? undefined : Number(calls),
    unit,
    named: heading === "#" ? "trial" : /(?:\/|per )op\b/i.test(heading) ? undefined : role,
    /** Lower is better. There is none if the heading has neither a unit nor a word for time. */
    rank: rank >= 0 ? rank : unit ? TIME_WORDS.length : undefined,
    /** What else it says, such as a curve or an operation. */
    subject: tidied(
      rest.replace(/\p{L}[\p{Ll}\d]+|[\p{L}\d]+/gu, (one) => (isOfTime(one) ? "" : one)),
    ),
    /** Whether its numbers are times of some kind, though perhaps not the time of one call. */
    hasTimes: !RATE.test(heading) && (!!unit || rank >= 0 || STATISTIC.test(plain)),
    isOtherFigure: isOther && !(rank >= 0 && heading.includes("±")),
  };
});

/** Says whether a row holds a time, as "Setup (s)" does, or a count, as "Key size" does. */
export const kindOfRow = remembering((name) => {
  const words = wordsOf(name).join(" ");
  if (!RATE.test(name) && (/\b(?:time|duration|latency)\b/.test(words) || unitOfTitle(name)))
    return "time";
  if (/(?:size|[kmg]i?b|bytes)$/.test(words) || COUNT.exec(words)?.[0] === words) return "count";
  return COUNT.test(words) ? "perhaps a count" : undefined;
});

/** What the subject of a column of times says of each. `rest` is whatever else sets the column apart. */
export type Said = {
  curve?: string;
  library?: string;
  threads?: number;
  size?: number;
  rest: string;
};

export function saidBy(subject: string): Said {
  const [curve, second] = curvesIn(subject);
  const words = withoutThreads(curve && !second ? withoutCurves(subject) : subject).split(
    /[\s,/]+/,
  );
  const isLibrary = (word: string) => findLibrary(word.replace(/^[(_]|[)_]$/g, ""));
  const sizeOf = (word: string) => readSize(word.replace(/^\(?(?:n=)?|\)$/g, ""));
  const size = words.find((word) => /[\^⁰¹²³⁴⁵⁶⁷⁸⁹]|\*\*|^n=/.test(word) && sizeOf(word) > 0);
  return {
    curve: second ? undefined : curve,
    library: words.map(isLibrary).find(Boolean)?.id,
    threads: threadsIn(subject),
    size: size ? sizeOf(size) : undefined,
    rest: tidied(words.filter((word) => !isLibrary(word) && word !== size).join(" ")),
  };
}
