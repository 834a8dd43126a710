// A table's time is for one call only where the table says so, or counts no calls.
import { expect, test } from "vitest";
import { fileOf } from "../../../test-support/fixtures.ts";
import { meaningText } from "./describe.ts";
import { mapEntries } from "./mapping.ts";
import { readLog } from "./read.ts";
import { parseRule } from "./rules.ts";

const table = (...rows) => rows.map((row) => `| ${row} |`).join("\n");
const mapped = async (text, options, rules = []) =>
  mapEntries((await readLog([fileOf(text)], options)).entries, rules.map(parseRule))[0];

test.each([
  [table("op | time (1000 ops)", "-|-", "pairing | 812 ms"), {}],
  [table("op | ms per 1000 calls", "-|-", "pairing | 812"), {}],
  [
    table("op | count | time", "-|-|-", "pairing | 1000 | 812 ms"),
    { columns: ["name,batch,time"] },
  ],
])("the time of many calls is never that of one: %s", async (text, options) => {
  expect(meaningText(await mapped(text, options))).toContain("map it as pairing/batch");
  expect(meaningText(await mapped(text, options, ["pairing=pairing/batch"]))).toMatch(
    /812 µs for each of 1,000/,
  );
});

test.each(["count", "iterations", "calls"])(
  "a column of %s beside a bare time is asked about",
  (counts) =>
    expect(
      mapped(table(`op | ${counts} | time`, "-|-|-", "pairing | 1000 | 812 ms")),
    ).rejects.toMatchObject({
      refusal: { kind: "needs_columns", suggestion: "1=name,?,time" },
    }),
);

test.each(["ns/op", "mean (ns)", "time per call (ns)"])(
  "a time headed %s is for one call",
  async (heading) => {
    const { entries } = await readLog([
      fileOf(table(`op | iterations | ${heading}`, "-|-|-", "pairing | 1000 | 812")),
    ]);
    expect(entries.map(({ ns }) => ns)).toEqual([812]);
  },
);
