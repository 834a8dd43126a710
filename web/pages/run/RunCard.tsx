// The card on which a run ends: what was proved, how fast, whether to trust it, and how the device ranks.
import { type ReactNode, useEffect, useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import type { Table } from "../../core/base/table.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { isRankable, marksOf } from "../../core/records/marks.ts";
import { fetchDevices } from "../../ui/devices.ts";
import { Problem } from "../../ui/Notice.tsx";
import { KeepLinked } from "../../ui/run/KeepLinked.tsx";
import { Marks } from "../../ui/run/Marks.tsx";
import { Share } from "../../ui/run/Share.tsx";
import { underName } from "../../ui/run/sending.ts";
import { loaded, siteUrl } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { cardOf, cardTable, type Entry, rankSentence } from "./card.ts";

function SavePicture({ table }: { table: Table }): ReactNode {
  const [problem, setProblem] = useState<string>();
  const save = async () => {
    const { saveAs } = await loaded(import("../../ui/save.ts"), "The code that makes the picture");
    await saveAs("PNG", table, undefined, siteUrl("run/"));
  };
  return (
    <>
      <button
        type="button"
        onClick={() =>
          save()
            .then(() => undefined, messageOf)
            .then(setProblem)
        }
      >
        Save a picture
      </button>
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

function Times({ entry: { label, warm, first } }: { entry: Entry }): ReactNode {
  return (
    <li>
      <h3>{label}</h3>
      <p>
        <strong>{warm.time}</strong> {first && "once warm"}
        <small>{warm.spread}</small>
      </p>
      {first && (
        <p>
          <b>{first.time}</b> for the first proof, with start-up and keys
          <small>{first.spread}</small>
        </p>
      )}
    </li>
  );
}

interface Props {
  label: string;
  record: BenchRecord;
  /** Whether it came in a link, and so is another device's. */
  isLinked?: boolean;
  /** Whether the run has just ended, and so should be brought into view. */
  isFresh?: boolean;
  /** More to say of the run, after its rank. */
  children?: ReactNode;
}

export function RunCard({ label, record, isLinked = false, isFresh, children }: Props): ReactNode {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!isFresh) return;
    box.current?.focus({ preventScroll: true });
    box.current?.scrollIntoView({ block: "start" });
  }, [isFresh]);
  const card = cardOf(record);
  const ranked = isRankable(marksOf(record)) ? card.ranked : undefined;
  const { value: rank } = useAsync(
    async () => ranked && rankSentence(ranked, (await fetchDevices()).devices),
    [record],
  );
  const picture = (name: string) => (
    <SavePicture table={cardTable(card, name ? underName(record, name) : record, rank)} />
  );
  return (
    <section ref={box} className="card" aria-label={label} tabIndex={-1}>
      {isLinked && (
        <p className="quiet">
          From this link: {machineOf(record).label}, {record.date}
        </p>
      )}
      <h2>{card.title}</h2>
      <Marks record={record} isOwn={!isLinked} />
      <ul className="times">
        {card.entries.map((entry) => (
          <Times key={entry.label} entry={entry} />
        ))}
      </ul>
      {card.sentences.length > 0 && <p>{card.sentences.join(" ")}</p>}
      {ranked && (
        <p>
          {rank}{" "}
          <a href={siteUrl(`devices/?${new URLSearchParams({ workload: ranked.workload })}`)}>
            See the ranking.
          </a>
        </p>
      )}
      {children}
      {isLinked ? (
        <KeepLinked record={record}>{picture("")}</KeepLinked>
      ) : (
        <Share record={record} page={siteUrl("run/")}>
          {picture}
        </Share>
      )}
    </section>
  );
}
