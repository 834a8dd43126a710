// `zkgauge cost` in text: what the circuit page says.
import type { Circuit, Cost } from "../../core/base/types.ts";
import { adviceOn } from "../../core/cost/advice.ts";
import {
  compared,
  comparisonSentence,
  comparisonTable,
  SAME_ASSUMPTIONS,
} from "../../core/cost/comparison.ts";
import {
  outlookOn,
  outlookSentence,
  outlookTable,
  rentSentence,
  USUAL_BUDGET,
  USUAL_DEVICES,
} from "../../core/cost/outlook.ts";
import type { CircuitQuery, Evidence } from "../../core/cost/setting.ts";
import { toText } from "../../core/export/table.ts";

/** The parts of the answer, each as its lines. A part with nothing to say has none. */
export interface OutlookText {
  /** The costs that it speaks of. */
  rows: Cost[];
  verdicts: string[];
  table: string[];
  advice: string[];
  comparison: string[];
}

export async function outlookText(
  evidence: Evidence,
  { machine, ...query }: CircuitQuery,
  budget: number = USUAL_BUDGET,
  earlier?: Circuit,
): Promise<OutlookText> {
  const question = { ...query, budget };
  const ids = machine ? [machine] : Object.values(USUAL_DEVICES);
  const devices = (await outlookOn(evidence, question, ids))
    // A prover that was named is not said to be unknown in a runtime that it does not have.
    .map((own) => own.filter((one) => !query.prover || one.rows.length + one.untimed.length > 0))
    .filter((own) => own.length > 0);
  const places = devices.flat();
  const table = outlookTable(places);
  const comparison = earlier && (await compared(evidence, question, earlier, ids));
  return {
    rows: places.flatMap((place) => [...place.rows, ...place.untimed]),
    verdicts: devices.map((own) => outlookSentence(own, budget)),
    table: table.rows.length > 0 ? [toText(table)] : [],
    advice: [rentSentence(places) ?? [], await adviceOn(evidence, question, places)].flat(),
    comparison: comparison
      ? [comparisonSentence(comparison), SAME_ASSUMPTIONS, "", toText(comparisonTable(comparison))]
      : [],
  };
}
