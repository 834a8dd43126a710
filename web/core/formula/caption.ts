import { formatSize, plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { ConfigurationId, DatasetIndex, Estimate, Query } from "../base/types.ts";
import { ownText } from "../dataset/own.ts";
import { DIMENSIONS, fixedIn, type NamedSweep } from "./analysis.ts";
import { givenTexts } from "./given.ts";
import { labelsOf } from "./labels.ts";

export const onOneLine = (formula: string): string =>
  formula
    .split(/[\r\n]+/)
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean)
    .join("; ");

/** A longer formula is named by its result, and not written out. */
const LONGEST_SUBJECT = 100;

/** What a caption says of an estimate or a sweep. */
export type Captioned = Pick<NamedSweep, "configuration" | "on" | "line" | "fixed">;

/** `subject` says what is estimated. By default that is the formula, or its result if it is long. */
export function caption(
  index: DatasetIndex,
  query: Query,
  priced: (Captioned | ConfigurationId)[],
  subject?: string,
): string {
  const { formula, line, set = {}, method, threads, cores } = query;
  const answers = priced.map((one) => ("configuration" in one ? one : { configuration: one }));
  const [unmoved, moved] = [false, true].map((is) =>
    answers.filter((one: Captioned) => !!one.on === is),
  ) as [Captioned[], Captioned[]];
  const used = [...unmoved, ...moved].flatMap((one) => one.on ?? one.configuration);
  // The lines that `on` has moved say so themselves.
  const ids = unmoved.length > 0 ? unmoved.map(({ configuration }) => configuration) : used;
  const [first] = ids;
  const shared = DIMENSIONS.filter((dimension) =>
    ids.every((id) => id[dimension] === first?.[dimension]),
  );
  const given = givenTexts(query);
  const context = [
    ...(first ? shared.map((dimension) => labelsOf(index, first)[dimension]) : []),
    ...(threads ? [`at most ${plural(threads, "thread")}`] : []),
    ...(cores ? [`with ${plural(cores, "core")}`] : []),
    ...(method === "paper" ? ["zk-Bench's method"] : []),
    ...(given.length > 0 ? [`scaled to ${listed(given)}`] : []),
    ...(unmoved.length > 0 && moved.length > 0 ? ["except where another is named"] : []),
  ];
  const whole = onOneLine(formula);
  const isWritten = subject === undefined && !line && whole.length <= LONGEST_SUBJECT;
  const result = line ?? [...unmoved, ...moved].find((one) => one.line)?.line ?? whole;
  const fixed = Object.assign(
    {},
    ...(isWritten ? [] : [...unmoved, ...moved].map((one) => one.fixed)),
  );
  const settings = Object.entries({ ...fixed, ...set }).map(
    ([name, value]) => `${name} = ${typeof value === "number" ? formatSize(value) : value}`,
  );
  const named = subject ?? (isWritten ? whole : shortened(result));
  const where = context.length > 0 ? ` (${context.join(", ")})` : "";
  const own = ownText(index, used);
  return `Estimates of ${[named, ...settings].join("; ")}${where}, from zkgauge dataset ${index.version}${own ? ` and ${own}` : ""}.`;
}

export const shortened = (text: string) =>
  text.length > LONGEST_SUBJECT ? `${text.slice(0, LONGEST_SUBJECT)}…` : text;

export const captioned = (estimate: Estimate): Captioned => ({
  ...estimate,
  fixed: fixedIn([estimate]),
});
