// All that the page says of a question, worked out at once, so that no part is of an earlier one.
import type { Circuit } from "../../core/base/types.ts";
import { adviceOn } from "../../core/cost/advice.ts";
import { type Comparison, compared } from "../../core/cost/comparison.ts";
import { outlookOn, type Place, type Question } from "../../core/cost/outlook.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { checkedCostQuery } from "../../core/records/records.ts";

export interface Answer {
  circuit: Circuit;
  budget: number;
  places: Place[];
  /** The same places, by their device's id. */
  devices: Map<string, Place[]>;
  advice: string[];
  comparison?: Comparison;
}

export async function answerTo(
  evidence: Evidence,
  question: Question,
  ids: string[],
  earlier?: Circuit,
): Promise<Answer> {
  const { circuit, budget } = question;
  checkedCostQuery({ circuit }, "This shape");
  if (earlier) checkedCostQuery({ circuit: earlier }, "The shape before");
  const devices = await outlookOn(evidence, question, ids);
  const places = devices.flat();
  return {
    circuit,
    budget,
    devices: new Map(ids.map((id, i) => [id, devices[i] as Place[]])),
    places,
    advice: await adviceOn(evidence, question, places),
    comparison: earlier && (await compared(evidence, question, earlier, ids)),
  };
}
