// Laws of Compare, over every view that the data allows, with and without the upstream data.
import { describe, expect, test } from "vitest";
import { readSources } from "../../scripts/ingest/sources.ts";
import { linksOf, viewFor } from "../../test-support/compare.ts";
import { evidenceOf } from "../../test-support/fixtures.ts";
import { compiled, HAS_LATEX, needsLatex } from "../../test-support/latex.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../test-support/shared.ts";
import { growthOf, isSized } from "../core/catalog/catalog.ts";
import { findProver } from "../core/catalog/provers.ts";
import { markerOf, printColour } from "../core/chart/palette.ts";
import { arithmeticTab } from "../core/compare/arithmetic.ts";
import { callOf } from "../core/compare/operations.ts";
import { proversTab } from "../core/compare/provers.ts";
import { rankingTable } from "../core/compare/table.ts";
import { cost } from "../core/cost/cost.ts";
import { withCountedFigures } from "../core/cost/counted.ts";
import { devicesIn } from "../core/dataset/devices.ts";
import { toLatex } from "../core/export/latex.ts";
import { allConfigurations } from "../core/views/arithmetic.ts";
import { METRICS, runsOf } from "../core/views/provers.ts";
import { traitsOf } from "../core/views/traits.ts";
import { devicesTab } from "./devices/tab.ts";

/** Each series' height where the chart's rule crosses it, read as an eye would on logarithmic axes. */
function heightsIn({ kind, data, at }) {
  const heights = new Map();
  for (const [i, { series, x, value }] of data.entries()) {
    const next = data[i + 1];
    if (value === undefined) continue;
    if (kind === "bars" || x === at || (Math.abs(x / at - 1) < 0.031 && !heights.has(series)))
      heights.set(series, value);
    else if (next?.series === series && next.value && x < at && at < next.x / 1.031)
      heights.set(
        series,
        value * (next.value / value) ** (Math.log(at / x) / Math.log(next.x / x)),
      );
  }
  return heights;
}

function hasLookTwice({ data }) {
  const looks = new Map(
    data.map((one) => [one.series, JSON.stringify([printColour(one.colour), markerOf(one)])]),
  );
  return new Set(looks.values()).size < looks.size;
}

