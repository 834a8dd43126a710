// Two laws that hold for any document, checked against what its generator knows that it wrote.
import fc from "fast-check";
import { expect, test } from "vitest";
import { documents, pasted } from "../../../test-support/documents.ts";
import { refusalOf } from "../base/errors.ts";
import { readText } from "./read.ts";

const RUNS = 300;
const isSame = (a, b) => Math.abs(a - b) <= 1e-9 * b;
const timesIn = ({ entries }) => entries.flatMap(({ ns, samples }) => samples ?? [ns]);

/** The options after the document's author has done what the refusal asks, if it asks for anything. */
function advised({ kind, message, suggestion }, options, { times, tables, decimal }) {
  if (kind === "needs_decimal_mark") return { ...options, decimal };
  if (kind === "needs_unit") {
    const cited = times.find(({ text }) => message.includes(` ${text} `));
    // Asked for the unit of a number that is no time, a trusting user gives that of the times.
    return { ...options, unit: (cited ?? times[0]).unit };
  }
  const withColumns = (list) => ({ ...options, columns: [...(options.columns ?? []), list] });
  const [only, second] = tables;
  if (/no header needs --columns/.test(message) && only && !second && !options.columns)
    return withColumns(only.words.join());
  if (kind !== "needs_columns") return undefined;
  // The author fills in each ?, and keeps every other word of the suggestion.
  const [, place, line, list] = /^((\d+)=)(.*)$/.exec(suggestion);
  const { words = [] } = tables.findLast(({ top }) => top <= line) ?? {};
  if (words.length !== list.split(",").length) return undefined;
  const filled = place + list.split(",").map((word, i) => (word.includes("?") ? words[i] : word));
  return options.columns?.includes(filled) ? undefined : withColumns(filled);
}

/** Reads the document, and follows each refusal's advice. It has no log if the advice runs out. */
function readAsAdvised(document) {
  const kinds = [];
  for (let options = {}; options; ) {
    try {
      return { log: readText(document.text, "log", options), kinds, options };
    } catch (error) {
      kinds.push(refusalOf(error).kind);
      expect(kinds.length, `${document.text}\n${error.message}`).toBeLessThan(12);
      options = advised(refusalOf(error), options, document);
    }
  }
  return { kinds };
}

/** By its line, by its column, or within the lines of a table that is not read. */
function isListed({ line, top, heading }, skipped) {
  return skipped.some((reason) => {
    const [, from, to] = /Lines (\d+) to (\d+) are not read/.exec(reason) ?? [];
    const isColumn = reason.startsWith(`log, line ${top}: the column "`);
    const names = isColumn && (reason.includes(`"${heading}"`) || /column "\d"/.test(reason));
    return names || reason.startsWith(`log, line ${line}:`) || (from <= line && line <= to);
  });
}

test("whatever looks like a time is either read or listed as skipped", () => {
  const seen = { read: 0, listed: 0 };
  fc.assert(
    fc.property(documents, (plan) => {
      const document = pasted(plan);
      const { log } = readAsAdvised(document);
      for (const time of log ? document.times.filter((one) => one.looksLikeTime) : []) {
        const isRead = timesIn(log).some((ns) => isSame(ns, time.ns));
        const about = `${document.text}\n${JSON.stringify([time, log.skipped], null, 1)}`;
        expect(isRead || isListed(time, log.skipped), about).toBe(true);
        seen[isRead ? "read" : "listed"]++;
      }
    }),
    { numRuns: RUNS },
  );
  // Listing everything, or refusing everything, would also obey the law.
  expect(seen.read).toBeGreaterThan(RUNS);
  expect(seen.listed).toBeGreaterThan(RUNS / 2);
});

test("following a refusal's advice never gives a wrong number", () => {
  const helped = { needs_unit: 0, needs_columns: 0, needs_decimal_mark: 0, malformed: 0 };
  fc.assert(
    fc.property(documents, (plan) => {
      const document = pasted(plan);
      const { log, kinds, options } = readAsAdvised(document);
      if (!log) return;
      const wrong = timesIn(log).filter((ns) => !document.times.some((one) => isSame(ns, one.ns)));
      expect(wrong, `${document.text}\n${JSON.stringify(options)}`).toEqual([]);
      for (const kind of kinds) helped[kind]++;
    }),
    { numRuns: 2 * RUNS },
  );
  for (const [kind, count] of Object.entries(helped)) expect(count, kind).toBeGreaterThan(0);
});
