// The zk-Bench paper's Figures 7 to 10, and its Table 3.
import { max, mean } from "d3-array";
import { curveLabel } from "../../../core/catalog/catalog.ts";
import { statementLabel } from "../../../core/catalog/provers.ts";
import type { Chart, Datum } from "../../../core/chart/types.ts";
import { phaseOf, type Run } from "../../../core/dataset/runs.ts";
import { METRICS, type Metric, proverChart, proverLook } from "../../../core/views/provers.ts";
import { NOT_OURS, ourRuns, ourTitle, SENT_BYTES } from "./ours.ts";
import { type Panel, type Sources, withNotes, withVerdict } from "./panel.ts";
import { column } from "./published.ts";
import { NO_UPSTREAM, SERVER, SERVER_LABEL, sideBySide } from "./zk-bench.ts";

export type ProverMetric = "prove" | "setup" | "verify" | "memory" | "proof";

const MEANS =
  "Each time is the mean of its runs, as in the paper. The rest of this site gives the median.";
const WHOLE_PROCESS =
  "snarkjs and rapidsnark were timed as whole processes, which start and read their files.";
const ENCODINGS =
  "The sizes are as published, and their encodings differ. snarkjs and rapidsnark write JSON. The paper calls gnark's proofs serialised, but its figures are their sizes in memory, about twice what gnark writes.";

/** The size that the paper's text compares provers at, which the published chart marks. */
const QUOTED_SIZES: Record<string, number> = { exponentiate: 2 ** 20, sha256: 8192 };

/** The paper reports the mean of a phase's runs, and a proof's size in whatever form it was recorded. */
function asPublished(id: ProverMetric): Metric {
  const metric: Metric = METRICS[id];
  if (id === "memory") return metric;
  if (id === "proof") return { ...metric, read: (run) => ({ value: run.proof_bytes }) };
  return {
    ...metric,
    read(run) {
      const reading = metric.read(run);
      return { ...reading, value: mean(phaseOf(run, id)?.samples ?? []) ?? reading.value };
    },
  };
}

const subject = (id: ProverMetric, statement: string) =>
  `${METRICS[id].label}${id === "memory" ? " in proving" : ""} for ${statementLabel(statement)}`;

const runsOn = (runs: Run[], machine: string, statement: string) =>
  runs.filter(
    (run) => run.kind === "upstream" && run.machine.id === machine && run.statement === statement,
  );

function pair(
  { runs }: Sources,
  statement: string,
  id: ProverMetric,
  isPublished: (run: Run) => boolean,
  ...notes: (string | false)[]
): Panel[] {
  const metric = METRICS[id];
  const what = subject(id, statement);
  // A prover that ran out of memory may have finished its set-up first.
  const didSetUp = ({ phases }: Run) => phases.some(({ name, time }) => name === "setup" && time);
  const published = runsOn(runs, SERVER, statement)
    .filter(isPublished)
    .map((run) => (id === "setup" && didSetUp(run) ? { ...run, failure: undefined } : run));
  const theirs = proverChart(`Published: ${what}, on ${SERVER_LABEL}`, published, asPublished(id));
  const ours = ourRuns(runs, "native", (run) => run.statement === statement);
  const at = QUOTED_SIZES[statement];
  return sideBySide(
    withNotes(
      { ...theirs, at },
      ...(metric.unit === "time" ? [MEANS, WHOLE_PROCESS] : []),
      ...notes,
    ),
    withNotes(
      proverChart(ourTitle(what, ours[0]?.machine.label), ours, metric),
      id === "proof" && SENT_BYTES,
    ),
    metric.best,
  );
}

/** Figure 7. */
export const exponentiationPanels = (sources: Sources, id: ProverMetric): Panel[] =>
  pair(
    sources,
    "exponentiate",
    id,
    () => true,
    id === "prove" &&
      "The paper's text has starky 8.06 times as slow as gnark's PLONK at 2^20. Its data, drawn here, does not bear that out.",
    id === "verify" &&
      "The paper's text has every SNARK verify within 5 ms, and starky run to 2^25. Its data, drawn here, has a far slower snarkjs, and ends at 2^24.",
  );

/** Figure 8. The paper's data has two circuits for gnark, and the figures in its text are of `sha2`. */
export const sha256Panels = (sources: Sources, id: ProverMetric): Panel[] =>
  pair(
    sources,
    "sha256",
    id,
    ({ framework, circuit }) => framework !== "gnark" || circuit === "sha2",
    "The paper's gnark circuit is the one that this site marks “lookups”. Its data has a second one, which is left out here.",
    id === "setup" &&
      "For 8 kB, the paper's text gives gnark's Groth16 220.17 s and its PLONK 62.50 s.",
    (id === "prove" || id === "memory") &&
      "For 16 kB, the paper's text gives gnark's Groth16 17.10 s and 15.25 GB on BN254. In its data, those are the figures of BLS12-381.",
  );

