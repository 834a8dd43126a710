// A card for each prover, and for each system that is only quoted.
import type { ReactNode } from "react";
import type {
  Amount,
  Claim,
  DatasetIndex,
  Figure,
  Judgement,
  ProofSystem,
} from "../../core/base/types.ts";
import { curveLabel } from "../../core/catalog/catalog.ts";
import { propertiesOf, proverCalled } from "../../core/catalog/provers.ts";
import { securityOfCurve } from "../../core/catalog/security.ts";
import { type Choice, PROPERTIES, type Property, SETUPS } from "../../core/cost/choose.ts";
import { basisText, FIGURES, figureText, PARTS } from "../../core/cost/figures.ts";
import { intervalText, proverLabel, settingText } from "../../core/cost/report.ts";
import { CostNotes, TermsLink } from "../../ui/CostNotes.tsx";
import { Notes } from "../../ui/Notice.tsx";
import { siteUrl } from "../../ui/site.ts";
import type { Quoted } from "./quoted.ts";

const SHOWN: Figure[] = [
  "prove",
  "start",
  "key_loading",
  "witness",
  "verify",
  "memory",
  "key",
  "proof",
  "verifying_key",
  "gas",
  "money",
];

/** Shown only for the provers that have them apart. */
const PART_FIGURES = Object.values(PARTS).map(({ figure }) => figure);

function Cited({ name, claim }: { name: string; claim?: Claim }): ReactNode {
  return (
    <li>
      {name}: <b>{claim ? (SETUPS[claim.value] ?? claim.value) : "unknown"}</b>
      {claim && <>. {claim.url ? <a href={claim.url}>{claim.source}</a> : claim.source}</>}
    </li>
  );
}

interface CardProps {
  judged: Judgement;
  label: string;
  system: ProofSystem;
  /** Shown unless it is out. */
  children: ReactNode;
}

function Card({ label, system, judged: { verdict, reasons }, children }: CardProps): ReactNode {
  return (
    <li className="system">
      <h3>{label}</h3>
      {reasons.length > 0 && (
        <p className={verdict === "fails" ? "failed" : undefined}>
          {reasons.map(({ message }) => message).join(" ")}
        </p>
      )}
      {verdict !== "fails" && children}
      <details>
        <summary>Properties and sources</summary>
        <ul className="notes">
          <Cited name="Trusted setup" claim={system.trusted_setup} />
          {(Object.keys(PROPERTIES) as Property[]).map((property) => (
            <Cited key={property} name={PROPERTIES[property]} claim={system[property]} />
          ))}
          <Cited name="Security" claim={system.security} />
        </ul>
      </details>
    </li>
  );
}

function Value({ amount }: { amount: Amount }): ReactNode {
  const detail = [intervalText(amount), amount.basis !== "interpolated" && basisText(amount)];
  return (
    <>
      <b>{figureText(amount)}</b>
      <small>{detail.filter(Boolean).join(", ")}</small>
    </>
  );
}

export function ProverCard({ index, choice }: { index: DatasetIndex; choice: Choice }): ReactNode {
  const prover = proverCalled(choice.prover);
  const ofCurve = securityOfCurve(choice.curve);
  const security = ofCurve && {
    ...ofCurve,
    value: `about ${ofCurve.bits} bits, on ${curveLabel(choice.curve)}`,
  };
  const system = { ...propertiesOf(prover), security: propertiesOf(prover).security ?? security };
  return (
    <Card judged={choice} label={proverLabel(choice)} system={system}>
      <dl>
        {SHOWN.map((figure) => {
          const amount = choice[figure];
          if (!amount && PART_FIGURES.includes(figure)) return null;
          const absent =
            figure === "gas" && system.on_chain?.value === "no" ? "no verifier" : "unknown";
          return (
            <div key={figure}>
              <dt>{FIGURES[figure].label}</dt>
              <dd>{amount ? <Value amount={amount} /> : absent}</dd>
            </div>
          );
        })}
      </dl>
      <p className="quiet">
        {settingText(index, choice)} <TermsLink cost={choice} />
      </p>
      <CostNotes index={index} cost={choice} />
    </Card>
  );
}

export function QuotedCard({ quoted }: { quoted: Quoted }): ReactNode {
  return (
    <Card judged={quoted} label={quoted.system.label} system={quoted.system}>
      <Notes notes={[quoted.published]} />
      {quoted.formula && (
        <p>
          <a href={siteUrl(`?${new URLSearchParams({ f: quoted.formula })}`)}>
            Estimate it from its recipe
          </a>
        </p>
      )}
    </Card>
  );
}
