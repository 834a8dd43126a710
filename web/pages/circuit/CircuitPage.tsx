import { type ReactNode, useEffect, useRef, useState } from "react";
import type { DatasetIndex, Machine, MachineClass } from "../../core/base/types.ts";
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
import { machineOf } from "../../core/dataset/dataset.ts";
import { MODEL_PREFIX, type Model } from "../../core/submissions/paths.ts";
import { outlookChart } from "../../core/views/circuit.ts";
import { thisDevice } from "../../runner/device.ts";
import { CircuitFiles } from "../../ui/circuit/CircuitFiles.tsx";
import { useCircuit } from "../../ui/circuit/useCircuit.tsx";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, choicesOf } from "../../ui/fields.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { KeepLinked } from "../../ui/run/KeepLinked.tsx";
import { useLinkedRun } from "../../ui/run/linked.ts";
import { Marks } from "../../ui/run/Marks.tsx";
import { OnPhone } from "../../ui/run/OnPhone.tsx";
import { siteUrl } from "../../ui/site.ts";
import { fetchModels, modelsIn } from "../../ui/submissions.ts";
import { useAfterPaint } from "../../ui/useAfterPaint.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { useLink } from "../../ui/useLink.tsx";
import { type Answer, answerTo } from "./answer.ts";
import { Comparison } from "./Comparison.tsx";
import { Details } from "./Details.tsx";
import { ThisDevice } from "./ThisDevice.tsx";
import { IS_SCANNED, useEvidence } from "./useEvidence.ts";

const CLASSES: Record<MachineClass, string> = {
  phone: "Phone",
  laptop: "Laptop",
  server: "Server",
};

/** A machine of no stated class, as an imported one is, goes with the laptops. Submitted models come last. */
function devicesOf({ machines }: DatasetIndex, models: Model[], wanted: MachineClass): Choice[] {
  const choices = (all: Machine[]) => {
    const fitting = all.filter(({ class: kind = "laptop" }) => kind === wanted);
    const labels = new Map(fitting.map(({ id, label = id }) => [id, label]));
    return choicesOf([...labels.keys()], (id) => labels.get(id) as string);
  };
  const isModel = ({ id }: { id: string }) => id.startsWith(MODEL_PREFIX);
  const named = machines
    .filter(isModel)
    .map(({ id, label, hardware }) => ({ ...hardware, id, label }));
  const others = machines
    .map(({ hardware }) => hardware)
    .filter((one) => !isModel(one) && one.id !== thisDevice().id);
  return [...choices(others), ...choices([...named, ...models])];
}

export function CircuitPage({
  evidence: loaded,
  isThreaded,
}: {
  evidence: Evidence;
  isThreaded: boolean;
}): ReactNode {
  const own = useCircuit();
  const { circuit } = own;
  const link = useLink("time", "phone", "laptop", "server", "provers", "before");
  const classes = Object.keys(CLASSES) as MachineClass[];
  const { value: linked, error: unlinked } = useLinkedRun();
  const grown = useEvidence(loaded, modelsIn(classes.map(link.text).join()), linked);
  const { evidence, isBehind } = grown;
  const { index } = evidence.estimator;
  const [models, setModels] = useState<Model[]>([]);
  const budget =
    1e9 * (link.number("time", "Budget (s)", String(USUAL_BUDGET / 1e9)) ?? USUAL_BUDGET / 1e9);
  const ids = classes.map((kind) =>
    link.choose(kind, CLASSES[kind], devicesOf(index, models, kind), USUAL_DEVICES[kind]),
  );
  const withRewrites =
    link.choose("provers", "Provers", [
      ["own", "Those that take it as it is"],
      ["all", "Also those it must be rewritten for"],
    ]) === "all";
  const isMeasured = index.machines.some(({ hardware }) => hardware.id === thisDevice().id);
  const [here, there] = [isMeasured ? thisDevice().id : undefined, linked && machineOf(linked).id];
  const asked = [...ids, here ?? [], there ?? []].flat();
  const packed = link.text("before");
  const earlier = packed === undefined ? undefined : unpackedCircuit(packed);
  const question = { circuit, budget, withRewrites };
  const latest = useRef<Answer>(undefined);
  const { value: answer, error = grown.error } = useAsync(
    async () => (isBehind ? latest.current : answerTo(evidence, question, asked, earlier)),
    [evidence, JSON.stringify([question, asked, earlier])],
  );
  latest.current = answer;
  const placesOn = (id?: string) => (id ? answer?.devices.get(id) : undefined);
  const [phone] = answer?.devices.values() ?? [];
  const isAnswered = useAfterPaint(answer !== undefined);
  // The submitted models are offered only after the first answer, which must not wait for them.
  useEffect(() => {
    if (isAnswered)
      fetchModels().then(
        (list) => setModels(list.models),
        () => undefined,
      );
  }, [isAnswered]);

  const fields = new URLSearchParams({ ...linkFieldsOf(circuit), time: String(budget / 1e9) });
  const page = siteUrl(`circuit/?${fields}`);
  const thisDevicePanel = (
    <ThisDevice
      {...{ evidence, isThreaded, circuit, page }}
      files={own.files}
      here={placesOn(here)}
      budget={answer?.budget ?? budget}
      onMeasured={grown.reopen}
    />
  );
  if (IS_SCANNED)
    return (
      <>
        {error !== undefined && <Problem>{error}</Problem>}
        {thisDevicePanel}
        <p>
          <a href={page}>See this circuit on other devices.</a>
        </p>
      </>
    );
  const linkedPlaces = placesOn(there);

  return (
    <>
      {unlinked && <Problem>The run in this link cannot be shown. {unlinked}</Problem>}
      {linked && answer && linkedPlaces && (
        <section aria-label="The linked run">
          <p className="lead">
            {outlookSentence(linkedPlaces, answer.budget)}{" "}
            <span className="quiet">This is from the run in this link, of {linked.date}.</span>
          </p>
          <Marks record={linked} isOwn={false} />
          <KeepLinked key={there} record={linked} />
        </section>
      )}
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
      <div className="beside-phone">
        <div>{thisDevicePanel}</div>
        {isAnswered && (
          <OnPhone url={`${page}&measure=here`}>
            to price the circuit there. The code holds the circuit's counts, and none of your files.
            The phone then offers a link that brings its result back.
          </OnPhone>
        )}
      </div>
    </>
  );
}
