// The zk-Bench paper's Figures 4 to 6.

import { listed } from "../../../core/base/prose.ts";
import { atAnyVersion, curveLabel, libraryLabel } from "../../../core/catalog/catalog.ts";
import type { Chart } from "../../../core/chart/types.ts";
import { machineLabel } from "../../../core/formula/labels.ts";
import {
  type Entry,
  named,
  onMostThreads,
  operationLabel,
  timeChart,
} from "../../../core/views/arithmetic.ts";
import { verdict } from "../../../core/views/verdict.ts";
import { NOT_OURS, onFullestMachine, ourTitle } from "./ours.ts";
import { type Panel, type Sources, withNotes, withVerdict } from "./panel.ts";
import { rowsOf } from "./published.ts";
import { NO_UPSTREAM, SERVER, SERVER_LABEL, sideBySide } from "./zk-bench.ts";

/** Table 1. The paper's data has since gained other libraries. */
const LIBRARIES = [
  "arkworks",
  "blstrs",
  "curve25519-dalek",
  "ffjavascript",
  "gnark_crypto",
  "halo2_curves",
  "pairing_ce",
  "pasta_curves",
  "zkcrypto",
];

const libraryOf = ({ library }: Entry) => atAnyVersion(library);

const subject = (curve: string, operation: string) =>
  `${operationLabel(operation)} on ${curveLabel(curve)}`;

/** The paper's series and ours, of those libraries. */
function entriesOf(
  { index, entries }: Sources,
  curve: string,
  operation: string,
  libraries = LIBRARIES,
): { theirs: Entry[]; ours: Entry[] } {
  const all = onMostThreads(
    entries.filter(
      (one) =>
        one.curve === curve &&
        one.series.operation === operation &&
        libraries.includes(libraryOf(one)),
    ),
  );
  const isNative = ({ machine }: Entry) =>
    index.machines.find(({ id }) => id === machine)?.runtime.kind === "native";
  const measured = all.filter((one) => one.series.kind === "measured" && isNative(one));
  return {
    theirs: all.filter(({ series }) => series.kind === "upstream"),
    ours: onFullestMachine(measured, ({ machine }) => machine, libraryOf),
  };
}

function chartOf({ index }: Sources, title: string, entries: Entry[]): Chart {
  const chart = timeChart(title, named(index, entries));
  // The only operations here that have a size are the MSMs.
  return chart.kind === "lines" ? { ...chart, xLabel: "Points", sizeUnit: "points" } : chart;
}

function ourChart(sources: Sources, what: string, ours: Entry[]): Chart {
  const machine = ours[0] && machineLabel(sources.index, ours[0].machine);
  return chartOf(sources, ourTitle(what, machine), ours);
}

/** Figure 4. */
export function fieldPanels(sources: Sources, curve: string, operation: string): Panel[] {
  const libraries = LIBRARIES.filter((library) => library !== "ffjavascript");
  const { theirs, ours } = entriesOf(sources, curve, operation, libraries);
  // The importer files these under the base field, but the paper drew them with the others.
  const inBaseField = entriesOf(sources, curve, operation.replace("_ff", "_fq"), ["gnark_crypto"])
    .theirs.filter(({ machine }) =>
      theirs.every((one) => one.library !== "gnark_crypto" || one.machine !== machine),
    )
    .map((one) => {
      const note =
        "The paper takes this for the scalar field, but its log shows the base field, which is larger.";
      return { ...one, series: { ...one.series, operation, note } };
    });
  const what = subject(curve, operation);
  const title = `Published: ${what}, on four AWS machines`;
  return sideBySide(
    withNotes(
      chartOf(sources, title, [...theirs, ...inBaseField]),
      "The paper leaves ffjavascript out of this figure, since it is far slower than the others.",
    ),
    ourChart(sources, what, ours),
  );
}

/** Figure 5. */
export function machinePanels(sources: Sources): Panel[] {
  const { theirs, ours } = entriesOf(sources, "bls12_381", "msm_G1", ["blstrs"]);
  const what = `${subject("bls12_381", "msm_G1")} in blstrs`;
  const rows = rowsOf(sources.paper, "machines").flatMap(({ machine }) =>
    theirs.filter((entry) => entry.machine === machine),
  );
  const heat = withNotes(
    { ...chartOf(sources, `Published: ${what}, on four AWS machines`, rows), kind: "heat" },
    "The paper shades all sizes on one scale, and gives no times. The times here are from its data.",
  );
  return [
    { ...withVerdict(heat), ifEmpty: NO_UPSTREAM },
    { chart: ourChart(sources, what, ours), ifEmpty: NOT_OURS },
  ];
}

/** Where the paper's text says other than its data, by curve and operation. */
const DISAGREEMENTS: Record<string, string> = {
  "bls12_381 msm_G1":
    "The paper's text gives gnark-crypto 0.35 s at 2^20, a little under its data.",
  "bls12_381 pairing": "The paper's text has gnark-crypto ahead of blstrs. Its data does not.",
};

/** Figure 6, with the libraries that the paper's text compares. */
export function curvePanels(sources: Sources, curve: string, operation: string): Panel[] {
  const { theirs, ours } = entriesOf(sources, curve, operation);
  const onServer = theirs.filter(({ machine }) => machine === SERVER);
  const compared = new Set(rowsOf(sources.paper, "arithmetic").map(({ library }) => library));
  const isCompared = (entry: Entry) => compared.has(libraryOf(entry));
  const others = onServer.filter((entry) => !isCompared(entry));
  const what = subject(curve, operation);
  const title = `Published: ${what}, on ${SERVER_LABEL}`;
  const names = listed(others.map(({ library }) => libraryLabel(library)));
  const chart = chartOf(sources, title, onServer.filter(isCompared));
  const overall = verdict(chartOf(sources, "", onServer));
  const leftOut = `These are the libraries that the paper's §5.2 compares. Its data also has ${names}`;
  return sideBySide(
    withNotes(
      chart,
      operation === "pairing" && "The paper discusses pairings in the text beside this figure.",
      DISAGREEMENTS[`${curve} ${operation}`],
      others.length > 0 &&
        (overall === verdict(chart)
          ? `${leftOut}.`
          : `${leftOut}, which changes the order. ${overall}`),
    ),
    ourChart(sources, what, ours),
  );
}
