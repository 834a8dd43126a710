import { type ReactNode, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { devicesIn } from "../../core/dataset/devices.ts";
import { THIS_DEVICE } from "../../core/records/identity.ts";
import { issueLink, pack } from "../../core/records/packing.ts";
import { recordText } from "../../core/records/records.ts";
import {
  acceptSubmission,
  asLinked,
  asSubmitted,
  type SubmissionIndex,
} from "../../core/records/submission.ts";
import { TextField } from "../fields.tsx";
import { Notice, Problem } from "../Notice.tsx";
import { download, fetchJson, siteUrl } from "../site.ts";
import { useAsync } from "../useAsync.ts";
import { signedHere } from "./identity.ts";

/** Set when the site is built; see vite.config.ts. */
declare const REPOSITORY: string;

const MAX_NAME_LENGTH = 60;
const ANSWER_SECONDS = 15;

/** Where a submission shows. */
function devicesLink(record: BenchRecord): string {
  const [run] = devicesIn(record)[0]?.runs ?? [];
  const query = new URLSearchParams(run && { workload: run.workload, kind: "submitted" });
  return siteUrl(run ? `devices/?${query}` : "devices/#submissions");
}

async function post(record: BenchRecord): Promise<ReactNode> {
  const response = await fetch(siteUrl("submissions/"), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(record),
    signal: AbortSignal.timeout(ANSWER_SECONDS * 1000),
  }).catch(() => undefined);
  if (!response) throw new Error("The collector did not answer. Try again.");
  const answer = await response.json().catch(() => undefined);
  if (!response.ok || typeof answer?.file !== "string") {
    const unclear = `The collector's answer (${response.status}) does not say that it has the run. Try again, or download the record.`;
    throw new Error(answer?.error?.message ?? unclear);
  }
  const kept =
    answer.duplicate &&
    (await fetchJson<BenchRecord>(`submissions/${answer.file}`).catch(() => undefined));
  const name = kept ? kept.machine.label : record.machine.label;
  const known = `The collector already has this run${name === record.machine.label ? "" : `, as “${name}”, and keeps that name`}.`;
  return (
    <>
      {answer.duplicate ? known : "Submitted. Thank you."}{" "}
      <a href={devicesLink(record)}>See it among the devices.</a>
    </>
  );
}

async function copy(what: string, text: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return `The ${what} is copied. It holds the whole record.`;
  } catch {
    return `The browser refused the clipboard. Copy the ${what} from here: ${text}`;
  }
}

const underName = (record: BenchRecord, label: string): BenchRecord => ({
  ...record,
  machine: { ...record.machine, label },
});

export function Share({ record }: { record: BenchRecord }): ReactNode {
  const [name, setName] = useState("");
  const [reply, setReply] = useState<{ message?: ReactNode; error?: string }>({});
  const [isSending, setSending] = useState(false);
  const device = name.trim();
  const { value: index } = useAsync(() => fetchJson<SubmissionIndex>("submissions/index.json"), []);
  const { value: ready, error: objection } = useAsync(async () => {
    const named = underName(record, device || "Unnamed device");
    const submission = acceptSubmission(JSON.stringify(signedHere(asSubmitted(named))));
    const linked = acceptSubmission(JSON.stringify(asLinked(named)));
    const code = await pack(submission);
    return {
      submission,
      code,
      link: siteUrl(`run/#${await pack(linked)}`),
      issue: issueLink(REPOSITORY, device, code),
    };
  }, [record, device]);
  const isNamed = ready?.submission.machine.label === device;
  const offersIssue = index?.collecting === false && REPOSITORY !== "";
  const isTooLong = offersIssue && ready?.issue.hasRecord === false;
  const report = (action: Promise<ReactNode>) =>
    action.then(
      (message) => setReply({ message }),
      (error) => setReply({ error: messageOf(error) }),
    );
  const save = () =>
    download(
      "zkgauge-run.json",
      recordText(signedHere(underName(record, device || THIS_DEVICE.label))),
    );
  async function submit(submission: BenchRecord): Promise<void> {
    setSending(true);
    setReply({ message: "Sending…" });
    await report(post(submission));
    setSending(false);
  }

  return (
    <section className="share">
      <h2>Keep or share this run</h2>
      <div className="row">
        <TextField
          label="Device name"
          placeholder="Such as Pixel 8"
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={setName}
        />
        <button type="button" onClick={save}>
          Download the record
        </button>
        <button
          type="button"
          disabled={!ready}
          onClick={() => ready && report(copy("link", ready.link))}
        >
          Copy a link
        </button>
        {index?.collecting && (
          <button
            type="button"
            className="primary"
            disabled={!isNamed || isSending}
            // A double click's second half can come after the answer.
            onClick={({ detail }) => ready && detail < 2 && submit(ready.submission)}
          >
            Submit
          </button>
        )}
        {offersIssue && (
          <button
            type="button"
            className="primary"
            disabled={!isNamed}
            onClick={() => open(ready?.issue.url, "_blank", "noopener,noreferrer")}
          >
            Submit on GitHub
          </button>
        )}
        {isTooLong && (
          <button
            type="button"
            disabled={!isNamed}
            onClick={() => report(copy("submission", ready.code))}
          >
            Copy the submission
          </button>
        )}
      </div>
      {(index?.collecting || offersIssue) && (
        <p className="quiet">
          Name the device to submit its results. They become public, marked as self-reported. Runs
          from this browser under one name count as one device.
          {isTooLong &&
            " This run is too long for GitHub's address: copy the submission, and paste it into the issue."}
        </p>
      )}
      {objection && <Notice>This run can only be downloaded. {objection}</Notice>}
      <div aria-live="polite">{reply.message && <Notice>{reply.message}</Notice>}</div>
      {reply.error && <Problem>{reply.error}</Problem>}
      {ready && (
        <details>
          <summary>Exactly what a link or a submission holds</summary>
          <p className="quiet">
            A link leaves out <code>recorded_at</code>, <code>device</code> and{" "}
            <code>signature</code>, so that nobody can submit it as this device.
          </p>
          <pre>{recordText(ready.submission)}</pre>
        </details>
      )}
    </section>
  );
}
