// The runs that this browser has kept, to be seen and shared again.
import { type ReactNode, useState } from "react";
import { plural } from "../../core/base/format.ts";
import { isOfThisDevice } from "../../core/records/identity.ts";
import { Select } from "../../ui/fields.tsx";
import { type Stored, storedAt, storedRecords } from "../../ui/store.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { loadValidator } from "../../ui/validator.ts";
import { RecordTable } from "./RecordTable.tsx";
import { RunCard } from "./RunCard.tsx";

const titleOf = (stored: Stored) =>
  `${storedAt(stored)} UTC: ${plural(stored.record.provers.length, "proof")}, ${stored.record.series.length} series`;

/** `isNewestShown` says that the page already has the newest. */
export function EarlierRuns({ isNewestShown }: { isNewestShown: boolean }): ReactNode {
  const [key, setKey] = useState("");
  const { value: stored = [] } = useAsync(storedRecords, []);
  const runs = stored
    .filter(({ record }) => isOfThisDevice(record))
    .slice(0, isNewestShown ? -1 : undefined)
    .reverse();
  const { value: chosen } = useAsync(async () => {
    if (key) await loadValidator();
    return runs.find((run) => run.key === key);
  }, [key]);
  if (runs.length === 0) return null;
  return (
    <section aria-label="Earlier runs">
      <h2>Earlier runs</h2>
      <div className="row">
        <Select
          label="Kept in this browser"
          value={key}
          choices={[
            ["", "Choose one"],
            ...runs.map((run): [string, string] => [run.key, titleOf(run)]),
          ]}
          onChange={setKey}
        />
      </div>
      {chosen && (
        <RunCard key={chosen.key} label="The earlier run" record={chosen.record}>
          <details>
            <summary>Every figure</summary>
            <RecordTable label="Figures of the earlier run" record={chosen.record} />
          </details>
        </RunCard>
      )}
    </section>
  );
}