/** Figure 9. */
export const proofSizePanels = (sources: Sources): Panel[] =>
  pair(
    sources,
    "exponentiate",
    "proof",
    ({ framework }) => framework !== "bellman",
    "bellman is left out, as it is in the paper, because its size is in raw bytes.",
    ENCODINGS,
  );

/** Figure 10: each run on the CPU-optimised machine, over the same on the memory-optimised one. */
export function machineRatioPanels(
  { runs }: Sources,
  statement: string,
  id: ProverMetric,
): Panel[] {
  const metric = asPublished(id);
  const title = `Published: ${subject(id, statement)}, on AWS c6i.12xlarge over r6i.8xlarge`;
  const [cores, memory] = ["aws_c6i.12xlarge", "aws_r6i.8xlarge"].map((machine) =>
    proverChart(title, runsOn(runs, machine, statement), metric),
  ) as [Chart, Chart];
  const data = cores.data.flatMap((datum): Datum[] => {
    const base = memory.data.find(({ series, x }) => series === datum.series && x === datum.x);
    if (!datum.value || !base?.value) return [];
    const value = datum.value / base.value;
    // The relative errors of a ratio's two sides add up.
    const rounding = (datum.resolution ?? 0) / datum.value + (base.resolution ?? 0) / base.value;
    return [
      {
        ...datum,
        value,
        low: undefined,
        high: undefined,
        resolution: value * rounding || undefined,
        source: `${datum.source}; ${base.source}`,
        about: { ...datum.about, machine: "AWS c6i.12xlarge over r6i.8xlarge" },
      },
    ];
  });
  const sizes = [...new Set(data.map(({ x = 1 }) => x))];
  const guide = sizes.sort((a, b) => a - b).map((x) => ({ x, value: 1 }));
  const chart = withNotes(
    { ...cores, unit: "ratio", valueLabel: `${metric.label}, c6i over r6i`, data, guide },
    "Below the dotted line at 1×, the CPU-optimised machine (48 vCPUs) does better than the memory-optimised one (32 vCPUs). They cost about the same an hour.",
    "The paper shows these ratios as shades. They are computed here from its data.",
    statement === "sha256"
      ? "On these two machines, gnark's circuit is the one without lookups, unlike in Figure 8."
      : "The paper's example for rapidsnark at 2^15 has the two machines' figures the other way round from its data.",
  );
  const panel = id === "prove" ? withVerdict(chart, "helped most by the extra cores") : { chart };
  return [{ ...panel, ifEmpty: NO_UPSTREAM }];
}

/** Table 3. */
export function estimatorPanels({ paper, runs }: Sources, curve: string): Panel[] {
  const prover = "gnark_plonk";
  const circuit = "exponentiate";
  const look = proverLook({ prover, curve, circuit });
  const cellsOf = (id: string) =>
    column(paper, "plonk_estimates", id).cells.filter(({ row }) => row.curve === curve);
  const line = (id: string, shown: Pick<Datum, "series" | "estimate">): Datum[] =>
    cellsOf(id).map(({ row, figure }) => ({
      ...figure,
      ...look,
      ...shown,
      x: Number(row.gates),
      about: {
        prover: "gnark PLONK",
        curve: curveLabel(curve),
        statement: statementLabel(circuit),
      },
    }));
  const what = `Proving time of gnark's PLONK on ${curveLabel(curve)}`;
  const theirs: Chart = {
    kind: "lines",
    title: `Published: ${what}, on a machine that the paper does not name`,
    unit: "time",
    valueLabel: "Proving time",
    xLabel: "Gates",
    sizeUnit: "gates",
    data: [
      ...line("measured", { series: "Measured" }),
      ...line("estimated", { series: "The paper's estimate", estimate: "interpolated" }),
    ],
    notes: ["We get the paper's estimates from its arithmetic on AWS m5.2xlarge."],
  };
  const worst = max(cellsOf("error"), ({ row }) => Number(row.error));

  const runsOf = (statement: string) =>
    ourRuns(
      runs,
      "native",
      (run) => run.prover === prover && run.curve === curve && run.statement === statement,
    );
  const alike = runsOf(circuit);
  const ours = alike.length > 0 ? alike : runsOf("exponentiate_random");
  const chart = withNotes(
    proverChart(ourTitle(what, ours[0]?.machine.label), ours, METRICS.prove),
    ours !== alike &&
      "Our exponentiation on this curve has a random base, where the paper's has 1.",
  );
  return [
    { chart: theirs, answer: `The paper's estimates are within ${worst}% of its measurements.` },
    { chart, ifEmpty: NOT_OURS },
  ];
}
