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
  /** Reads the stored runs again. `unstored` are those that the browser would not keep. */
  reopen(unstored: BenchRecord[]): Promise<Evidence>;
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
    const added = [...(await fetchModelRecords(models)), ...(linked ? [linked] : [])];
    const evidence = await openEvidence([...added, ...unstored]);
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
