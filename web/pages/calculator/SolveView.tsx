import type { ReactNode } from "react";
import { InputError } from "../../core/base/errors.ts";
import { keyOf } from "../../core/dataset/merge.ts";
import {
  AMOUNT_EXAMPLES,
  amountOf,
  movedTo,
  type Side,
  sweep,
  sweepAll,
  sweepValues,
  variations,
} from "../../core/formula/analysis.ts";
import { caption } from "../../core/formula/caption.ts";
import { describe, distinctNames } from "../../core/formula/labels.ts";
import { sweepPlot } from "../../core/formula/plot.ts";
import { crossoverSentences, largestSentence } from "../../core/formula/sentences.ts";
import { crossovers, largestWithin } from "../../core/formula/solve.ts";
import { Figure } from "../../ui/Figure.tsx";
import { type Choice, Select, TextField } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { fullLink } from "./Exports.tsx";
import { KINDS, OtherLines, subjectOf } from "./Lines.tsx";
import { RangeFields, VariableField } from "./RangeFields.tsx";
import { alikeNames, rangeOf, type ViewProps } from "./view.ts";

const PLOTTED_POINTS = 121;
const LARGEST_TRIED = 2 ** 20;

/** The line's unit decides the usual budget. A budget in another unit has no answer, and says which it is in. */
async function budgeted({ estimator, query: whole, lines, link }: ViewProps) {
  // The notes on the other lines would bury the answer.
  const query = { ...whole, line: whole.line ?? lines.at(-1)?.name };
  const { amounts } = await sweep(estimator, query, link.x, sweepValues(1, LARGEST_TRIED));
  // An empty sum is a bare 0, so the unit is that of the largest size.
  const unit = amounts.findLast(Boolean)?.unit ?? "time";
  const budget = await amountOf(estimator, link.within?.trim() || AMOUNT_EXAMPLES[unit], query);
  if (budget.unit !== unit) return { unit, budget };
  const largest = await largestWithin(estimator, query, link.x, budget);
  return { unit, budget, sentence: largestSentence(link.x, budget, largest) };
}

function Budget(props: ViewProps): ReactNode {
  const { query, link, update } = props;
  const { value: answer, error } = useAsync(() => budgeted(props), [query, link.x, link.within]);
  return (
    <>
      <h2>
        The largest {link.x} that keeps {subjectOf(props)} within a budget
      </h2>
      {error !== undefined && <Problem>{error}</Problem>}
      {answer?.sentence && <p>{answer.sentence}</p>}
      {answer && !answer.sentence && (
        <OtherLines {...props} unit={answer.budget.unit}>
          The budget is {KINDS[answer.budget.unit]}, but {subjectOf(props)} is {KINDS[answer.unit]}.
          Give a budget such as {AMOUNT_EXAMPLES[answer.unit]}.
        </OtherLines>
      )}
      {answer?.sentence && answer.unit !== "time" && link.within === null && !query.line && (
        <OtherLines {...props}>
          This is for the last line, which is {KINDS[answer.unit]}.
        </OtherLines>
      )}
      <div className="row">
        <TextField
          label="Budget"
          className="short"
          value={link.within ?? ""}
          placeholder={answer && AMOUNT_EXAMPLES[answer.unit]}
          onChange={(within) => update({ within: within || null })}
        />
        <VariableField {...props} />
      </div>
    </>
  );
}

async function overtaking(props: ViewProps) {
  const { estimator, query, base, link } = props;
  if (link.a === link.b && !link.rival) return undefined;
  const rival = link.rival
    ? estimator.index.configurations.find((id) => keyOf(id) === link.rival)
    : base;
  if (!rival)
    throw new InputError(
      "unknown_configuration",
      "The configuration that this link gives for B is not in the dataset.",
    );
  const { curve, library, machine } = rival;
  const places = distinctNames(estimator.index, [base, rival]);
  const side = (result: string, i: number, on: typeof query): Side => ({
    name: [
      link.a === link.b ? "" : result || query.line || "The result",
      link.rival ? places[i] : "",
    ]
      .filter(Boolean)
      .join(" on "),
    query: { ...on, line: result || on.line },
  });
  const sides: [Side, Side] = [
    side(link.a, 0, query),
    side(link.b, 1, movedTo(query, { curve, library, machine })),
  ];
  const range = await rangeOf(props);
  const found = await crossovers(estimator, [sides[0].query, sides[1].query], link.x, ...range);
  const values = sweepValues(...range, PLOTTED_POINTS);
  const { sweeps } = await sweepAll(estimator, sides, link.x, values);
  return {
    sentences: crossoverSentences(link.x, [sides[0].name, sides[1].name], found),
    plot: sweepPlot(caption(estimator.index, query, [base, rival]), link.x, values, sweeps),
  };
}

function Overtaking(props: ViewProps): ReactNode {
  const { estimator, query, base, link, update } = props;
  const { value: names = [] } = useAsync(() => alikeNames(props), [query, link.x, link.from]);
  const { value: answer, error } = useAsync(
    () => overtaking(props),
    [query, link.x, link.from, link.to, link.a, link.b, link.rival],
  );
  const results: Choice[] = [["", "The result"], ...names.map((name): Choice => [name, name])];
  const others = variations(estimator, base, ["curve", "library", "machine"]).filter(
    (id) => keyOf(id) !== keyOf(base),
  );
  const rivals: Choice[] = [
    ["", "The same configuration"],
    ...others.map((id): Choice => [keyOf(id), describe(estimator.index, id)]),
  ];
  return (
    <>
      <h2>Where does A overtake B?</h2>
      <div className="row">
        <Select label="A" value={link.a} choices={results} onChange={(a) => update({ a })} />
        <Select label="B" value={link.b} choices={results} onChange={(b) => update({ b })} />
        <Select
          label="B runs on"
          value={link.rival}
          choices={rivals}
          onChange={(rival) => update({ rival })}
        />
        <RangeFields {...props} />
      </div>
      {error !== undefined && <Problem>{error}</Problem>}
      {error === undefined && !answer && (
        <p className="quiet">Choose two named results, or another configuration for B.</p>
      )}
      {answer && (
        <Figure
          chart={answer.plot}
          answer={answer.sentences.join(" ")}
          address={fullLink(update)}
        />
      )}
    </>
  );
}

export default function SolveView(props: ViewProps): ReactNode {
  return (
    <>
      <Budget {...props} />
      <Overtaking {...props} />
    </>
  );
}
