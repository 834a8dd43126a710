// The run's settings, which the page's address holds.
import {
  createSerializer,
  parseAsArrayOf,
  parseAsBoolean,
  parseAsInteger,
  parseAsString,
  useQueryStates,
} from "nuqs";
import { defaultThreads } from "../../runner/device.ts";
import type { Settings } from "../../runner/jobs/settings.ts";
import { presets } from "../../runner/plan.ts";
import { workloadsFor } from "../../runner/shortest.ts";
import { siteUrl } from "../../ui/site.ts";

const { Default } = presets(defaultThreads());
const FIELDS = {
  only: parseAsArrayOf(parseAsString).withDefault(Default.only),
  threads: parseAsArrayOf(parseAsInteger).withDefault(Default.threads),
  min: parseAsInteger.withDefault(Default.min),
  max: parseAsInteger.withDefault(Default.max),
  samples: parseAsInteger.withDefault(Default.samples),
  curves: parseAsArrayOf(parseAsString).withDefault(Default.curves),
  rounds: parseAsInteger.withDefault(Default.rounds),
  queries: parseAsInteger.withDefault(Default.queries),
  blowup: parseAsInteger.withDefault(Default.blowup),
  grinding: parseAsInteger.withDefault(Default.grinding),
  folding: parseAsInteger.withDefault(Default.folding),
  remainder: parseAsInteger.withDefault(Default.remainder),
  extension: parseAsInteger.withDefault(Default.extension),
  hasher: parseAsString.withDefault(Default.hasher),
  /** Whether the visitor has asked for more threads than the device reports. */
  oversubscribe: parseAsBoolean.withDefault(false),
  /** An operation that a formula lacks on this device. It chooses the workloads. */
  needs: parseAsString,
};

interface Chosen {
  settings: Settings;
  /** The threads that the address asks for, if the settings have fewer. */
  refusedThreads?: number;
  needs?: { operation: string; isMeasurable: boolean };
  /** The same plan on another device, which has its own number of threads. */
  elsewhere: string;
  choose(change: Partial<Settings> & { oversubscribe?: boolean }): void;
}

export function useSettings(isThreaded: boolean): Chosen {
  const [{ oversubscribe, needs, ...asked }, set] = useQueryStates(FIELDS);
  const needed = needs ? workloadsFor(needs, asked.curves[0] ?? "") : [];
  const most = !isThreaded ? 1 : oversubscribe ? Infinity : defaultThreads();
  const threads = [...new Set(asked.threads.map((count) => Math.min(count, most)))];
  const settings = { ...asked, threads, only: needed.length > 0 ? needed : asked.only };
  return {
    settings,
    refusedThreads: isThreaded ? asked.threads.find((count) => count > most) : undefined,
    needs: needs ? { operation: needs, isMeasurable: needed.length > 0 } : undefined,
    elsewhere: createSerializer(FIELDS)(siteUrl("run/"), { ...settings, threads: null }),
    choose: (change) => set({ ...change, ...(change.only && { needs: null }) }),
  };
}
