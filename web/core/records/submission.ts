// What a visitor may submit. The run page, the collector and the workflow all apply these rules.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../base/errors.ts";
import type { BenchRecord } from "../base/types.ts";
import { deviceId } from "./identity.ts";
import { parseRecord, summarize } from "./records.ts";
import { signerOf } from "./signature.ts";

export const MAX_SUBMISSION_BYTES = 256 * 1024;

/** Less than one cycle of any processor. */
const LEAST_NS_PER_ELEMENT = 0.1;
const LEAST_PROVING_NS = 2e4;
const LEAST_MERKLE_PROVING_NS = 1e6;
/** A record rounds its median to five digits. */
const ROUNDING = 1e-3;
const DAY_MS = 86_400_000;
/** Too many to forge, and more than the 12 of the ids that format 2 gave, so that none of those recurs. */
const ID_DIGITS = 20;

/** What `submissions/index.json` holds. A static host serves one that collects nothing. */
export interface SubmissionIndex {
  collecting: boolean;
  files: string[];
}

/** What a collector answers to a record that it keeps. */
export interface Receipt {
  file: string;
  duplicate: boolean;
  /** Why the run does not count towards its model's figures. */
  held?: string;
}

interface Figure {
  name: string;
  time?: number;
  samples?: number[];
  first?: number;
  least: number;
}

function leastProving(circuit: string): number {
  return circuit.startsWith("merkle/") ? LEAST_MERKLE_PROVING_NS : LEAST_PROVING_NS;
}

function figures({ series, provers }: BenchRecord): Figure[] {
  return [
    ...series.flatMap(({ library, operation, points }) =>
      points.map((point) => ({
        ...point,
        name: `${library} ${operation}(${point.size})`,
        least: point.size * LEAST_NS_PER_ELEMENT,
      })),
    ),
    ...provers.flatMap(({ circuit, phases }) =>
      phases.map((phase) => ({
        ...phase,
        name: `${circuit} ${phase.name}`,
        least: phase.name === "prove" ? leastProving(circuit) : 0,
      })),
    ),
  ];
}

function faultOf({ name, time, samples, first, least }: Figure): string | undefined {
  if (first !== undefined && first < least) return `${name} is faster than any browser`;
  if (time === undefined || !samples) return `${name} lacks its samples`;
  if (Math.abs(summarize(samples).median / time - 1) > ROUNDING)
    return `${name} is not the median of its samples`;
  return time < least ? `${name} is faster than any browser` : undefined;
}

function objection(record: BenchRecord): string | undefined {
  if (record.runtime.kind !== "browser" || record.control) return "it is not a run in a browser";
  if (!record.machine.label) return "the device has no name";
  // A later date wins in the dataset.
  if (!record.date || Date.parse(record.date) > Date.now() + DAY_MS)
    return "its date is missing or in the future";
  if (record.recorded_at && Date.parse(record.recorded_at) > Date.now() + DAY_MS)
    return "its time is in the future";
  return figures(record).map(faultOf).find(Boolean);
}

const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text))).slice(0, 32);

/** A hash that is the same for the same run, whatever its order, layout or device name. */
export function fingerprint(record: BenchRecord): string {
  const failures = [
    ...record.provers.flatMap(({ circuit, failure }) => (failure ? [[circuit, failure]] : [])),
    ...(record.failures ?? []).map(({ library, operation, size }) => [library, operation, size]),
  ].map((failure) => [...failure, record.machine.label, record.date]);
  const timings = figures(record).map(({ name, samples = [] }) => [name, [...samples].sort()]);
  const parts = [...timings, ...failures, ...(record.recorded_at ? [record.recorded_at] : [])];
  return digest(
    parts
      .map((part) => JSON.stringify(part))
      .sort()
      .join(),
  );
}

/** What a device signs to submit a run. A downloaded run has another source, so its signature submits nothing. */
export const asSubmitted = (record: BenchRecord): BenchRecord => ({
  ...record,
  source: { kind: "submitted", title: "Self-reported from zkgauge's run page" },
});

/**
 * What a link holds. Whoever gets the link could submit it, so it is not signed. It also lacks the
 * run's exact time, so that such a copy cannot make the device's own submission a duplicate.
 */
export const asLinked = ({ recorded_at: _, ...record }: BenchRecord): BenchRecord => record;

/** An accepted record with the time of its arrival, in place of any that its sender claims. */
export const receivedNow = (record: BenchRecord): BenchRecord => ({
  ...record,
  received_at: new Date().toISOString(),
});

/** The record as it is kept, or an error with the reason for refusing it. */
export function acceptSubmission(text: string): BenchRecord {
  const refusal = (reason: string) =>
    new InputError("rejected", `The record was refused: ${reason}.`);
  if (new Blob([text]).size > MAX_SUBMISSION_BYTES)
    throw refusal(`it is larger than ${MAX_SUBMISSION_BYTES / 1024} KiB`);
  const { record, doubts } = parseRecord(text.replace(/^\ufeff/, ""), "The record was refused");
  const reason = objection(record) ?? doubts[0];
  if (reason) throw refusal(reason);
  // The sender chooses neither id nor source, so a submission cannot pass for another machine.
  // It joins a device's earlier runs only if that device has signed it.
  const submitted = asSubmitted(record);
  const device = signerOf(submitted);
  const hash = device ? digest(device) : fingerprint(record);
  const id = deviceId(record.machine.label as string, hash.slice(0, ID_DIGITS));
  return {
    ...submitted,
    machine: { ...record.machine, id, device },
    signature: device && record.signature,
  };
}
