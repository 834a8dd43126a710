// The numbers in a benchmark's name: which is its size, and which only say how it was run.
import type { Entry } from "../parsing/types.ts";
import { withoutCurves } from "./curves.ts";
import type { Known } from "./libraries.ts";

const SIZE_KEY = "n|size|len|length|points";
const LOGARITHM_KEY = "k|l(?:o?g)_?2?_?(?:n|size)?";
const NOUN = "points|elements|terms|inputs|pairs|scalars|bases|coefficients|arguments|args|elems";
const SIZE = new RegExp(
  String.raw`[/_ :(=,-]+(?:(?:${SIZE_KEY})[=:_ /]{0,3})?(2\^|2\*\*|(?:${LOGARITHM_KEY})[=:_ /]{0,3})?(\d+(?:[km]i?)?)(?:[_ ]?(?:random[_ ])?(?:${NOUN}))?\)?$`,
  "i",
);
const THREAD_WORD = "(?:num_?)?(?:threads?|cores?|cpus?|workers?)";
const THREADS = new RegExp(
  String.raw`(?:^|[/_ ,(]{1,2})(?:${THREAD_WORD}[=:_ /]?(\d+)|(?<!\^)(\d+)[-_ ]?${THREAD_WORD})\)?(?=$|[/_ ,])`,
  "i",
);
/** What Google Benchmark and divan append. */
const MODIFIER =
  /\/(?:(?:real|process|manual)_time|(?:iterations|repeats|min_time|min_warmup_time):[\d.]+[sx]?|t=\d+)(?=\/|$)/g;
const LAST_SETTING = new RegExp(
  String.raw`[/, ]+(?!(?:${SIZE_KEY}|${LOGARITHM_KEY})[=:])\w+[=:]\d+$`,
  "i",
);

export function threadsIn(text: string): number | undefined {
  const [, after, before] = THREADS.exec(text) ?? [];
  return Number(after ?? before) || undefined;
}

export const withoutThreads = (text: string): string => text.replace(THREADS, "");

/** The name without what says how it was run. */
export function withoutModifiers({ name, threads, stated }: Entry): string {
  const isGo = threads && !stated && name.endsWith(`-${threads}`);
  return withoutThreads((isGo ? name.slice(0, name.lastIndexOf("-")) : name).replace(MODIFIER, ""));
}

/** The name without what the tool, rather than the benchmark's author, added. */
export const ownName = (entry: Entry): string =>
  withoutModifiers(entry).replace(/^(?:Benchmark_?|BM_)/, "");

/** The k and M of `64k` and `1M` are 2^10 and 2^20 after a power of two. Those of `100k` are decimal. */
export function shortCount(text: string): number {
  const number = Number.parseInt(text, 10);
  const base = /i$/i.test(text) || Number.isInteger(Math.log2(number)) ? 1024 : 1000;
  return number * base ** (/m/i.test(text) ? 2 : /k/i.test(text) ? 1 : 0);
}

/** The number that a name ends in, unless that is part of a curve's name. */
export function trailingSize(name: string): Known & { rest: string } {
  const plain = withoutCurves(name)
    .replace(/\(\)|\[\]/g, "")
    .replace(/(?<![/_ :,-])[/_ :,-]+$/, "");
  const match = SIZE.exec(plain);
  if (!match) return { rest: plain };
  const [whole, logarithm, digits = ""] = match;
  const size = logarithm ? 2 ** Number(digits) : shortCount(digits);
  const shortSize = /\D/.test(digits) ? digits : undefined;
  const isCounted = /[a-z]\)?$/i.test(whole);
  return {
    rest: plain.slice(0, match.index),
    size,
    shortSize,
    isSizeExplicit: !!logarithm || isCounted,
  };
}

/** `commit/4096/window=8` has 4096. A setting is the size only where there is no other number. */
export function sizeIn(name: string): number | undefined {
  const shorter = name.replace(LAST_SETTING, "");
  return (shorter === name ? undefined : sizeIn(shorter)) ?? trailingSize(name).size;
}