/** What is wrong with a view, judged from its figures alone, and what sort of headline it has. */
function judged({ headline, ranking: { contest, rows, measure }, chart, others: [second] = [] }) {
  const figures = contest.entrants
    .map(({ name, cells }) => ({ name, ...cells.get(measure.id) }))
    .filter(({ value }) => value !== undefined)
    .sort((a, b) => a.value - b.value);
  const [best, ...others] = figures;
  const winner = figures.find(({ name }) => headline.includes(`, ${name} is ${measure.lowest}`));
  const heights = heightsIn(chart);
  const isExact = ({ low, high, resolution }) => low !== undefined && low === high && !resolution;
  const mayBeAsLow = (other) =>
    (other.low ?? other.value) - (other.resolution ?? 0) <=
      (best.high ?? best.value) + (best.resolution ?? 0) ||
    (other.value < 1.1 * best.value && !(isExact(best) && isExact(other))) ||
    best.estimate === "at_least";
  const faults = {
    "two rows have one name": new Set(rows.map((row) => row.entrant.name)).size < rows.length,
    "two lines look alike": chart.kind === "lines" && hasLookTwice(chart),
    "two points look alike": second?.chart.kind === "scatter" && hasLookTwice(second.chart),
    "it says nonsense": /NaN|undefined|Infinity|\(0 (?:ns|B)/.test(headline + chart.title),
    "the headline does not name the best": best && !headline.includes(best.name),
    "the best is not the table's first": best && rows[0].entrant.name !== best.name,
    "the winner is not the best": winner && winner !== best,
    "the winner is within the noise or the rounding": winner && others.some(mayBeAsLow),
    "a clear winner is not named": !winner && others.length > 0 && !others.some(mayBeAsLow),
    "the chart lacks the best": best && !(Math.abs(heights.get(best.name) / best.value - 1) < 1e-9),
    "the chart has a lower line":
      best && [...heights.values()].some((y) => y < best.value * (1 - 1e-9)),
  };
  const sort = winner ? "winner" : others.length > 0 ? "tie" : "no contest";
  return { sort, faults: Object.keys(faults).filter((fault) => faults[fault]) };
}

/** `isRepeat` says that a link gives a view that another link gives too. */
async function expectLaws(tab, names, fewest, isRepeat = () => false) {
  const [broken, counts] = [[], { winner: 0, tie: 0, "no contest": 0 }];
  for (const link of linksOf(tab, names)) {
    if (isRepeat(link)) continue;
    const view = await viewFor(tab, link);
    const { sort, faults } = judged(view);
    counts[sort]++;
    if (faults.length > 0) broken.push([faults, link, view.headline]);
  }
  console.log(counts);
  expect(broken.slice(0, 5)).toEqual([]);
  expect(Math.min(counts.winner, counts.tie)).toBeGreaterThanOrEqual(fewest);
}

for (const hasUpstream of [false, true])
  describe.skipIf(hasUpstream && !HAS_SHARED)(
    hasUpstream ? needsShared("with the upstream data") : "on our own records",
    async () => {
      const { records } = await readSources(
        hasUpstream && HAS_SHARED ? `${SHARED}/upstream` : undefined,
      );
      const evidence = evidenceOf(...records);
      const { estimator } = evidence;
      const configurations = await allConfigurations(estimator);
      const runs = await withCountedFigures(estimator, runsOf(records));
      const devices = devicesIn(records, "measured");

      test("every headline of Arithmetic agrees with its table and its chart", {
        timeout: 1_800_000,
      }, async () => {
        const hasSize = (op) =>
          /^(overall|groth16|plonk|formula)$/.test(op) || (growthOf(op) && isSized(op));
        const isOurs = (machine) => /vcpu/.test(machine ?? "");
        const seen = new Set();
        const isRepeat = ({ size, ...link }) => {
          const key = JSON.stringify({ ...link, size: hasSize(link.op) && size });
          return (hasUpstream && isOurs(link.machine)) || seen.has(key) || !seen.add(key);
        };
        const names = ["by", "curve", "machine", "library", "threads", "size", "op"];
        await expectLaws(arithmeticTab(estimator, configurations), names, 1000, isRepeat);
      });

      test("every headline of Provers agrees with its table and its chart", async () => {
        const [tab, subject] = [
          proversTab(estimator, runs),
          ["circuit", "by", "machine", "prover"],
        ];
        await expectLaws(tab, [...subject, "threads", "size", "metric"], 100);
        await expectLaws(
          tab,
          [...subject, "metric", "setup", "zero_knowledge", "post_quantum"],
          100,
        );
      });

      test("every headline of Devices agrees with its table and its chart", () =>
        expectLaws(devicesTab(devices), ["kind", "workload"], 1));

      test.skipIf(!HAS_LATEX)(
        needsLatex("each tab's table fits the pages of a paper"),
        async () => {
          for (const [tab, mostFloats] of [
            [arithmeticTab(estimator, configurations), 3],
            [proversTab(estimator, runs), 2],
            [devicesTab(devices), 1],
          ]) {
            const view = await viewFor(tab, {});
            const latex = toLatex(rankingTable(view, view.ranking.rows));
            expect(compiled("booktabs,graphicx", [latex]).stdout).not.toMatch(
              /^!|Overfull|Float too large/m,
            );
            expect(latex.match(/\\begin\{table\}/g).length).toBeLessThanOrEqual(mostFloats);
          }
        },
      );

      test("a run has the figures in Compare that Choose, Your circuit and the command give it", async () => {
        const [differing, compared] = [[], []];
        for (const run of runs.filter(
          (one) => findProver(one.prover) && METRICS.prove.read(one).value,
        )) {
          const { prover, machine, curve, threads, statement: id, size } = run;
          const question = { prover, machine: machine.id, curve, threads, statement: { id, size } };
          const priced = await cost(evidence, question);
          // Of a prover's several circuits for a statement, a cost is of the fastest.
          if (priced.prove.value !== METRICS.prove.read(run).value) continue;
          const pairs = ["prove", "setup", "verify", "memory", "proof"].flatMap((figure) => {
            const [here, there] = [METRICS[figure].read(run).value, priced[figure]];
            const isOfRun = there?.basis === "measured" || figure === "proof";
            return here && isOfRun ? [[figure, here, there?.value]] : [];
          });
          pairs.push(["security", traitsOf(run).securityBits, priced.security_bits]);
          compared.push(...pairs);
          for (const [figure, here, there] of pairs)
            if (here !== there)
              differing.push(`${prover} ${machine.id} ${id}:${size} ${figure}: ${here}, ${there}`);
        }
        console.log(`${compared.length} figures were compared.`);
        expect([compared.length > 2000, differing.slice(0, 5)]).toEqual([true, []]);
      });

      test("a device's ranked time is one that Provers shows for it", () => {
        const times = new Set(
          runs.map((run) => `${run.machine.label} ${METRICS.prove.read(run).value}`),
        );
        const shown = devices.flatMap(({ label, runs }) =>
          runs.filter(({ marks }) => !marks).map(({ ns }) => `${label} ${ns}`),
        );
        expect([shown.length > 20, shown.filter((one) => !times.has(one))]).toEqual([true, []]);
      });

      test("an operation's measurement is the figure that the calculator gives", async () => {
        const [differing, compared] = [[], []];
        for (const { series: all, ...id } of configurations)
          for (const { operation, threads, sizes, times } of all) {
            const query = { ...id, threads, formula: callOf(operation) };
            const amounts = isSized(operation)
              ? (await estimator.sweep(query, "n", sizes)).amounts
              : [(await estimator.estimate(query)).amount];
            compared.push(...sizes);
            for (const [i, time] of times.entries())
              if (!(Math.abs(amounts[i]?.value / time - 1) < 1e-9))
                differing.push(
                  `${Object.values(id)} ${operation} ${threads} ${sizes[i]} ${time} ${amounts[i]?.value}`,
                );
          }
        console.log(`${compared.length} figures were compared.`);
        expect([compared.length > 3000, differing.slice(0, 5)]).toEqual([true, []]);
      });
    },
  );
