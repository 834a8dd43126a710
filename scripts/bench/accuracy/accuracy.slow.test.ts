// The back-tests are deterministic, so any change in them is a change in the model or the data.
import { expect, test } from "vitest";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { readSources } from "../../ingest/sources.ts";
import { committedFigures, regressions } from "./committed.ts";
import { backtest } from "./report.ts";

const ADVICE = "If that is meant, run `npm run bench:accuracy -- --commit`";

/** Our browser runs as a visitor might submit them, with every other size far too slow. No test may use them. */
const implausibleCopies = (records) =>
  records
    .filter(({ source, runtime }) => source.kind === "measured" && runtime.kind === "browser")
    .map((record) => ({
      ...record,
      machine: { id: "visitor" },
      source: { kind: "submitted", title: "a visitor" },
      series: record.series.map((series) => ({
        ...series,
        points: series.points.map((point, i) => ({ ...point, time: point.time * 20 ** (i % 2) })),
      })),
    }));

async function worseThanCommitted(upstream) {
  const { records, papers } = await readSources(upstream);
  const results = await backtest([...records, ...implausibleCopies(records)], papers);
  return regressions(results, committedFigures(upstream !== undefined));
}

test("no back-test on our own records is worse than its committed figures", async () => {
  expect(await worseThanCommitted(undefined), ADVICE).toEqual([]);
});

test.skipIf(!HAS_SHARED)(needsShared("nor any on the upstream data"), async () => {
  expect(await worseThanCommitted(`${SHARED}/upstream`), ADVICE).toEqual([]);
});

const FIGURES = { points: 10, median: 5, p90: 10, worst: 20, coverage: 95 };

test.each([
  [{ median: 5.01 }, ["t: median went from 5 to 5.01"]],
  [{ p90: 11, worst: 21 }, ["t: p90 went from 10 to 11", "t: worst went from 20 to 21"]],
  [{ points: 9 }, ["t: points went from 10 to 9"]],
  [{ coverage: 89 }, ["t: coverage went from 95 to 89"]],
  [{ median: 4, points: 11, coverage: 90 }, []],
])("a back-test that changes by %j", (change, expected) => {
  const results = [{ row: { test: "t", model: { ...FIGURES, ...change } } }];
  expect(regressions(results, new Map([["t", FIGURES]]))).toEqual(expected);
});

test("a back-test can neither vanish nor go uncommitted", () => {
  const results = [{ row: { test: "gone" } }, { row: { test: "new", model: FIGURES } }];
  expect(regressions(results, new Map([["gone", FIGURES]]))).toEqual([
    "gone: it no longer runs",
    "new: it has no committed figures",
  ]);
});
