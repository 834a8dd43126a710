// El-Hajj and Oude Roelink's MiMC benchmark, and their sweep of the STARK's parameters.

import { listed } from "../../../core/base/prose.ts";
import type { Paper, RuntimeKind } from "../../../core/base/types.ts";
import { curveLabel } from "../../../core/catalog/catalog.ts";
import type { Chart } from "../../../core/chart/types.ts";
import type { Run } from "../../../core/dataset/runs.ts";
import { METRICS, proverChart, proverLook } from "../../../core/views/provers.ts";
import { NOT_OURS, ourRuns, ourTitle, SENT_BYTES } from "./ours.ts";
import { type Panel, type Sources, withNotes, withVerdict } from "./panel.ts";
import { column, rowsOf } from "./published.ts";

export const MIMC_METRICS = ["prove", "verify", "setup", "proof"] as const;
export type MimcMetric = (typeof MIMC_METRICS)[number];

export const EFFECTS = {
  proof: "Proof size",
  prove: "Proving time",
  verify: "Verifying time",
  conjectured_security: "Conjectured security (bits)",
  proven_security: "Proven security (bits)",
};
export type Effect = keyof typeof EFFECTS;

/** What each of the paper's implementations is called in our records. */
const PROVERS: Record<string, { label: string; prover: string; curve: string }> = {
  bulletproofs: { label: "dalek", prover: "bulletproofs", curve: "curve25519" },
  bellman: { label: "bellman", prover: "bellman_groth16", curve: "bls12_381" },
  gnark: { label: "gnark", prover: "gnark_groth16", curve: "bls12_381" },
  winterfell: { label: "Winterfell", prover: "winterfell", curve: "f128" },
};

const ENCODINGS =
  "The sizes are as published. The paper does not state encodings, but 192 B is a Groth16 proof with compressed points, and 484 B is gnark's with uncompressed ones. Bulletproofs also sends 64 B of commitments.";

const machineOf = (paper: Paper) => String(rowsOf(paper, "machine")[0]?.cpu);

function implementationsOf(paper: Paper) {
  return rowsOf(paper, "implementations").map(({ implementation, name, version }) => {
    const framework = String(implementation);
    const names = { ...(PROVERS[framework] as (typeof PROVERS)[string]), framework };
    const series = `${names.label} ${name}`;
    const look = proverLook({ ...names, circuit: "mimc" });
    const about = {
      prover: framework,
      curve: curveLabel(names.curve),
      statement: "MiMC",
      machine: machineOf(paper),
    };
    return { ...names, series, shown: { ...look, series, version: String(version), about } };
  });
}

export function mimcPanels(
  { paper, runs }: Sources,
  id: MimcMetric,
  runtime: RuntimeKind,
): Panel[] {
  const metric = METRICS[id];
  const what = `${metric.label} for MiMC`;
  const { unit, cells } = column(paper, id === "proof" ? "sizes" : "times", id);
  const implementations = implementationsOf(paper);
  const theirs: Chart = {
    kind: "lines",
    title: `Published: ${what}, on ${machineOf(paper)}`,
    unit,
    valueLabel: metric.label,
    xLabel: "Rounds",
    sizeUnit: "rounds",
    data: implementations.flatMap(({ framework, shown }) =>
      cells
        .filter(({ row }) => row.implementation === framework)
        .map(({ row, figure }) => ({ ...figure, ...shown, x: Number(row.rounds) })),
    ),
    notes: id === "proof" ? [ENCODINGS] : [],
  };

  const sizes = new Set(theirs.data.map(({ x }) => x));
  const implementationOf = ({ prover, curve }: Run) =>
    implementations.find((one) => one.prover === prover && one.curve === curve);
  const ours = ourRuns(
    runs,
    runtime,
    (run) => run.statement === "mimc" && sizes.has(run.size) && !!implementationOf(run),
  );
  // A browser's runs are on one thread and on all. The paper's provers could use all.
  const widest = ours.filter(({ prover, threads = 1 }) =>
    ours.every((other) => other.prover !== prover || (other.threads ?? 1) <= threads),
  );
  const published = implementations.filter(({ series }) =>
    theirs.data.some((datum) => datum.series === series),
  );
  const data = published.flatMap((one) => {
    const own = widest.filter((run) => implementationOf(run) === one);
    return proverChart("", own, metric).data.map((datum) => ({ ...datum, series: one.series }));
  });
  const lacking = published
    .map(({ series }) => series)
    .filter((series) => data.every((datum) => datum.series !== series));
  const chart = withNotes(
    { ...proverChart(ourTitle(what, ours[0]?.machine.label), widest, metric), data },
    id === "proof" && SENT_BYTES,
    lacking.length > 0 && `We have no such figure for ${listed(lacking)}.`,
  );
  return [
    withVerdict(theirs, metric.best),
    { ...withVerdict(chart, metric.best), ifEmpty: NOT_OURS },
  ];
}

export const optionLabel = (option: string): string =>
  option.replaceAll("_", " ").replace("fri", "FRI");

export const starkOptions = (paper: Paper): string[] => [
  ...new Set(rowsOf(paper, "stark_options").map(({ option }) => String(option))),
];

export function sweepPanel({ paper }: Sources, option: string, effect: Effect): Panel {
  const { unit, cells } = column(paper, "stark_options", effect);
  const stark = implementationsOf(paper).find(({ framework }) => framework === "winterfell");
  const { shown } = stark as NonNullable<typeof stark>;
  const data = cells
    .filter(({ row }) => row.option === option)
    .map(({ row, figure }) => ({
      ...figure,
      ...shown,
      series: `${row.value}${row.default === "yes" ? " (default)" : ""}`,
      isHighlighted: row.default === "yes",
      about: { ...shown.about, rounds: "255", [option]: String(row.value) },
    }));
  const label = EFFECTS[effect];
  const title = `Published: ${label} by ${optionLabel(option)}, for 255 rounds of MiMC in Winterfell, on ${machineOf(paper)}`;
  const chart = withNotes(
    { kind: "bars", title, unit, valueLabel: label, data },
    effect === "prove" &&
      "Our reading of the jumps between similar settings is that each time includes one search for a proof of work, whose length is luck.",
  );
  return { chart };
}
