// The cost of a whole prover, and the formula for it, which the visitor can then edit.
import { type ReactNode, useState } from "react";
import { InputError } from "../../core/base/errors.ts";
import { parseCount } from "../../core/base/numbers.ts";
import type { CostQuery, Query, Witness } from "../../core/base/types.ts";
import { curveId } from "../../core/catalog/catalog.ts";
import { PROVERS, proverCalled } from "../../core/catalog/provers.ts";
import { sizeText } from "../../core/circuits/shape.ts";
import { cost } from "../../core/cost/cost.ts";
import { costTable, settingText } from "../../core/cost/report.ts";
import { runsWithOwn } from "../../core/dataset/runs.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { costData, costSources, ESTIMATED } from "../../core/views/circuit.ts";
import { CostNotes } from "../../ui/CostNotes.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { choicesOf, Select, TextField, WITNESSES } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { fetchProverRecords } from "../../ui/prover-records.ts";
import { useAsync } from "../../ui/useAsync.ts";
import type { Update } from "./link.ts";

interface Form {
  prover: string;
  constraints: string;
  inputs: string;
  witness: string;
}

interface Props {
  estimator: Estimator;
  /** With only what the visitor has chosen. */
  query: Query;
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

function questionOf(
  { prover, constraints, inputs, witness }: Form,
  { curve, machine, threads, cores, usd_per_hour }: Query,
): CostQuery {
  if (cores === 0) throw new InputError("domain", "The cores are a whole number from 1 up.");
  if (usd_per_hour !== undefined && usd_per_hour <= 0)
    throw new InputError("domain", "The price of an hour must be above 0.");
  return {
    prover,
    circuit: {
      kind: "r1cs",
      constraints: count("Constraints", constraints, 1),
      public: count("Public inputs", inputs, 0),
      witness: witness as Witness,
    },
    curve: proverCalled(prover).curves.find((own) => curve && own === curveId(curve)),
    machine,
    threads,
    cores,
    usd_per_hour,
  };
}

export default function ProverForm({ estimator, query, update }: Props): ReactNode {
  const [form, setForm] = useState<Form>({
    prover: "gnark_groth16",
    constraints: "2^20",
    inputs: "2",
    witness: "dense",
  });
  const [runs] = useState(() => fetchProverRecords().then((both) => runsWithOwn(...both)));
  const price = async () => cost({ estimator, runs: await runs }, questionOf(form, query));
  const { value: priced, error } = useAsync(price, [form, query]);
  const field = (name: keyof Form) => ({
    value: form[name],
    onChange: (value: string) => setForm({ ...form, [name]: value }),
  });
  // It prices again, since the table can be one keystroke behind. The table says what is wrong.
  const write = async () => {
    const { formula: f, configuration, cores } = (await price().catch(() => undefined)) ?? {};
    if (f) await update({ f, ...configuration, cores: String(cores ?? "") });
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
          {...field("prover")}
        />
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
          </p>
          <DataTable
            label="Figures"
            {...costTable(priced)}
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
