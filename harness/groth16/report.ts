// Prints the benchmark's table, a circuit at a time.
import { thisMachine } from "../../scripts/tools/machine.ts";
import { formatCount } from "../../web/core/base/format.ts";
import { geometricMean } from "../../web/core/compare/overall.ts";
import { toText } from "../../web/core/export/table.ts";
import { type CorpusCircuit, constraintsOf, filesOf } from "../circuits/corpus.ts";
import type { Figure, Times } from "../timing/figures.ts";
import type { Turn } from "./parts.ts";
import { measure, type Plan } from "./rounds.ts";
import type { Runtime } from "./runtimes.ts";

const MEAN = "Geometric mean";

const labelOf = ({ id, isHeldOut }: CorpusCircuit) => (isHeldOut ? `${id} (held out)` : id);

export async function report(plan: Plan, figures: Figure<Turn>[], circuits: CorpusCircuit[]) {
  // Every circuit is compiled before any is timed.
  for (const circuit of circuits) await filesOf(circuit);

  // A row is printed before the later ones are known, so the headings set the widths.
  const widest = (texts: string[]) => Math.max(...texts.map(({ length }) => length));
  const columns = [
    { heading: "Circuit".padEnd(widest([MEAN, ...circuits.map(labelOf)])) },
    { heading: "Runtime".padEnd(widest(plan.runtimes)) },
    ...["Constraints", "Rounds", ...figures.map(({ heading }) => heading)].map((heading) => ({
      heading,
      isNumeric: true,
    })),
  ];
  const print = (row: string[]) => console.log(toText({ columns, rows: [row] }).split("\n")[1]);

  console.log(`${thisMachine().label}, with Node ${process.versions.node}\n`);
  for (const { heading, meaning } of figures) console.log(`${heading}: ${meaning}.`);
  console.log(`\n${toText({ columns, rows: [] })}`);
  const all: { runtime: Runtime; times: Times<Turn> }[] = [];
  for (const circuit of circuits) {
    const files = await filesOf(circuit);
    const constraints = formatCount(await constraintsOf(files));
    const { rounds, timesIn } = await measure(plan, files);
    for (const runtime of plan.runtimes) {
      const times = timesIn(runtime);
      all.push({ runtime, times });
      const cells = figures.map(({ value, format }) => format(value(times)));
      print([labelOf(circuit), runtime, constraints, String(rounds), ...cells]);
    }
  }
  for (const runtime of plan.runtimes) {
    const rows = all.filter((row) => row.runtime === runtime);
    const cells = figures.map(({ value, format }) =>
      format(geometricMean(rows.map(({ times }) => value(times)))),
    );
    print([MEAN, runtime, "", "", ...cells]);
  }
  console.log("\nsnarkjs's verifier accepted every proof.");
}
