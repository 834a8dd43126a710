// The run that a link holds after its `#`.
import { useSyncExternalStore } from "react";
import type { BenchRecord } from "../../core/base/types.ts";
import { isPacked, unpack } from "../../core/records/packing.ts";
import { acceptSubmission } from "../../core/records/submission.ts";
import { type Async, useAsync } from "../useAsync.ts";
import { loadValidator } from "../validator.ts";

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

async function read(hash: string): Promise<BenchRecord | undefined> {
  if (!isPacked(hash.slice(1))) return undefined;
  await loadValidator();
  return acceptSubmission(await unpack(hash));
}

/** It follows the address, so a link that is pasted into an open tab shows without a reload. */
export function useLinkedRun(): Async<BenchRecord | undefined> {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  return useAsync(() => read(hash), [hash]);
}
