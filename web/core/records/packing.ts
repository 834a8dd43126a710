// A record as one word that survives a URL and Markdown: deflated, then in URL-safe base64.
import { InputError } from "../base/errors.ts";
import type { BenchRecord } from "../base/types.ts";
import { MAX_SUBMISSION_BYTES } from "./submission.ts";

/** The number is that of the packing. The record inside names its own format. */
const PREFIX = "zkgauge1.";
/** GitHub refuses addresses of more than about 8 KiB. */
const MAX_URL_LENGTH = 8000;

/** The workflow looks for this at the start of an issue's title. */
export const ISSUE_TITLE = "Benchmark result:";

export async function pack(record: BenchRecord): Promise<string> {
  const deflated = new Blob([JSON.stringify(record)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function inflate(code: string): Promise<string> {
  const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  // A short code can inflate without bound. What is already too long is enough for a refusal.
  while (text.length <= MAX_SUBMISSION_BYTES) {
    const { done, value } = await reader.read();
    if (done) return text;
    text += value;
  }
  await reader.cancel();
  return text;
}

/** The JSON of the first packed record anywhere in `text`. It is not yet validated. */
export async function unpack(text: string): Promise<string> {
  const code = /^[\w-]+/.exec(text.split(PREFIX)[1] ?? "")?.[0];
  if (!code) throw new InputError("empty", `There is no record here: one starts with "${PREFIX}".`);
  return inflate(code).catch(() => {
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
