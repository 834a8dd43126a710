// Every figure of each prover on one device. A figure opens to its evidence.
import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/base/format.ts";
import type { Table } from "../../core/base/table.ts";
import type {
  Amount,
  Circuit,
  Cost,
  DatasetIndex,
  Figure,
  Verdict,
} from "../../core/base/types.ts";
import { sizeText } from "../../core/circuits/shape.ts";
import type { Choice } from "../../core/cost/choose.ts";
import { basisText, FIGURES, figureText } from "../../core/cost/figures.ts";
import {
  OUTLOOK_FIGURES,
  obstaclesOf,
  type Place,
  PROOFS,
  placeText,
  rentOfMany,
  verifiedElsewhere,
} from "../../core/cost/outlook.ts";
import { intervalText, proverLabel, settingText } from "../../core/cost/report.ts";
import { costData, costSources, ESTIMATED } from "../../core/views/circuit.ts";
import { NearestRuns, TermsLink } from "../../ui/CostNotes.tsx";
import { Downloads } from "../../ui/Downloads.tsx";
import { Select } from "../../ui/fields.tsx";
import { Notes } from "../../ui/Notice.tsx";
import { siteUrl } from "../../ui/site.ts";

const SHOWN: Figure[] = ["prove", ...OUTLOOK_FIGURES, "money"];
const LABELS: Partial<Record<Figure, string>> = {
  key: "Key to download",
  money: `${formatCount(PROOFS)} proofs`,
};
const FITTING: Record<Verdict, string> = {
  fits: "fits",
  unsure: "may not fit",
  fails: "does not fit",
};

const labelOf = (figure: Figure) => LABELS[figure] ?? FIGURES[figure].label;

/** These are the same on any machine. */
const COUNTED: Figure[] = ["key", "proof", "gas"];

const amountOf = (row: Cost, figure: Figure): Amount | undefined =>
  figure === "money" ? row.money && rentOfMany(row.money) : row[figure];

const shownOn = ({ machine }: Place) =>
  SHOWN.filter((figure) => figure !== "money" || machine.hardware.class === "server");

/** The cards of one place, as a table for files. */
function tableOf(place: Place, circuit: Circuit): Table {
  const [costs, figures] = [[...place.rows, ...place.untimed], shownOn(place)];
  const cell = (row: Choice, figure: Figure) => {
    const other = verifiedElsewhere(place, row, figure);
    const amount = amountOf(other ?? row, figure);
    return amount ? figureText(amount) + (other ? ` on ${other.label}` : "") : "unknown";
  };
  return {
    caption: `The costs of proving ${sizeText(circuit)} on ${placeText(place)}`,
    columns: [
      { heading: "Prover" },
      ...figures.map((figure) => ({ heading: labelOf(figure), isNumeric: true })),
    ],
    rows: costs.map((row) => [proverLabel(row), ...figures.map((figure) => cell(row, figure))]),
    data: costData(costs),
    sources: costSources(costs),
    notes: [
      ESTIMATED,
      ...costs.flatMap((row) => obstaclesOf(row).map((text) => `${proverLabel(row)}: ${text}`)),
    ],
  };
}

function EvidenceOf({
  index,
  place,
  choice,
  figure,
}: {
  index: DatasetIndex;
  place: Place;
  choice: Choice;
  figure: Figure;
}): ReactNode {
  const row = verifiedElsewhere(place, choice, figure) ?? choice;
  const usual = COUNTED.includes(figure) ? place.usual.get(row.prover) : undefined;
  const terms = [row, usual].find((one) => one?.formula && one.version === row.version);
  const amount = amountOf(row, figure);
  const interval = amount && intervalText(amount);
  const notes = row.notes
    .filter((note) => (note.figure ?? figure) === figure)
    .map(({ message }) => message);
  return (
    <section className="notice evidence" aria-label={`Evidence for ${labelOf(figure)}`}>
      <p>
        {labelOf(figure)}: {amount ? basisText(amount) : "unknown"}.
        {interval && ` Its 90% interval is ${interval}.`} {settingText(index, row)}{" "}
        {amount &&
          (terms ? <TermsLink cost={terms} /> : <a href={siteUrl("method/")}>See the method</a>)}
      </p>
      <Notes notes={notes} />
      {figure === "prove" && <NearestRuns index={index} runs={row.runs} />}
    </section>
  );
}

function Card({
  index,
  place,
  row,
}: {
  index: DatasetIndex;
  place: Place;
  row: Choice;
}): ReactNode {
  const [opened, open] = useState<Figure>();
  const obstacles = obstaclesOf(row).join(" ");
  return (
    <li className="system">
      <h3>{proverLabel(row)}</h3>
      {obstacles && <p>{obstacles}</p>}
      <dl>
        {shownOn(place).map((figure) => {
          const other = verifiedElsewhere(place, row, figure);
          const amount = amountOf(other ?? row, figure);
          return (
            <div key={figure}>
              <dt>{labelOf(figure)}</dt>
              <dd>
                <button
                  type="button"
                  className="figure"
                  aria-expanded={opened === figure}
                  aria-label={`${labelOf(figure)}: ${amount ? figureText(amount) : "unknown"}`}
                  onClick={() => open(opened === figure ? undefined : figure)}
                >
                  {amount ? <b>{figureText(amount)}</b> : "unknown"}
                </button>
                {amount && (
                  <small>
                    {figure === "memory"
                      ? FITTING[row.memory_fit?.verdict ?? "unsure"]
                      : other
                        ? `on ${other.label}`
                        : intervalText(amount)}
                  </small>
                )}
              </dd>
            </div>
          );
        })}
      </dl>
      {opened && <EvidenceOf index={index} place={place} choice={row} figure={opened} />}
    </li>
  );
}

export function Details({
  index,
  circuit,
  places,
  rent,
}: {
  circuit: Circuit;
  index: DatasetIndex;
  places: Place[];
  rent?: string;
}): ReactNode {
  const [chosen, choose] = useState<string>();
  const filled = places.filter(({ rows, untimed }) => rows.length + untimed.length > 0);
  const place =
    filled.find((one) => placeText(one) === chosen) ??
    filled.find(({ rows }) => rows.length > 0) ??
    filled[0];
  if (!place) return null;
  return (
    <section aria-label="Every figure">
      <h2>Memory, downloads and gas</h2>
      <p className="quiet">Open a figure for its evidence. {rent}</p>
      <div className="row">
        <Select
          label="On"
          value={placeText(place)}
          choices={filled.map((one) => [placeText(one), placeText(one)])}
          onChange={choose}
        />
      </div>
      <ol className="systems">
        {[...place.rows, ...place.untimed].map((row) => (
          <Card key={row.prover} index={index} place={place} row={row} />
        ))}
      </ol>
      <Downloads table={() => tableOf(place, circuit)} />
    </section>
  );
}
