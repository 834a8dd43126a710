// Laws of every cost, over every prover and machine, with and without the upstream data.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSources } from "../../scripts/ingest/sources.ts";
import { zkgauge } from "../../test-support/command.ts";
import { r1csOf, squarings, wtnsOf } from "../../test-support/compiled.ts";
import { evidenceOf, scratch } from "../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../test-support/shared.ts";
import { findProver, PROVERS } from "../core/catalog/provers.ts";
import { compared, comparisonSentence, comparisonTable } from "../core/cost/comparison.ts";
import { statementKey, statementsIn } from "../core/cost/statement.ts";
import { phaseOf } from "../core/dataset/runs.ts";
import { runsOf } from "../core/views/provers.ts";
import * as library from "./provers.ts";

const all = (evidence, question) => library.all(evidence, question, []);
const best = (evidence, question, needs) => library.best(evidence, question, [], needs);

const VERDICTS = ["fits", "unsure", "fails"];
const PARTS = ["start", "key", "witness"];
const SUBSETS = Array.from({ length: 8 }, (_, bits) => PARTS.filter((_, i) => bits & (1 << i)));

const sizes = fc.double({ min: 8, max: 22, noNaN: true }).map((log) => Math.round(2 ** log));
const witnesses = fc.constantFrom("dense", "bits", { zero: 0.4, small: 0.5, full: 0.1 });
const circuits = fc
  .record({ constraints: sizes, public: fc.integer({ min: 0, max: 40 }), witness: witnesses })
  .map((fields) => ({ kind: "r1cs", ...fields }));
const noirCircuits = fc
  .tuple(sizes, fc.constantFrom("ultrahonk", "ultraplonk"))
  .map(([gates, system]) => ({ kind: "gates", gates, system }));
const budgets = fc.double({ min: 8, max: 11, noNaN: true }).map((log) => 10 ** log);

/** The pairs in which asking for one more part gives less time or a better verdict, and the pairs seen. */
async function cheaperWithMore(evidence, question, max_time) {
  const answers = [];
  for (const includes of SUBSETS) {
    const { rows } = await best(evidence, { ...question, includes }, { max_time });
    answers.push(new Map(rows.map((row) => [`${row.prover} on ${row.machine}`, row])));
  }
  const [broken, seen] = [[], []];
  for (const [bits, fewer] of answers.entries())
    for (const more of PARTS.map((_, i) => bits | (1 << i)).filter((other) => other !== bits))
      for (const [name, row] of fewer) {
        const other = answers[more].get(name);
        seen.push(row);
        const isLess = ["value", "low", "high"].some(
          (end) => (other.prove?.[end] ?? 0) < (row.prove?.[end] ?? 0) * (1 - 1e-12),
        );
        if (isLess || VERDICTS.indexOf(other.verdict) < VERDICTS.indexOf(row.verdict))
          broken.push(`${name}: [${SUBSETS[bits]}] to [${SUBSETS[more]}]`);
      }
  return { broken, seen };
}

