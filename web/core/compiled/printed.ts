// The counts in what a tool prints: `name: 12`, `name=12` or `"name": 12`, among any other text.
import { sum } from "d3-array";
import { faultIn } from "./source.ts";
import type { Counted, Source } from "./types.ts";

/**
 * All that could be part of a number, so that `12k`, `2^20` or `1 234 567` is never read in part.
 * A space joins what follows it, unless that is the clock or the date of the log's next entry.
 */
const NUMBER = String.raw`[-+]?\d(?:[\w^*×]|[-+.,'’/]\d|[ \t](?=\d{1,16}(?![\d:/-])|[-+^*×x] ?\d|\*\*|(?:[kKMG]|thousand|million|billion)\b(?! ?[=:]))|(?<=[-+^*×x]) (?=\d)|[-+](?= \d)){0,40}`;
const WHOLE = /^(?:\d{1,16}|\d{1,3}([,_'’ ])\d{3}(?:\1\d{3}){0,3})(?:\.0)?$/;
const LIST = String.raw`\[[\d",\s]{0,200}\]`;

export class Printed {
  readonly source: Source;
  readonly text: string;
  readonly #lastClosing: number;
  /** Where a brace opens that is never closed, or -1. */
  readonly #unclosed: number;

  constructor(source: Source, text: string) {
    this.source = source;
    this.text = text;
    this.#lastClosing = text.lastIndexOf("}");
    this.#unclosed = text.indexOf("{", this.#lastClosing + 1);
  }

  /** The one value that all matches of a global pattern agree on. `read` may skip a match. */
  only<T>(
    name: string,
    pattern: RegExp,
    read: (found: string, match: RegExpExecArray) => T | undefined,
  ): T | undefined {
    let value: T | undefined;
    for (const match of this.text.matchAll(pattern)) {
      const other = read(match[1] ?? "", match) ?? value;
      if (value !== undefined && other !== value)
        throw faultIn(
          this.source,
          `it is of several circuits: its ${name} is both ${value} and ${other}. Give one circuit's lines.`,
        );
      value = other;
    }
    return value;
  }

  /** "1.000" is refused too, since it may be a thousand. */
  whole(name: string, written: string): number {
    if (WHOLE.test(written)) return Number(written.replace(/\.0$|\D/g, ""));
    throw faultIn(
      this.source,
      `its ${name} is ${written.slice(0, 40)}. Write a count in plain digits.`,
    );
  }

  cutShort(name: string): Error {
    return faultIn(
      this.source,
      `it is cut short at or after its ${name}. Give all that the tool printed.`,
    );
  }

  /** By the first of these names that is there. A list counts as its sum. */
  count(...names: string[]): number | undefined {
    for (const name of names) {
      const pattern = String.raw`(?<![\w-])${name}"? ?[:=]\s{0,40}(?:Some\(\s{0,40})?"?(${NUMBER}|${LIST})`;
      const value = this.only(name, new RegExp(pattern, "g"), (found, { 0: all, index }) => {
        // In JSON or a Rust struct, only the closing brace shows that no digit or field was lost.
        const isInBraces =
          all[name.length] === '"' || (0 <= this.#unclosed && this.#unclosed < index);
        if (isInBraces && index > this.#lastClosing) throw this.cutShort(name);
        return found.startsWith("[")
          ? sum(found.match(/\d+/g) ?? [], Number)
          : this.whole(name, found);
      });
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** For a count that its tool always prints. */
  required(...names: string[]): number {
    const value = this.count(...names);
    if (value !== undefined) return value;
    throw faultIn(
      this.source,
      `it lacks a count for "${names[0]}". Give all that the tool printed.`,
    );
  }
}

/** Nothing, unless the text is from this tool. */
export type PrintedFormat = (printed: Printed) => Counted | undefined;
