// What the page's costs rest on. It grows with each run here, and with the models and the run that the link names.
import { useEffect, useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { openEvidence } from "../../ui/evidence.ts";
import { fetchModelRecords } from "../../ui/submissions.ts";

interface Growing {
  evidence: Evidence;
  /** Whether the evidence is yet to gain what the link names. */
  isBehind: boolean;
  error?: string;
  /** Reads the stored runs again. `unstored` are those that will not be found among them. */
  reopen(unstored: BenchRecord[]): Promise<Evidence>;
}

/**
 * Whether the page was opened from a QR code. Its answer then rests on its own run alone, and on none that
 * the phone has stored, so that the run's link gives the same answer elsewhere.
 */
export const IS_SCANNED: boolean = new URLSearchParams(location.search).has("measure");

export async function openWith(models: string[], added: BenchRecord[] = []): Promise<Evidence> {
  return openEvidence([...(await fetchModelRecords(models)), ...added], !IS_SCANNED);
}

/** `first` already has the `models` with which the page was opened. */
export function useEvidence(first: Evidence, models: string[], linked?: BenchRecord): Growing {
  const wanted = JSON.stringify([models, linked?.machine.id]);
  const [held, setHeld] = useState<{ evidence: Evidence; has: string; error?: string }>({
    evidence: first,
    has: wanted,
  });
  const latest = useRef({ unstored: [] as BenchRecord[], opening: 0 });

  async function reopen(unstored: BenchRecord[]): Promise<Evidence> {
    const opening = latest.current.opening + 1;
    latest.current = { unstored, opening };
    const evidence = await openWith(models, linked ? [linked, ...unstored] : unstored);
    if (latest.current.opening === opening) setHeld({ evidence, has: wanted });
    return evidence;
  }

  const isBehind = held.has !== wanted;
  useEffect(() => {
    if (!isBehind) return;
    reopen(latest.current.unstored).catch((error) =>
      setHeld((now) => ({ ...now, error: messageOf(error) })),
    );
  }, [wanted, isBehind]);
  return { evidence: held.evidence, error: held.error, isBehind, reopen };
}
