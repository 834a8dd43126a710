// `npm start` serves the site before the benchmarks are compiled.
import { type ReactNode, useEffect } from "react";
import type { Listing } from "../../runner/jobs/job.ts";
import { WORKLOADS } from "../../runner/workloads/index.ts";
import { reloadIfRedeployed } from "../deployment.ts";
import { Notice } from "../Notice.tsx";

/** See vite.config.ts. */
declare const IS_BUILDING: boolean;

const POLL_MS = 3000;

export const isBuilding = ({ engine }: Listing): boolean =>
  IS_BUILDING && engine !== "ffjavascript" && engine !== "own";

export function Building({ isRunning }: { isRunning: boolean }): ReactNode {
  useEffect(() => {
    if (!IS_BUILDING || isRunning) return;
    const poll = setInterval(() => reloadIfRedeployed(), POLL_MS);
    return () => clearInterval(poll);
  }, [isRunning]);
  const waiting = WORKLOADS.filter(isBuilding).map(({ id }) => id);
  if (waiting.length === 0) return null;
  return (
    <Notice>
      These benchmarks are still building, which takes several minutes: {waiting.join(", ")}. The
      page reloads when they are ready. ffjavascript's can run now, but share the cores with the
      compiler.
    </Notice>
  );
}
