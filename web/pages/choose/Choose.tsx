import { greatest } from "d3-array";
import type { ReactNode } from "react";
import type { CostQuery, Needs, Paper, Verdict } from "../../core/base/types.ts";
import { sizeOf, sizeText } from "../../core/circuits/shape.ts";
import { choose, PROPERTIES, type Property } from "../../core/cost/choose.ts";
import {
  CIRCUITS_DIFFER,
  choiceSentence,
  isUnpriced,
  unpricedText,
} from "../../core/cost/report.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import {
  sampleCircuit,
  statementKey,
  statementsIn,
  statementText,
} from "../../core/cost/statement.ts";
import { machineLabel } from "../../core/formula/labels.ts";
import { checkedCostQuery } from "../../core/records/records.ts";
import { CircuitFiles } from "../../ui/circuit/CircuitFiles.tsx";
import { useCircuit } from "../../ui/circuit/useCircuit.tsx";
import { type Choice, choicesOf } from "../../ui/fields.tsx";
import { Problem, UpstreamNotice } from "../../ui/Notice.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { useLink } from "../../ui/useLink.tsx";
import { ProverCard, QuotedCard } from "./Cards.tsx";
import { quotedSystems } from "./quoted.ts";

const GROUPS: Record<Verdict, string> = {
  fits: "These meet your needs",
  unsure: "These may, but something is unknown",
  fails: "These are out",
};

export function Choose({ evidence, papers }: { evidence: Evidence; papers: Paper[] }): ReactNode {
  const { index } = evidence.estimator;
  const link = useLink(
    "statement",
    "machine",
    "cores",
    "security",
    "setup",
    "post_quantum",
    "zero_knowledge",
    "on_chain",
    "time",
    "memory",
    "bytes",
    "gas",
    "money",
  );
  const machines = index.machines.map(({ id }) => id);
  const fullest = greatest(
    machines,
    (id) =>
      new Set(
        index.configurations.filter((one) => one.machine === id).map(({ library }) => library),
      ).size,
  );
  const machine = link.choose(
    "machine",
    "Device",
    choicesOf(machines, (id) => machineLabel(index, id)),
    fullest ?? "",
  );
  const cores = link.count("cores", "What if: cores", 1, undefined, "its own");
  const device = link.controls();
  const measured = statementsIn(evidence.runs.filter((run) => run.machine.id === machine));
  const statementId = link.choose("statement", "Statement", [
    ["own", "My own circuit"],
    ...measured.map((one): Choice => [statementKey(one), `Measured: ${statementText(one)}`]),
  ]);
  const statement = measured.find((one) => statementKey(one) === statementId);
  const statementControls = link.controls();
  const own = useCircuit();
  const circuit = statement ? sampleCircuit(statement, evidence.runs) : own.circuit;
  const setup = link.choose("setup", "Trusted setup", [
    ["circuit", "Acceptable"],
    ["universal", "Universal only"],
    ["none", "Not acceptable"],
  ]);
  const properties = (Object.keys(PROPERTIES) as Property[]).filter(
    (property) =>
      link.choose(property, PROPERTIES[property], [
        ["no", "Not needed"],
        ["yes", "Needed"],
      ]) === "yes",
  );
  const min_security = link.number("security", "Security (bits)");
  const needed = link.controls();
  const limit = (name: "time" | "memory" | "bytes" | "gas" | "money", label: string, unit = 1) => {
    const value = link.number(name, label);
    return value && value * unit;
  };
  const needs: Needs = {
    ...Object.fromEntries(properties.map((property) => [property, true])),
    transparent: setup === "none",
    universal: setup === "universal",
    min_security,
    max_time: limit("time", "Proving (s)", 1e9),
    max_memory: limit("memory", "Memory (MB)", 1e6),
    max_proof: limit("bytes", "Proof (bytes)"),
    max_gas: limit("gas", "Gas"),
    max_money: limit("money", "Cost (US$)"),
  };

  const query: CostQuery = { ...(statement ? { statement } : { circuit }), machine, cores };
  const { value: answer, error } = useAsync(
    async () => ({
      asked: `This is for ${statement ? statementText(statement) : sizeText(own.circuit)}.`,
      choices: await choose(evidence, checkedCostQuery(query, "This question"), needs),
      quoted: circuit ? quotedSystems(papers, sizeOf(circuit), needs) : [],
    }),
    [JSON.stringify([query, needs])],
  );
  const unpriced = unpricedText(answer?.choices ?? []);
  return (
    <>
      <div className="needs">
        <h2>Device</h2>
        <div>{device}</div>
        <h2>Circuit</h2>
        <div>
          {statementControls}
          {!statement && (
            <>
              <CircuitFiles {...own} />
              {own.form}
            </>
          )}
        </div>
        <h2>Needs</h2>
        <div>{needed}</div>
        <h2>Limits</h2>
        <div>{link.controls()}</div>
      </div>
      {error !== undefined && <Problem>{error}</Problem>}
      <p className="lead" role="status">
        {answer && `${choiceSentence(index, answer.choices)} ${answer.asked}`}
      </p>
      {!statement && <p className="quiet">{CIRCUITS_DIFFER}</p>}
      {Object.entries(GROUPS).map(([verdict, heading]) => {
        const choices =
          answer?.choices.filter((one) => one.verdict === verdict && !isUnpriced(one)) ?? [];
        const quoted = answer?.quoted.filter((one) => one.verdict === verdict) ?? [];
        return (
          choices.length + quoted.length > 0 && (
            <section key={verdict} aria-label={heading}>
              <h2>{heading}</h2>
              <ol className="systems">
                {choices.map((choice) => (
                  <ProverCard key={choice.prover} index={index} choice={choice} />
                ))}
                {quoted.map((one) => (
                  <QuotedCard key={one.system.id} quoted={one} />
                ))}
              </ol>
            </section>
          )
        );
      })}
      {unpriced.length > 0 && <p className="quiet">{unpriced}</p>}
      <UpstreamNotice upstream={index.upstream} />
    </>
  );
}
