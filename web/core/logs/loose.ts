// Times on lines that no tool's format and no table has taken. Those with a plain name are read, as
// `console.time` and gnark print them. Every other is listed, so that no time is dropped silently.
import type { Collector } from "./collector.ts";
import { headingOf } from "./formats/tables/headings.ts";
import { plainText } from "./formats/tables/markup.ts";
import { decimalMark, readNumber } from "./formats/tables/numbers.ts";
import { timeIn } from "./formats/tables/times.ts";
import type { Entry, Line, ReadOptions } from "./parsing/types.ts";
import { looksLikeTime, nsPer, scale } from "./parsing/units.ts";

/** What cargo, criterion, go test, divan and Vitest say of their own progress. */
const PROGRESS =
  /^\s*(?:Benchmarking .*: (?:Warming up|Collecting)|Warning: Unable to complete|Finished .*target\(s\) in |test result: |(?:ok|FAIL)\s+\S+\s+[\d.]+s|--- (?:PASS|SKIP): |Timer precision: |[✓❯\ufffd] \S+\.[jt]sx?\s)/;
const GNARK = /\b(solver|prover|verifier) done\b.* took=([\d.]+)(\p{L}*)(?:\s|$)/u;
/** A list's bullet, a row's bars, and what arkworks' timers put before a name. */
const EDGES = /^(?:[-*+|│]\s*|·*End:\s+)|[|│.]$/g;
const NAMED =
  /^(.*\S) *(?:(?<!\d):|: | = |(?<=^\S+)=|[|│\t]|(?<!\.)\.{2,}| took | {2}) *([~≈]?\d.*)$/;
const LONGEST = 300;

export const hasLooseTime = (text: string): boolean => looksLikeTime(text) && !PROGRESS.test(text);

/** The result on a line that has only a name and a time, with the name of its format. */
function namedTime(text: string, { decimal }: ReadOptions): [format: string, Entry] | undefined {
  if (text.length > LONGEST) return undefined;
  // gnark's logger writes durations in milliseconds.
  const [, phase, took, unitOfTook] = GNARK.exec(text) ?? [];
  if (phase)
    return ["gnark", { name: phase, ns: scale(Number(took), nsPer(unitOfTook || "ms") ?? 0) }];
  const [, label = "", rest = ""] =
    NAMED.exec(text.trim().replace(EDGES, "").replaceAll("**", "").trim()) ?? [];
  const name = plainText(label).replace(/(?<![\s:.|│])[\s:.|│]+$/, "");
  const { value = "", unit = headingOf(name).unit ?? "", remark = "" } = timeIn(rest) ?? {};
  const mark = decimalMark([{ value }], " ", decimal);
  // A bare clock may be the time of day, and a remark may say that the time is of many calls.
  const isPlain = rest.includes(":") ? /^(?:h:m)?m:ss/.test(remark) : !/\d/.test(remark);
  const isName =
    /\p{L}/u.test(name) && !/[|│\t,"]| {2}|(?: \S+){8}/.test(name) && !looksLikeTime(name);
  if (!isPlain || !isName || typeof mark !== "string") return undefined;
  const ns = scale(readNumber(value, mark), nsPer(unit) ?? 0);
  return ns > 0 ? ["named-times", { name, ns }] : undefined;
}

export function readLoose(all: Line[], into: Collector, isAside: boolean, options: ReadOptions) {
  for (const { text, line, section } of all) {
    [into.line, into.section] = [line, section];
    const [format = "", entry] = (!isAside && namedTime(text, options)) || [];
    if (entry) into.output(format).add(entry);
    else into.output(format).skip(`the time in "${text.trim().slice(0, 200)}" is no known result`);
  }
}
