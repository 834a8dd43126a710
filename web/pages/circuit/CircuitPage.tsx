import { type ReactNode, useState } from "react";
import type { DatasetIndex, MachineClass } from "../../core/base/types.ts";
import { linkFieldsOf, packedCircuit, unpackedCircuit } from "../../core/circuits/fields.ts";
import { sizeText } from "../../core/circuits/shape.ts";
import {
  outlookSentence,
  rentSentence,
  USUAL_BUDGET,
  USUAL_DEVICES,
} from "../../core/cost/outlook.ts";
import { CIRCUITS_DIFFER } from "../../core/cost/report.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { outlookChart } from "../../core/views/circuit.ts";
import { thisDevice } from "../../runner/device.ts";
import { CircuitFiles } from "../../ui/circuit/CircuitFiles.tsx";
import { useCircuit } from "../../ui/circuit/useCircuit.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, choicesOf } from "../../ui/fields.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { siteUrl } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { useLink } from "../../ui/useLink.tsx";
import { answerTo } from "./answer.ts";
import { Comparison } from "./Comparison.tsx";
import { Details } from "./Details.tsx";
import { ThisDevice } from "./ThisDevice.tsx";

const CLASSES: Record<MachineClass, string> = {
  phone: "Phone",
  laptop: "Laptop",
  server: "Server",
};

/** A machine of no stated class, as an imported one is, goes with the laptops. */
function devicesOf({ machines }: DatasetIndex, wanted: MachineClass): Choice[] {
  const own = machines
    .map(({ hardware }) => hardware)
    .filter(({ id, class: kind = "laptop" }) => kind === wanted && id !== thisDevice().id);
  return choicesOf(
    own.map(({ id }) => id),
    (id) => own.find((one) => one.id === id)?.label ?? id,
  );
}

export function CircuitPage({
  evidence: loaded,
  isThreaded,
}: {
  evidence: Evidence;
  isThreaded: boolean;
}): ReactNode {
  const [evidence, setEvidence] = useState(loaded);
  const { index } = evidence.estimator;
  const own = useCircuit();
  const { circuit } = own;
  const link = useLink("time", "phone", "laptop", "server", "provers", "before");
  const budget =
    1e9 * (link.number("time", "Budget (s)", String(USUAL_BUDGET / 1e9)) ?? USUAL_BUDGET / 1e9);
  const ids = (Object.keys(CLASSES) as MachineClass[]).map((kind) =>
    link.choose(kind, CLASSES[kind], devicesOf(index, kind), USUAL_DEVICES[kind]),
  );
  const withRewrites =
    link.choose("provers", "Provers", [
      ["own", "Those that take it as it is"],
      ["all", "Also those it must be rewritten for"],
    ]) === "all";
  const isMeasured = index.machines.some(({ hardware }) => hardware.id === thisDevice().id);
  const asked = [...ids, ...(isMeasured ? [thisDevice().id] : [])];
  const packed = link.text("before");
  const earlier = packed === undefined ? undefined : unpackedCircuit(packed);
  const question = { circuit, budget, withRewrites };
  const { value: answer, error } = useAsync(
    () => answerTo(evidence, question, asked, earlier),
    [evidence, JSON.stringify([question, asked, earlier])],
  );
  const [phone] = answer?.devices ?? [];

  return (
    <>
      <CircuitFiles {...own} />
      {error !== undefined && <Problem>{error}</Problem>}
      <p className="lead" role="status" aria-label="The answer">
        {answer && phone && (
          <>
            {outlookSentence(phone, answer.budget)}{" "}
            <span className="quiet">
              This is for {!own.isGiven && "an example of "}
              {sizeText(answer.circuit)}.
            </span>
          </>
        )}
      </p>
      <div className="question">
        <div>
          {answer && (
            <Figure
              chart={outlookChart(answer.places, answer.budget, answer.circuit)}
              ifEmpty="No prover of this circuit has a time on these devices."
            />
          )}
          {withRewrites && <p className="quiet">{CIRCUITS_DIFFER}</p>}
        </div>
        <div>
          {own.form}
          {link.controls()}
        </div>
      </div>
      {answer && (
        <>
          <Details
            index={index}
            circuit={answer.circuit}
            places={answer.places}
            rent={rentSentence(answer.places)}
          />
          <section aria-label="What would help">
            <h2>What would help</h2>
            <ul>
              {answer.advice.map((line) => (
                <li key={line}>{line}</li>
              ))}
              <li>
                Another proof system may suit it better:{" "}
                <a href={siteUrl(`choose/?${new URLSearchParams(linkFieldsOf(circuit))}`)}>
                  choose one by your needs
                </a>
                .
              </li>
            </ul>
          </section>
          <Comparison
            answer={answer}
            onKeep={() => link.set({ before: packedCircuit(circuit) })}
            onForget={() => link.set({ before: null })}
          />
        </>
      )}
      {packed !== undefined && !earlier && (
        <Notice>The circuit to compare with is damaged in this link, so it is left out.</Notice>
      )}
      <ThisDevice
        evidence={evidence}
        isThreaded={isThreaded}
        circuit={circuit}
        files={own.files}
        here={isMeasured ? answer?.devices[ids.length] : undefined}
        budget={answer?.budget ?? budget}
        onEvidence={setEvidence}
      />
    </>
  );
}
