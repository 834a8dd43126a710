// The cost of a whole prover, and the formula for it, which the visitor can then edit.
import { type ReactNode, useState } from "react";
import { InputError } from "../../core/base/errors.ts";
import { parseCount } from "../../core/base/numbers.ts";
import type { Cost, CostQuery, Definition, Query } from "../../core/base/types.ts";
import { curveId } from "../../core/catalog/catalog.ts";
import { PROVERS, proverCalled } from "../../core/catalog/provers.ts";
import { nearestVersion, versionText } from "../../core/catalog/versions.ts";
import { sizeText } from "../../core/circuits/shape.ts";
import { cost } from "../../core/cost/cost.ts";
import { ALL_FIGURES } from "../../core/cost/figures.ts";
import { costTable, settingText } from "../../core/cost/report.ts";
import { runsWithOwn } from "../../core/dataset/runs.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { costData, costSources, ESTIMATED } from "../../core/views/circuit.ts";
import { CostNotes } from "../../ui/CostNotes.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { choicesOf, Select, TextField, WITNESSES } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { fetchProverRecords } from "../../ui/prover-records.ts";
import { siteUrl } from "../../ui/site.ts";
import { fetchModelRecords, modelsIn } from "../../ui/submissions.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { type Link, NEW_FORMULA, type Update, USUAL_VERSION } from "./link.ts";

interface Props {
  estimator: Estimator;
  /** With only what the visitor has chosen. */
  query: Query;
  /** The curve that the formula is priced on. */
  curve?: string;
  link: Link;
  update: Update;
}

const WITH_RECIPES = PROVERS.filter(({ versions }) =>
  versions.some(({ recipes }) => recipes.prove),
);
function count(label: string, text: string, least: 0 | 1): number {
  const value = parseCount(text, least);
  if (value !== undefined) return value;
  throw new InputError(
    "arguments",
    `${label}: give a whole number from ${least} to 2^40, such as 65000 or 2^20.`,
  );
}

/** A version in the link is priced on a machine that was measured with it, whichever machine the formula is on. */
function questionOf({ link, query, curve }: Props): CostQuery {
  const { version, constraints, inputs, witness } = link;
  const { machine, threads, cores, usd_per_hour } = query;
  const prover = link.prover ?? "";
  if (cores === 0) throw new InputError("domain", "The cores are a whole number from 1 up.");
  if (usd_per_hour !== undefined && usd_per_hour <= 0)
    throw new InputError("domain", "The price of an hour must be above 0.");
  return {
    prover,
    circuit: {
      kind: "r1cs",
      constraints: count("Constraints", constraints, 1),
      public: count("Public inputs", inputs, 0),
      witness,
    },
    curve: proverCalled(prover).curves.find((own) => curve && own === curveId(curve)),
    version: version && version !== USUAL_VERSION ? version : undefined,
    machine: version ? undefined : machine,
    threads,
    cores,
    usd_per_hour,
  };
}

/** Each figure that a recipe gives links to that recipe's file, whose comments cite what it counts. */
function linkedTable(priced: Cost, definitions: Definition[]) {
  const { columns, rows } = costTable(priced);
  const recipes: Partial<Record<string, string>> = nearestVersion(
    proverCalled(priced.prover),
    priced.version,
  ).recipes;
  const linked = ALL_FIGURES.map((figure, i) => {
    const { name, file } = definitions.find((one) => one.name === recipes[figure]) ?? {};
    const link = priced[figure] && file && <a href={siteUrl(`method/#${file}`)}>{name}</a>;
    return [...(rows[i] ?? []), link];
  });
  return { columns: [...columns, { heading: "Recipe" }], rows: linked };
}

export default function ProverForm(props: Props): ReactNode {
  const { estimator, query, link, update } = props;
  const [runs] = useState(async () => {
    const [shipped, stored] = await fetchProverRecords();
    const models = await fetchModelRecords(modelsIn(query.machine ?? ""));
    return runsWithOwn(shipped, [...stored, ...models]);
  });
  const { value: definitions = [] } = useAsync(() => estimator.definitions(), []);
  const price = async () => cost({ estimator, runs: await runs }, questionOf(props));
  const { value: priced, error } = useAsync(price, [
    estimator,
    JSON.stringify([{ ...query, formula: "", line: "" }, props.curve]),
    link.prover,
    link.version,
    link.constraints,
    link.inputs,
    link.witness,
  ]);
  const field = (name: "constraints" | "inputs" | "witness") => ({
    value: link[name],
    onChange: (value: string) => update({ [name]: value }),
  });
  const versions =
    WITH_RECIPES.find(({ id }) => id === link.prover)?.versions.filter(
      ({ recipes }) => recipes.prove,
    ) ?? [];
  // It prices again, since the table can be one keystroke behind. The table says what is wrong.
  const write = async () => {
    const { formula: f, configuration, cores } = (await price().catch(() => undefined)) ?? {};
    if (f) await update({ ...NEW_FORMULA, f, ...configuration, cores: String(cores ?? "") });
  };
  return (
    <>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          write();
        }}
      >
        <Select
          label="Prover"
          choices={choicesOf(
            WITH_RECIPES.map(({ id }) => id),
            (id) => proverCalled(id).label,
          )}
          value={link.prover ?? ""}
          onChange={(prover) => update({ prover, version: query.machine ? null : USUAL_VERSION })}
        />
        {versions.length > 1 && (
          <Select
            label="Version"
            value={
              versions.find((one) => versionText(one) === priced?.version)?.from ??
              link.version ??
              ""
            }
            choices={versions.map((one) => [one.from, versionText(one)])}
            onChange={(version) => update({ version })}
          />
        )}
        <TextField label="Constraints" className="short" required {...field("constraints")} />
        <TextField label="Public inputs" className="short" required {...field("inputs")} />
        <Select label="Wires hold" choices={WITNESSES} {...field("witness")} />
        <button type="submit" disabled={priced && !priced.formula}>
          Write the formula
        </button>
      </form>
      {error !== undefined && <Problem>{error}</Problem>}
      {priced && (
        <>
          <p className="quiet">
            {settingText(estimator.index, priced)}
            {!priced.formula && " No formula gives its time on this machine."}
            {link.given && " Your own timings scale the formula, and not this table."}
          </p>
          <DataTable
            label="Figures"
            {...linkedTable(priced, definitions)}
            exported={() => ({
              caption: `The costs of ${proverCalled(priced.prover).label}${priced.circuit ? ` for ${sizeText(priced.circuit)}` : ""}`,
              headline: settingText(estimator.index, priced),
              data: costData([priced]),
              sources: costSources([priced]),
              notes: [ESTIMATED, ...priced.notes.map(({ message }) => message)],
            })}
          />
          <CostNotes index={estimator.index} cost={priced} />
        </>
      )}
    </>
  );
}
