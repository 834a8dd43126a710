// `npm run data:submission`: from a GitHub issue to a file in data/results/.
import { readFileSync, writeFileSync } from "node:fs";
import { InputError, refusalOf } from "../../web/core/base/errors.ts";
import { unpack } from "../../web/core/records/packing.ts";
import { acceptSubmission, receivedNow } from "../../web/core/records/submission.ts";
import { loadValidator } from "../../web/node/host.ts";
import { Submissions } from "../../web/node/submissions.ts";

/**
 * The issue's text is read from the event's file, so that no shell ever sees it. The reason for a refusal
 * also goes to `refusalFile`, by which the workflow tells one from a failure of its own.
 */
export async function fileFromIssue(
  eventFile: string | undefined,
  folder: string,
  refusalFile?: string,
): Promise<string> {
  if (!eventFile) throw new InputError("arguments", "Give the JSON file of a GitHub issue event.");
  const event: { issue?: { body?: string | null } } = JSON.parse(readFileSync(eventFile, "utf8"));
  loadValidator();
  const submissions = new Submissions(folder);
  const refuse = (error: unknown): never => {
    if (refusalFile) writeFileSync(refusalFile, refusalOf(error).message);
    throw error;
  };
  const record = await unpack(event.issue?.body ?? "")
    .then(acceptSubmission)
    .catch(refuse);
  const { file, status } = submissions.add(receivedNow(record));
  if (status === "full") throw new InputError("unavailable", `There is no room in ${folder}.`);
  if (status === "duplicate")
    refuse(new InputError("rejected", `This run is already there, as ${file}.`));
  return file;
}
