import { group, max, min, pairs, sort } from "d3-array";
import { expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { caveatOf, proverCalled } from "../catalog/provers.ts";
import { phaseOf } from "../dataset/runs.ts";
import { choose } from "./choose.ts";
import { statementsIn } from "./statement.ts";

/** The pairs of provers with runs of one statement on one machine and curve, and those that Choose turns round. */
async function orderedAgainstRuns(evidence) {
  const found = { pairs: 0, reversed: [] };
  const timed = evidence.runs.filter((run) => phaseOf(run, "prove")?.time);
  for (const [machine, here] of group(timed, (run) => run.machine.id))
    for (const statement of statementsIn(here.filter(({ shape }) => shape))) {
      const query = { statement, machine };
      const measured = (await choose(evidence, query, {})).flatMap(({ prover, curve, prove }) => {
        const own = here.filter(
          (run) =>
            run.prover === prover &&
            run.curve === curve &&
            run.statement === statement.id &&
            run.size === statement.size,
        );
        const threads = max(own, (run) => run.threads);
        const ns = min(
          own.filter((run) => run.threads === threads),
          (run) => phaseOf(run, "prove").time,
        );
        return ns ? [{ prover, ns, shown: prove.value }] : [];
      });
      // A prover with a caveat is listed below all that fit, however fast, so only its time is held.
      const listed = measured.filter(({ prover }) => !caveatOf(proverCalled(prover)));
      const byTime = measured.length > listed.length ? sort(measured, ({ shown }) => shown) : [];
      for (const [first, second] of [...pairs(listed), ...pairs(byTime)]) {
        found.pairs++;
        if (first.ns > second.ns)
          found.reversed.push(
            [machine, statement.id, statement.size, first.prover, second.prover].join(" "),
          );
      }
    }
  return found;
}

test("provers that were measured on one statement and machine are never ordered the other way", async () => {
  const { pairs, reversed } = await orderedAgainstRuns(
    evidenceOf(...(await readSources(undefined)).records),
  );
  expect([pairs > 100, reversed]).toEqual([true, []]);
});

test.skipIf(!HAS_SHARED)(needsShared("nor are upstream's"), { timeout: 300_000 }, async () => {
  const { records } = await readSources(`${SHARED}/upstream`);
  const { pairs, reversed } = await orderedAgainstRuns(evidenceOf(...records));
  expect([pairs > 300, reversed]).toEqual([true, []]);
});
