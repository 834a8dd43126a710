// The routes under /submissions/: they take posted records, and serve them back.
import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import { InputError, messageOf } from "../core/base/errors.ts";
import { printable } from "../core/base/text.ts";
import type { RefusalKind } from "../core/base/types.ts";
import {
  acceptSubmission,
  MAX_SUBMISSION_BYTES,
  type Receipt,
  receivedNow,
  type SubmissionIndex,
} from "../core/records/submission.ts";
import { builtTally } from "./built-tally.ts";
import { fingerprintIn, Submissions } from "./submissions.ts";

export const ROUTE = "/submissions/";

export interface Limits {
  /** From one address. A classroom behind one router fits. */
  postsPerMinute: number;
  storedBytes: number;
}

const LIMITS: Limits = { postsPerMinute: 300, storedBytes: 2 * 2 ** 30 };

type Answer = [status: number, body: object];

const refusal = (status: number, kind: RefusalKind, message: string): Answer => [
  status,
  { error: { kind, message } },
];

function isSameOrigin({ headers: { origin, host }, socket }: IncomingMessage): boolean {
  const isSecure = "encrypted" in socket;
  if (origin !== `${isSecure ? "https" : "http"}://${host}` || !URL.canParse(origin)) return false;
  // Any site can point its own name at this address. Only a certificate rules that out.
  const { hostname } = new URL(origin);
  return isSecure || hostname === "localhost" || isIP(hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** Nothing, if the body is past the limit. */
async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_SUBMISSION_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Counts an address's posts in the current minute. */
function postCounter(): (address: string) => number {
  const counts = new Map<string, number>();
  let started = Date.now();
  return (address) => {
    if (Date.now() - started >= 60_000) {
      counts.clear();
      started = Date.now();
    }
    const count = (counts.get(address) ?? 0) + 1;
    counts.set(address, count);
    return count;
  };
}

export type Collector = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/**
 * It sums its folder up together with the submissions that the site in `site` was built with. The host
 * instantiates the validator first.
 */
export function collector(folder: string, site?: string, limits: Limits = LIMITS): Collector {
  const submissions = new Submissions(folder, limits.storedBytes);
  const tally = builtTally(site);
  submissions.addTo(tally);
  // The first visitor should not wait for this.
  tally.summaries();
  const countPost = postCounter();

  async function post(request: IncomingMessage): Promise<Answer> {
    if (!isSameOrigin(request))
      return refusal(403, "rejected", "Only this site's own pages can submit.");
    if (countPost(request.socket.remoteAddress ?? "") > limits.postsPerMinute)
      return refusal(
        429,
        "limit",
        "There are too many submissions from this address. Wait a minute.",
      );
    const body = await bodyOf(request);
    if (body === undefined)
      return refusal(413, "limit", `A record has at most ${MAX_SUBMISSION_BYTES / 1024} KiB.`);
    const record = receivedNow(acceptSubmission(body));
    const { file, status } = submissions.add(record);
    if (status === "full") return refusal(507, "unavailable", "The collector's storage is full.");
    const held = tally.whyHeld(tally.add(record, fingerprintIn(file)));
    const receipt: Receipt = { file, duplicate: status === "duplicate", held };
    return [receipt.duplicate ? 200 : 201, receipt];
  }

  async function answer(request: IncomingMessage): Promise<Answer> {
    const [name = ""] = (request.url ?? "").slice(ROUTE.length).split("?");
    if (request.method === "POST" && name === "") return post(request);
    if (request.method !== "GET" && request.method !== "HEAD")
      return refusal(405, "unsupported", `Records are posted to ${ROUTE}.`);
    if (name === "index.json")
      return [200, { collecting: true, files: submissions.files() } satisfies SubmissionIndex];
    const summed = tally.files(true).get(name.replace("%40", "@"));
    if (summed) return [200, summed() as object];
    const path = submissions.pathOf(name);
    if (!path) return refusal(404, "unknown_name", "There is no such record.");
    return [200, JSON.parse(readFileSync(path, "utf8"))];
  }

  return async (request, response) => {
    const [status, body] = await answer(request).catch((error): Answer => {
      if (error instanceof InputError) return refusal(422, error.refusal.kind, error.message);
      console.error(printable(`zkgauge: a request to the collector failed: ${messageOf(error)}`));
      return refusal(500, "unavailable", "The collector could not read or write its folder.");
    });
    response.writeHead(status, { "Content-Type": "application/json", "Cache-Control": "no-store" });
    response.end(JSON.stringify(body));
    // What was not read is discarded, so that the sender gets as far as the answer.
    request.resume();
  };
}
