// Provers, with their systems and the statements that they prove. The build gathers the folders of data/.
import { DATASETS, PROVERS } from "#generated/catalog.ts";
import statements from "../../../data/catalog/statements.json" with { type: "json" };
import systems from "../../../data/catalog/systems.json" with { type: "json" };
import { InputError } from "../base/errors.ts";
import type { Framework, ProofSystem, Prover, ProverRun, Statement } from "../base/types.ts";
import { findLibrary, plainName } from "./catalog.ts";

export { DATASETS, PROVERS };
export const SYSTEMS: ProofSystem[] = systems.systems;
export const STATEMENTS: Statement[] = statements.statements;

export const findProver = (id: string | undefined): Prover | undefined =>
  PROVERS.find((prover) => prover.id === id);

/** By its id or label, or by a framework that has no other prover. */
export function proverCalled(name: string): Prover {
  const isCalled = ({ id, label }: Prover | Framework) =>
    [id, label].some((known) => plainName(known) === plainName(name));
  const [only, other] = PROVERS.filter(({ frameworks }) => frameworks.some(isCalled));
  const prover = PROVERS.find(isCalled) ?? (other ? undefined : only);
  if (prover) return prover;
  const ids = PROVERS.map(({ id }) => id).join(", ");
  throw new InputError("unknown_name", `There is no prover "${name}". There are ${ids}.`, {
    subject: name,
  });
}

export const frameworkOf = ({ prover, framework }: ProverRun): Framework | undefined =>
  findProver(prover)?.frameworks.find(({ id }) => id === framework);

/** Why a prover is never recommended, whatever it costs. Every prover on a library inherits that library's. */
export const caveatOf = ({ library }: Prover): string | undefined => findLibrary(library)?.caveat;

export const findStatement = (id: string): Statement | undefined =>
  STATEMENTS.find((statement) => statement.id === id);

export const statementLabel = (id: string): string => findStatement(id)?.label ?? id;

/** When an outside dataset's figures were measured, for its files that do not say. */
export function datasetDate(id: string | undefined, library = ""): string | undefined {
  const dataset = DATASETS.find((one) => one.id === id);
  return dataset?.library_dates?.[library] ?? dataset?.date;
}

/** Its system's properties, with its own in their place. */
export function propertiesOf({ system, zero_knowledge, on_chain, security }: Prover): ProofSystem {
  const shared = SYSTEMS.find(({ id }) => id === system) as ProofSystem;
  return {
    ...shared,
    zero_knowledge: zero_knowledge ?? shared.zero_knowledge,
    on_chain: on_chain ?? shared.on_chain,
    security: security ?? shared.security,
  };
}
