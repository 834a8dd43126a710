// A record as one word that survives a URL and Markdown.
import { deflated, inflated } from "../base/deflate.ts";
import { InputError } from "../base/errors.ts";
import type { BenchRecord } from "../base/types.ts";
import { MAX_SUBMISSION_BYTES } from "./submission.ts";

/** The number is that of the packing. The record inside names its own format. */
const PREFIX = "zkgauge1.";
/** GitHub refuses addresses of more than about 8 KiB. */
const MAX_URL_LENGTH = 8000;

/** The workflow looks for this at the start of an issue's title. */
export const ISSUE_TITLE = "Benchmark result:";

export const pack = async (record: BenchRecord): Promise<string> =>
  PREFIX + (await deflated(JSON.stringify(record)));

/** Whether a word is meant as a packed record, of this packing or another. */
export const isPacked = (word: string): boolean => word.startsWith("zkgauge");

/** The JSON of the first packed record anywhere in `text`. It is not yet validated. */
export async function unpack(text: string): Promise<string> {
  const code = /^[\w-]+/.exec(text.split(PREFIX)[1] ?? "")?.[0];
  if (!code) throw new InputError("empty", `There is no record here: one starts with "${PREFIX}".`);
  return inflated(code, MAX_SUBMISSION_BYTES).catch(() => {
    throw new InputError(
      "malformed",
      "The record is damaged. It was probably cut short when it was copied.",
    );
  });
}

/** A prefilled issue. Where the record does not fit the address, the visitor pastes it. */
export function issueLink(
  repository: string,
  device: string,
  code: string,
): { url: string; hasRecord: boolean } {
  const urlWith = (body: string) =>
    `https://github.com/${repository}/issues/new?${new URLSearchParams({ title: `${ISSUE_TITLE} ${device}`, body })}`;
  const whole = urlWith(`\`\`\`\n${code}\n\`\`\`\n`);
  return whole.length <= MAX_URL_LENGTH
    ? { url: whole, hasRecord: true }
    : { url: urlWith("Paste the copied submission here.\n"), hasRecord: false };
}
