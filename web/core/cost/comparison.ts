// Two circuits on the same devices, as before and after a change.
import type { Table } from "../base/table.ts";
import type { Amount, Circuit, Cost, Figure } from "../base/types.ts";
import { resized, sizeOf, sizeText } from "../circuits/shape.ts";
import { changeOf, leadOf } from "./advice.ts";
import { FIGURES, figureText } from "./figures.ts";
import { outlookOn, type Place, placeText, type Question } from "./outlook.ts";
import { proverLabel } from "./report.ts";
import type { Evidence } from "./setting.ts";

const COMPARED: Figure[] = ["prove", "memory", "key"];

export const SAME_ASSUMPTIONS =
  "Both sides are estimates, under the same assumptions about whatever is known of only one circuit.";

interface Side {
  circuit: Circuit;
  places: Place[];
}

export interface Comparison {
  before: Side;
  after: Side;
  /** The side whose witness is not known, if the other's is. */
  borrowsWitness?: "before" | "after";
}

const knownOf = (circuit: Circuit) =>
  Object.entries(circuit).filter(([, value]) => value !== undefined);

/**
 * A circuit under the assumptions that it shares with the other side of a comparison. Constraints and
 * gates take what only the other side knows, in proportion to their size. The counts of a table or a
 * trace are not in proportion to anything, so there each side keeps only what both know.
 */
export function comparable(circuit: Circuit, other: Circuit): Circuit {
  if (circuit.kind !== other.kind) return circuit;
  const theirs = new Map(knownOf(other));
  const fields =
    circuit.kind === "r1cs" || circuit.kind === "gates"
      ? [...knownOf(resized(other, sizeOf(circuit))), ...knownOf(circuit)]
      : knownOf(circuit).filter(([name]) => theirs.has(name));
  return Object.fromEntries(fields) as Circuit;
}

/** A measurement of one side beside an estimate of the other would show the estimate's error as a change. */
export async function compared(
  evidence: Evidence,
  question: Question,
  earlier: Circuit,
  devices: string[],
): Promise<Comparison> {
  const side = async (own: Circuit, other: Circuit, asked: Question): Promise<Side> => {
    const circuit = comparable(own, other);
    const estimates = { ...evidence, estimatesOnly: true };
    return {
      circuit,
      places: (await outlookOn(estimates, { ...asked, circuit }, devices)).flat(),
    };
  };
  const [hasEarlier, hasLater] = [earlier, question.circuit].map(
    (circuit) => "witness" in circuit && circuit.witness !== undefined,
  );
  return {
    borrowsWitness: hasEarlier === hasLater ? undefined : hasEarlier ? "after" : "before",
    // The circuit before may be from another toolchain, and is priced on the present one's provers too.
    before: await side(earlier, question.circuit, { ...question, withRewrites: true }),
    after: await side(question.circuit, earlier, question),
  };
}

const sameIn = ({ places }: Side, { prover, machine }: Cost) =>
  places
    .flatMap(({ rows }) => rows)
    .find((row) => row.prover === prover && row.machine === machine);

/** Two lower bounds say nothing of a change. */
const changeBetween = (before?: Amount, after?: Amount) =>
  before && after && ![before.basis, after.basis].includes("at_least")
    ? changeOf(before, after)
    : undefined;

function changeText(before?: Amount, after?: Amount): string {
  const said = [before, after]
    .map((amount) => (amount ? figureText(amount) : "unknown"))
    .join(" → ");
  const change = changeBetween(before, after);
  return change === undefined ? said : `${said} (${change > 0 ? "+" : ""}${change}%)`;
}

export function comparisonTable({ before, after }: Comparison): Pick<Table, "columns" | "rows"> {
  return {
    columns: [
      { heading: "Where" },
      { heading: "Prover" },
      ...COMPARED.map((figure) => ({ heading: FIGURES[figure].label, isNumeric: true })),
    ],
    rows: after.places.flatMap((place) =>
      place.rows.map((row) => [
        placeText(place),
        proverLabel(row),
        ...COMPARED.map((figure) => changeText(sameIn(before, row)?.[figure], row[figure])),
      ]),
    ),
  };
}

export function comparisonSentence({ before, after, borrowsWitness }: Comparison): string {
  const sizes = `From ${sizeText(before.circuit)} to ${sizeText(after.circuit)}`;
  const lead = leadOf(after.places, after.circuit);
  const change = lead && changeBetween(sameIn(before, lead.row)?.prove, lead.time);
  if (!lead || change === undefined)
    return `${sizes}, the change is not known: no prover has a whole proving time for both.`;
  const by =
    change === 0 ? "as long" : `${Math.abs(change)}% ${change > 0 ? "longer" : "less time"}`;
  const sentence = `${sizes}, proving takes about ${by} with ${proverLabel(lead.row)} on ${lead.place.label}`;
  return borrowsWitness
    ? `${sentence}, if the wires of both hold the same kinds of values. The witness of the circuit ${borrowsWitness} the change is not known, and one of another kind can reverse this, so give both.`
    : `${sentence}.`;
}
