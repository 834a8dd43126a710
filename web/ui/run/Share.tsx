// Submitting a run, and the other ways in which it can leave the page.
import { type ReactNode, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import { plural } from "../../core/base/format.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { bestProofs, workloadKey } from "../../core/dataset/devices.ts";
import { THIS_DEVICE } from "../../core/records/identity.ts";
import { issueLink } from "../../core/records/packing.ts";
import { recordText } from "../../core/records/records.ts";
import { EXPECTED_FILE, objectionTo } from "../../core/submissions/expected.ts";
import { namesAModel } from "../../core/submissions/models.ts";
import { Notice, Problem } from "../Notice.tsx";
import { download, fetchJson, siteUrl } from "../site.ts";
import { fetchModels } from "../submissions.ts";
import { useAsync } from "../useAsync.ts";
import { signedHere } from "./identity.ts";
import { ModelField, useModelName } from "./ModelField.tsx";
import { post, prepare, underName } from "./sending.ts";

/** Set when the site is built; see vite.config.ts. */
declare const REPOSITORY: string;

/** Submits a run, and says what became of it and where it shows. */
async function submitted(record: BenchRecord): Promise<ReactNode> {
  const { file, duplicate, held } = await post(record);
  const kept =
    duplicate && (await fetchJson<BenchRecord>(`submissions/${file}`).catch(() => undefined));
  const name = kept ? kept.machine.label : record.machine.label;
  const known = `The collector already has this run${name === record.machine.label ? "" : `, as “${name}”, and keeps that name`}.`;
  const [proof] = held ? [] : bestProofs(record);
  const place = proof
    ? `?${new URLSearchParams({ workload: workloadKey(proof), kind: "submitted" })}`
    : "#submissions";
  return (
    <>
      {duplicate ? known : "Submitted. Thank you."}{" "}
      {held && `It is listed, but does not count towards its model's figures. ${held} `}
      <a href={siteUrl(`devices/${place}`)}>See it among the devices.</a>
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

function WhatIsSent({ submission }: { submission: BenchRecord }): ReactNode {
  const { machine, runtime } = submission;
  const cores = machine.cores && ` with ${plural(machine.cores, "logical core")}`;
  return (
    <details>
      <summary>All that will be sent</summary>
      <p className="quiet">
        A submission has the model's name, that it is a {machine.class}
        {cores}, the browser ({runtime.name} {runtime.version}), the time of the run and every
        sample. It also has a key that this browser made for this name, so that its runs count as
        one device. A link leaves out the key, its signature and the time of day.
      </p>
      <pre>{recordText(submission)}</pre>
    </details>
  );
}

interface Props {
  record: BenchRecord;
  /** The page that a link to the run opens. */
  page: string;
  /** More buttons for the row of ways to share it. They are given the name that the visitor has typed. */
  children?(name: string): ReactNode;
}

export function Share({ record, page, children }: Props): ReactNode {
  const [typed, setName] = useModelName();
  const [reply, setReply] = useState<{ message?: ReactNode; error?: string }>({});
  const [isSending, setSending] = useState(false);
  const name = typed.trim();
  const { value: list } = useAsync(fetchModels, []);
  const { value: ready, error: refusal } = useAsync(() => prepare(record, name), [record, name]);
  const { value: objection } = useAsync(
    async () => objectionTo(record, await fetchJson(`data/${EXPECTED_FILE}`)),
    [record],
  );
  const isNamed = ready?.submission.machine.label === name && namesAModel(name);
  const issue =
    list?.collecting === false &&
    REPOSITORY !== "" &&
    ready &&
    issueLink(REPOSITORY, name, ready.code);
  const link = ready && `${page}#${ready.linkCode}`;
  const report = (action: Promise<ReactNode>) =>
    action.then(
      (message) => setReply({ message }),
      (error) => setReply({ error: messageOf(error) }),
    );
  const save = () =>
    download(
      "zkgauge-run.json",
      recordText(signedHere(underName(record, name || THIS_DEVICE.label))),
    );
  async function submit(submission: BenchRecord): Promise<void> {
    setSending(true);
    setReply({ message: "Sending…" });
    await report(submitted(submission));
    setSending(false);
  }

  return (
    <div className="share">
      <ModelField name={typed} models={list?.models ?? []} onChange={setName}>
        {list?.collecting && (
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
        {issue && (
          <button
            type="button"
            className="primary"
            disabled={!isNamed}
            onClick={() => open(issue.url, "_blank", "noopener,noreferrer")}
          >
            Submit on GitHub
          </button>
        )}
        {issue && !issue.hasRecord && (
          <button
            type="button"
            disabled={!isNamed}
            onClick={() => report(copy("submission", ready.code))}
          >
            Copy the submission
          </button>
        )}
      </ModelField>
      <p className="quiet">
        {list?.collecting || issue
          ? "Name the phone's model, or the computer's processor, to submit the run. It becomes public, marked as self-reported, and joins the others of its model."
          : list && "This copy of the site takes no submissions. The name labels the link."}
        {issue &&
          !issue.hasRecord &&
          " This run is too long for GitHub's address: copy the submission, and paste it into the issue."}
      </p>
      {refusal && <Notice>This run can only be downloaded. {refusal}</Notice>}
      {objection && <Notice>A submission of this run would be held back. {objection}</Notice>}
      <div className="row tight">
        <button type="button" disabled={!link} onClick={() => link && report(copy("link", link))}>
          Copy a link
        </button>
        {"share" in navigator && (
          <button
            type="button"
            disabled={!link}
            // It is rejected when the visitor closes the system's sheet, which needs no message.
            onClick={() => navigator.share({ url: link }).catch(() => undefined)}
          >
            Send the link
          </button>
        )}
        {children?.(name)}
        <button type="button" onClick={save}>
          Download the record
        </button>
      </div>
      <div aria-live="polite">{reply.message && <Notice>{reply.message}</Notice>}</div>
      {reply.error && <Problem>{reply.error}</Problem>}
      {ready && <WhatIsSent submission={ready.submission} />}
    </div>
  );
}