for (const hasUpstream of [false, true])
  describe.skipIf(hasUpstream && !HAS_SHARED)(
    hasUpstream ? needsShared("with the upstream data") : "on our own records",
    async () => {
      const upstream = hasUpstream && HAS_SHARED ? `${SHARED}/upstream` : undefined;
      const { records } = await readSources(upstream);
      const evidence = evidenceOf(...records);
      const machines = evidence.estimator.index.machines.map(({ id }) => id);
      const finished = evidence.runs.filter(
        (run) => findProver(run.prover) && phaseOf(run, "prove")?.time,
      );

      test("asking for more is never less time, and never a better verdict", async () => {
        const provers = new Set();
        for (const arbitrary of [circuits, noirCircuits])
          await fc.assert(
            fc.asyncProperty(arbitrary, budgets, async (circuit, budget) => {
              const { broken, seen } = await cheaperWithMore(evidence, { circuit }, budget);
              expect(broken).toEqual([]);
              for (const { prover } of seen) provers.add(prover);
            }),
            { numRuns: 2 },
          );
        expect([...provers].sort()).toEqual(PROVERS.map(({ id }) => id).sort());
      });

      test("nor is it for a circuit or a statement that was measured", async () => {
        const kinds = new Map();
        for (const run of finished) {
          const kind = [run.prover, run.machine.id, run.includes].join();
          kinds.set(kind, [...(kinds.get(kind) ?? []), run]);
        }
        for (const runs of kinds.values())
          await fc.assert(
            fc.asyncProperty(
              fc.constantFrom(...runs),
              fc.double({ min: 0.5, max: 2, noNaN: true }),
              async (run, slack) => {
                const { prover, statement: id, size, shape, curve } = run;
                const asked = { prover, machine: run.machine.id, curve };
                const isPriced = shape && findProver(prover).curves.includes(curve);
                const questions = [{ statement: { id, size } }, isPriced && { circuit: shape }];
                for (const question of questions.filter(Boolean)) {
                  const budget = slack * phaseOf(run, "prove").time;
                  const found = await cheaperWithMore(evidence, { ...asked, ...question }, budget);
                  expect(found.broken).toEqual([]);
                }
              },
            ),
            { numRuns: 1 },
          );
        expect(kinds.size).toBeGreaterThan(60);
      });

      test("a circuit against itself changes by 0%, whatever is known of each side", async () => {
        const measured = fc.constantFrom(
          ...finished.flatMap(({ shape }) => (shape?.kind === "r1cs" ? [shape] : [])),
        );
        const unknowns = fc.subarray(["witness", "public", "wires", "b_wires"], { minLength: 1 });
        for (const arbitrary of [circuits, measured])
          await fc.assert(
            fc.asyncProperty(arbitrary, unknowns, fc.boolean(), async (whole, unknown, isAfter) => {
              const partial = Object.fromEntries(
                Object.entries(whole).filter(([name]) => !unknown.includes(name)),
              );
              const [circuit, earlier] = isAfter ? [partial, whole] : [whole, partial];
              const question = { circuit, budget: 5e9, withRewrites: true };
              const comparison = await compared(evidence, question, earlier, machines);
              const changes = comparisonTable(comparison)
                .rows.flat()
                .flatMap((cell) => /\(([-+]?\d+)%\)$/.exec(cell)?.[1] ?? []);
              expect(changes.length).toBeGreaterThan(200);
              expect(new Set(changes)).toEqual(new Set(["0"]));
              expect(comparisonSentence(comparison)).toContain("about as long");
            }),
            { numRuns: 2 },
          );
      });

      test("every finished run that Provers shows is one that `choose` and `cost` use", async () => {
        const shown = runsOf(records).filter(
          (run) => findProver(run.prover) && phaseOf(run, "prove")?.time,
        );
        const asked = ({ prover, machine, curve, threads, statement: id, size }) => ({
          prover,
          machine: machine.id,
          curve,
          threads,
          statement: statementKey({ id, size }),
        });
        const alike = new Map();
        for (const run of shown) {
          const key = JSON.stringify(asked(run));
          alike.set(key, [...(alike.get(key) ?? []), phaseOf(run, "prove").time]);
        }
        const unused = [];
        for (const [key, times] of alike) {
          const { prove } = (await all(evidence, JSON.parse(key))).rows[0];
          // A prover with several circuits for a statement is ranked by its fastest.
          if (prove?.basis !== "measured" || prove.value !== Math.min(...times)) unused.push(key);
        }
        expect([alike.size > 400, unused]).toEqual([true, []]);

        await fc.assert(
          fc.asyncProperty(fc.constantFrom(...shown), async (run) => {
            const { prover, statement, machine, ...rest } = asked(run);
            const offered = statementsIn(evidence.runs.filter((one) => one.machine.id === machine));
            expect(offered.map(statementKey)).toContain(statement);
            const { rows } = await best(evidence, { statement, machine, ...rest }, {});
            expect(rows.find((row) => row.prover === prover).prove.value).toBe(
              Math.min(...alike.get(JSON.stringify(asked(run)))),
            );
          }),
          { numRuns: 40 },
        );
      });
    },
  );

test("the command finds no change between a file and itself with its witness", async () => {
  const folder = scratch();
  const [r1cs, wtns] = ["r1cs", "wtns"].map((type) => join(folder, `chain.${type}`));
  const chain = squarings(5000, 1n);
  writeFileSync(r1cs, await r1csOf(chain));
  writeFileSync(wtns, wtnsOf(chain.values));
  for (const asked of [
    [r1cs, wtns, "--before", r1cs],
    [r1cs, "--before", r1cs, wtns],
  ]) {
    const { stdout } = zkgauge(["cost", ...asked]);
    expect(stdout).toMatch(/proving takes about as long.* if the wires of both hold the same/);
    expect(stdout).not.toMatch(/\([-+]\d+%\)/);
    const { rows, before } = zkgauge(["cost", ...asked, "--json"]).json();
    expect([rows.length > 50, before.rows]).toEqual([true, rows]);
  }
});

test("a self-reported run changes no cost on another machine", async () => {
  const { records } = await readSources(undefined);
  const genuine = records.find(({ provers }) =>
    provers.some((run) => run.circuit === "merkle/snarkjs"),
  );
  const forged = (id) => ({
    ...genuine,
    date: "2030-01-01",
    machine: { id, label: "A visitor's phone" },
    source: { kind: "submitted", title: "A visitor" },
    series: [],
    provers: genuine.provers.map((run) => ({
      ...run,
      shape: run.shape?.kind === "r1cs" ? { ...run.shape, constraints: 2000 } : run.shape,
      phases: [{ name: "prove", time: 1e6, peak_memory_bytes: 1e6 }],
    })),
  });
  const [without, beside] = [[], [forged("visitor")]].map((more) =>
    evidenceOf(...records, ...more),
  );
  // Even one that claims a machine in the catalogue.
  const claiming = { ...without, runs: evidenceOf(...records, forged("iphone_16_pro")).runs };
  for (const question of [{ circuit: "rsa2048" }, { statement: "merkle:68719476736" }]) {
    const { rows } = await all(without, question);
    const others = async (evidence) =>
      (await all(evidence, question)).rows.filter(({ machine }) => !machine.startsWith("visitor"));
    expect(await others(beside)).toEqual(rows);
    expect(await others(claiming)).toEqual(rows);
  }
  const own = await all(beside, { circuit: "rsa2048", machine: "visitor@chromium" });
  expect(own.rows.some(({ prove }) => prove)).toBe(true);
});
