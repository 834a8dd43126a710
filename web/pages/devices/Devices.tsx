import { descending, range, rollup } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { formatCount, formatTime, plural } from "../../core/base/format.ts";
import { valueText } from "../../core/chart/text.ts";
import { type Device, isSubmission, standings } from "../../core/dataset/devices.ts";
import { workloadOf } from "../../runner/workloads/index.ts";
import { Figure } from "../../ui/Figure.tsx";
import type { Choice } from "../../ui/fields.tsx";
import { siteUrl } from "../../ui/site.ts";
import { useLink } from "../../ui/useLink.tsx";
import { datumOf, rankingChart, shareChart, workloadLabel } from "./charts.ts";

const PAGE = 20;
/** Anyone can submit a record that names a workload of their own. */
const MOST_WORKLOADS = 200;
const USUAL_PROOF = "merkle/poseidon2-a7";
const KINDS: Choice[] = [
  ["all", "All"],
  ["submitted", "Self-reported only"],
  ["unpublished", "From our run page only"],
];

/** Which hash and arity this device can afford. */
function OwnCircuits({ own, limit }: { own?: Device; limit?: number }): ReactNode {
  const proofs = (own?.runs ?? []).filter(
    ({ workload }) => workloadOf(workload)?.kind === "merkle",
  );
  const data = proofs
    .sort((a, b) => (a.ns ?? Infinity) - (b.ns ?? Infinity))
    .map((run) => ({
      ...datumOf({ ...run, device: own as Device }, workloadLabel(run.workload)),
      isHighlighted: (run.ns ?? Infinity) <= (limit ?? 0),
    }));
  const within = data.filter(({ isHighlighted }) => isHighlighted).map(({ label }) => label);
  const answer =
    limit &&
    (within.length > 0
      ? `Within ${formatTime(limit)}: ${within.join("; ")}.`
      : `None proves within ${formatTime(limit)}. Try a smaller tree, or the tuned prover.`);
  return (
    <Figure
      chart={{ kind: "bars", title: "Merkle proofs on this device, once warm", unit: "time", data }}
      answer={answer || undefined}
      ifEmpty={
        <>
          To see which hash and arity this device can afford,{" "}
          <a href={siteUrl("run/?hash=poseidon,poseidon2")}>run some circuits</a>.
        </>
      }
    />
  );
}

export function Devices({ devices }: { devices: Device[] }): ReactNode {
  const link = useLink("workload", "within", "kind", "page");
  const workloads = useMemo(() => {
    const counts = rollup(
      devices.flatMap(({ runs }) => runs),
      (own) => own.length,
      ({ workload }) => workload,
    );
    return [...counts]
      .sort((a, b) => descending(a[1], b[1]))
      .slice(0, MOST_WORKLOADS)
      .map(([id]): Choice => [id, workloadLabel(id)]);
  }, [devices]);
  const submitted = useMemo(
    () =>
      new Set(
        devices.filter(isSubmission).flatMap(({ runs }) => runs.map(({ workload }) => workload)),
      ),
    [devices],
  );
  const opening =
    link.text("kind") === "submitted" &&
    [USUAL_PROOF, ...workloads.map(([id]) => id)].find((id) => submitted.has(id));
  const workload = link.choose(
    "workload",
    "Proof",
    workloads,
    link.text("workload") ?? "",
    opening || USUAL_PROOF,
  );
  const seconds = link.number("within", "Within (s)", "2");
  const all = useMemo(() => standings(devices, workload), [devices, workload]);
  const ofKind = (id: string) =>
    all.filter(
      ({ device }) =>
        id === "all" || (id === "submitted" ? isSubmission(device) : device.kind !== "published"),
    );
  const ranked = ofKind(
    link.choose(
      "kind",
      "Results",
      KINDS.filter(([id]) => ofKind(id).length > 0),
    ),
  );
  const controls = link.controls();

  const limit = seconds && seconds * 1e9;
  const within = ranked.filter(({ ns }) => ns && ns <= (limit ?? Infinity)).length;
  const failed = ranked.filter(({ ns }) => !ns).length;
  const place = ranked.findIndex(({ device }) => device.kind === "own");
  const mine = ranked[place];
  const pages = range(0, ranked.length, PAGE).map(
    (first): Choice => [
      String(first / PAGE + 1),
      `${formatCount(first + 1)} to ${formatCount(Math.min(first + PAGE, ranked.length))}`,
    ],
  );
  const first =
    (Number(link.choose("page", "Places", pages.length > 1 ? pages : []) || 1) - 1) * PAGE;
  const places = [
    ...new Set([...range(first, Math.min(first + PAGE, ranked.length)), ...(mine ? [place] : [])]),
  ].sort((a, b) => a - b);
  const name = workloadLabel(workload);
  return (
    <>
      {controls}
      <p className="lead" role="status">
        {ranked.length > 0 && (
          <>
            <b>{valueText((100 * within) / ranked.length, "percent")}</b> prove
            {limit ? ` within ${formatTime(limit)}` : " it"}: {formatCount(within)} of{" "}
            {plural(ranked.length, "device")}
            {failed > 0 && `, counting ${formatCount(failed)} that crashed`}.{" "}
          </>
        )}
        {mine?.ns &&
          `Yours takes ${formatTime(mine.ns)}, and ranks ${formatCount(place + 1)} of ${formatCount(ranked.length)}.`}
        {mine && !mine.ns && `It failed on yours: ${mine.failure}.`}
        {!mine && (
          <a
            href={siteUrl(
              `run/?${new URLSearchParams({ only: workload.split("@")[0] as string })}`,
            )}
          >
            See where your device ranks.
          </a>
        )}
      </p>
      <div className="pair">
        <Figure
          chart={shareChart(`Share of devices that prove in a time: ${name}`, ranked, limit)}
          ifEmpty="No device has finished this proof. Choose another, or run it on yours."
        />
        <div>
          <Figure
            chart={rankingChart(`Devices, fastest first: ${name}`, ranked, places)}
            ifEmpty="No device has tried this proof. Run it on yours."
          />
          {link.controls()}
        </div>
      </div>
      <OwnCircuits own={devices.find(({ kind }) => kind === "own")} limit={limit} />
    </>
  );
}
