// A run as a submission and as a link, and the sending of it to a collector.
import type { BenchRecord } from "../../core/base/types.ts";
import { pack } from "../../core/records/packing.ts";
import {
  acceptSubmission,
  asLinked,
  asSubmitted,
  type Receipt,
} from "../../core/records/submission.ts";
import { UNNAMED } from "../../core/submissions/models.ts";
import { deviceClass } from "../../runner/model.ts";
import { siteUrl } from "../site.ts";
import { signedHere } from "./identity.ts";

const ANSWER_SECONDS = 15;

export const underName = (record: BenchRecord, label: string): BenchRecord => ({
  ...record,
  machine: { ...record.machine, label },
});

export interface Prepared {
  submission: BenchRecord;
  /** The submission and the link's record, each packed into one word. */
  code: string;
  linkCode: string;
}

/** It throws the reason, if a collector would refuse the run. */
export async function prepare(record: BenchRecord, name: string): Promise<Prepared> {
  const machine = { ...record.machine, label: name || UNNAMED, class: deviceClass() };
  const named = { ...record, machine };
  const submission = acceptSubmission(JSON.stringify(signedHere(asSubmitted(named))));
  const linked = acceptSubmission(JSON.stringify(asLinked(named)));
  return { submission, code: await pack(submission), linkCode: await pack(linked) };
}

export async function post(record: BenchRecord): Promise<Receipt> {
  const response = await fetch(siteUrl("submissions/"), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(record),
    signal: AbortSignal.timeout(ANSWER_SECONDS * 1000),
  }).catch(() => undefined);
  if (!response) throw new Error("The collector did not answer. Try again.");
  const answer = await response.json().catch(() => undefined);
  if (response.ok && typeof answer?.file === "string") return answer;
  const unclear = `The collector's answer (${response.status}) does not say that it has the run. Try again, or download the record.`;
  throw new Error(answer?.error?.message ?? unclear);
}
