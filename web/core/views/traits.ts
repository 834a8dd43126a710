// What a measured run's proofs offer, and whether that is enough. What is not known is never enough.
import type { MachineClass, ProverRun, RuntimeKind } from "../base/types.ts";
import { findProver, propertiesOf, SYSTEMS } from "../catalog/provers.ts";
import { securityOfCurve } from "../catalog/security.ts";
import { runtimeOfRun } from "../cost/machines.ts";
import type { Run } from "../dataset/runs.ts";

export interface Traits {
  zeroKnowledge?: boolean;
  securityBits?: number;
  /** One of `SETUPS`. */
  setup?: string;
  postQuantum?: boolean;
}

const isYes = (value?: string) => (value === "yes" ? true : value === "no" ? false : undefined);

/** By its source's latest word. The catalogue fills in, and overrules a claim of zero knowledge. */
export function traitsOf(run: ProverRun): Traits {
  const prover = findProver(run.prover);
  const system = prover ? propertiesOf(prover) : SYSTEMS.find(({ id }) => id === run.system);
  const hides = prover && isYes(system?.zero_knowledge?.value);
  const onCurve =
    prover?.circuit === "air" ? undefined : prover && securityOfCurve(run.curve)?.bits;
  return {
    zeroKnowledge:
      hides !== false && (run.relabelled?.zero_knowledge ?? run.zero_knowledge ?? hides),
    securityBits:
      run.relabelled?.security_bits ?? run.security_bits ?? prover?.security_bits ?? onCurve,
    setup: run.trusted_setup ?? system?.trusted_setup.value,
    postQuantum: run.post_quantum ?? isYes(system?.post_quantum?.value),
  };
}

export function securityText(run: ProverRun): string {
  const [{ securityBits: bits }, proven] = [traitsOf(run), run.proven_security_bits];
  return bits ? `${bits} bits${proven ? `, ${proven} proven` : ""}` : "unknown";
}

function runtimeOf(run: Run): RuntimeKind {
  const prover = findProver(run.prover);
  return (prover && runtimeOfRun(prover, run)) ?? run.machine.runtime.kind;
}

export interface Filters {
  zeroKnowledge?: boolean;
  leastBits?: number;
  /** Those that are acceptable. */
  setups?: string[];
  postQuantum?: boolean;
  runtime?: RuntimeKind;
  device?: MachineClass;
}

export function passes(run: Run, filters: Filters): boolean {
  const { zeroKnowledge, securityBits = 0, setup = "", postQuantum } = traitsOf(run);
  return [
    !filters.zeroKnowledge || zeroKnowledge,
    securityBits >= (filters.leastBits ?? 0),
    filters.setups?.includes(setup) ?? true,
    !filters.postQuantum || postQuantum,
    !filters.runtime || filters.runtime === runtimeOf(run),
    !filters.device || filters.device === run.machine.hardware.class,
  ].every(Boolean);
}
