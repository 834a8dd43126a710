import { group } from "d3-array";
import type { ReactNode } from "react";
import { findProver, findStatement, statementLabel } from "../../core/catalog/provers.ts";
import { sizeWithUnit } from "../../core/chart/text.ts";
import type { Run } from "../../core/dataset/runs.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import {
  ENCODINGS,
  METRICS,
  type Metric,
  machineRatioChart,
  proverChart,
  proverName,
} from "../../core/views/provers.ts";
import { newestOf } from "../../core/views/standings.ts";
import { passes } from "../../core/views/traits.ts";
import { verdict } from "../../core/views/verdict.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, choicesOf } from "../../ui/fields.tsx";
import { UpstreamNotice } from "../../ui/Notice.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { useLink } from "../../ui/useLink.tsx";
import { AtOneSize } from "./AtOneSize.tsx";
import { recipeData } from "./estimates.ts";
import { useFilters } from "./useFilters.tsx";

const OPENING_CIRCUIT = "sha256";

const proverLabel = (run: Run) => findProver(run.prover)?.label ?? run.label ?? run.framework;

function Failures({ runs }: { runs: Run[] }): ReactNode {
  if (runs.length === 0) return null;
  return (
    <>
      <h2>Runs that failed</h2>
      <DataTable
        label="Runs that failed"
        columns={["Prover", "Machine", "Size", "Outcome", "Source"].map((heading) => ({ heading }))}
        rows={runs.map((run) => [
          proverName(run),
          run.machine.label,
          sizeWithUnit(run.size, run.size_unit),
          <span key="why" className="failed">
            {run.failure}
          </span>,
          run.source,
        ])}
      />
    </>
  );
}

export function Provers({ estimator, runs }: { estimator: Estimator; runs: Run[] }): ReactNode {
  const link = useLink(
    "circuit",
    "by",
    "machine",
    "prover",
    "variant",
    "curve",
    "metric",
    "recipe",
  );
  const [filters, filterControls] = useFilters();
  const statements = group(runs, ({ statement }) => statement);
  const statement = link.choose(
    "circuit",
    "Circuit",
    choicesOf([...statements.keys()], statementLabel),
    OPENING_CIRCUIT,
  );
  const by = link.choose("by", "Compare", [
    ["prover", "Provers"],
    ["machine", "Machines"],
  ]);
  const ofStatement = statements.get(statement) ?? [];
  const options = group(
    ofStatement.filter((run) => passes(run, filters)),
    (run) => (by === "prover" ? run.machine.id : run.prover),
  );
  const labelOf = (id: string) => {
    const [run] = options.get(id) ?? [];
    return run ? (by === "prover" ? run.machine.label : proverLabel(run)) : id;
  };
  const fixed = link.choose(
    by === "prover" ? "machine" : "prover",
    by === "prover" ? "Machine" : "Prover",
    choicesOf([...options.keys()], labelOf),
    newestOf(options) ?? "",
  );
  // A prover can have several circuits for one statement. Machines are compared on one of them.
  const ofFixed = options.get(fixed) ?? [];
  const variants = group(by === "machine" ? ofFixed : [], ({ circuit }) => circuit);
  const variant = link.choose(
    "variant",
    "Variant",
    [...variants].map(([id, [run]]): Choice => [id, `${proverName(run as Run)} (${id})`]),
    newestOf(variants) ?? "",
  );
  const all = variants.get(variant) ?? ofFixed;
  const onBn254 = new Set(
    all.flatMap(({ curve, framework }) => (curve === "bn254" ? [framework] : [])),
  );
  const usual = all.filter(({ curve, framework }) => curve === "bn254" || !onBn254.has(framework));
  const curves: Choice[] = [
    ["one", "One for each prover"],
    ["all", "All"],
  ];
  const chosen =
    link.choose("curve", "Curves", usual.length < all.length ? curves : []) === "all" ? all : usual;
  const metrics = Object.entries(METRICS).filter(
    ([id, { read }]) => id === "prove" || chosen.some((run) => read(run).value),
  );
  const metricId = link.choose(
    "metric",
    "Figure",
    metrics.map(([id, { label }]) => [id as keyof typeof METRICS, label]),
  );
  const metric: Metric = METRICS[metricId];

  const subject = variants.size > 1 ? `${labelOf(fixed)} (${variant})` : labelOf(fixed);
  const context = `${statementLabel(statement)}, ${subject}`;
  const measured = proverChart(`${metric.label}: ${context}`, chosen, metric);
  const hasRecipes = metricId === "prove" && measured.kind === "lines";
  const isEstimated =
    hasRecipes &&
    link.choose("recipe", "Recipes' estimates", [
      ["hide", "Hidden"],
      ["show", "Shown"],
    ]) === "show";
  const key = isEstimated && `${context} ${chosen.length} ${JSON.stringify(filters)}`;
  const { value: recipes } = useAsync(
    async () => ({ key, data: key ? await recipeData(estimator, chosen) : [] }),
    [key],
  );
  const estimates = key && recipes?.key === key ? recipes.data : undefined;
  const notes = [
    ...(measured.notes ?? []),
    ...(metricId === "prove" && chosen.some(({ system }) => system === "stark")
      ? ["A STARK's prover searches for a nonce, whose time is luck. That shows at small sizes."]
      : []),
    ...(metricId === "cost" ? ["The rent of the whole machine for the time of one proof."] : []),
    ...(metricId === "proof" ? [ENCODINGS] : []),
    ...(estimates?.length === 0
      ? [
          "No recipe prices these runs on this machine's arithmetic. Choose another circuit or machine.",
        ]
      : []),
    ...(estimates?.length
      ? [
          "A dashed line is a recipe's estimate from the machine's arithmetic, inside its 90% interval.",
        ]
      : []),
  ];
  const ratios = machineRatioChart([...options.values()].flat(), statement, metric);
  return (
    <>
      {link.controls()}
      {filterControls}
      <p className="quiet">{findStatement(statement)?.about}</p>
      <Figure
        chart={{ ...measured, notes, data: [...measured.data, ...(estimates ?? [])] }}
        answer={verdict(measured, metric.best)}
        ifEmpty={
          ofStatement.length > 0
            ? "No run of this statement is known to meet all of these needs. Relax a filter."
            : "There are no prover runs yet. Run some on this device, or with npm run measure."
        }
      />
      <AtOneSize runs={chosen} context={context} />
      <Failures runs={all.filter(({ failure }) => failure)} />
      {ratios.data.length > 0 && (
        <>
          <h2>More cores or more memory?</h2>
          <Figure chart={ratios} />
        </>
      )}
      <UpstreamNotice upstream={estimator.index.upstream} />
    </>
  );
}
