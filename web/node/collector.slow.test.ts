import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { range } from "d3-array";
import { expect, onTestFinished, test } from "vitest";
import { madeUpSubmission, oneOfMany } from "../../scripts/bench/made-up.ts";
import { writeSubmissions } from "../../scripts/build/write-submissions.ts";
import { readSources } from "../../scripts/ingest/sources.ts";
import { COMMAND, zkgauge } from "../../test-support/command.ts";
import { browserRun, scratch } from "../../test-support/fixtures.ts";
import { collector, ROUTE } from "./collector.ts";
import { serve } from "./server.ts";

async function command(folder, ...more) {
  const args = [COMMAND, "serve", "--port", "0", "--collect", folder, ...more];
  const child = spawn(process.execPath, args);
  onTestFinished(() => child.kill());
  return { child, url: /https?:\S+/.exec(String(await once(child.stdout, "data")))[0] };
}

async function limited(folder, limits) {
  const routes = {
    [ROUTE]: collector(folder, undefined, { postsPerMinute: 99, storedBytes: 1e9, ...limits }),
  };
  const { server, url } = await serve(scratch(), 0, { routes });
  onTestFinished(() => server.close().closeAllConnections());
  return url;
}

async function post(url, record, { headers, ...options } = {}) {
  const request = (url.startsWith("https") ? https : http).request(`${url}submissions/`, {
    method: "POST",
    headers: { origin: new URL(url).origin, ...headers },
    ...options,
  });
  request.end(typeof record === "string" ? record : JSON.stringify(record));
  const [response] = await once(request, "response");
  return { status: response.statusCode, ...JSON.parse(Buffer.concat(await response.toArray())) };
}

const listed = async (url) => (await (await fetch(`${url}submissions/index.json`)).json()).files;

test("200 concurrent submissions are all kept and served, and a repeat counts once", async () => {
  const folder = scratch();
  const { url } = await command(folder);
  const answers = await Promise.all(range(200).map((seed) => post(url, browserRun(seed))));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201]));
  const renamed = browserRun(7, { machine: { id: "other", label: "Another name" } });
  renamed.series.reverse();
  expect(await post(url, `\ufeff${JSON.stringify(renamed, null, 1)}`)).toEqual({
    status: 200,
    duplicate: true,
    file: answers[7].file,
  });
  expect((await listed(url)).sort()).toEqual(answers.map(({ file }) => file).sort());
  const served = await (await fetch(`${url}submissions/${answers[7].file}`)).json();
  expect([served.source.kind, served.series]).toEqual(["submitted", browserRun(7).series]);
});

test("a collector goes on from the submissions that its site was built with, and compresses", async () => {
  const [site, folder] = [scratch(), scratch()];
  const pixel = (device, factor) => madeUpSubmission({ model: "Pixel 8", device, factor });
  const others = range(30).map((i) => oneOfMany(i, 30));
  await writeSubmissions(site, (await readSources(undefined)).records, [pixel(1, 1), ...others]);
  const start = async () => {
    const { server, url } = await serve(site, 0, { routes: { [ROUTE]: collector(folder, site) } });
    onTestFinished(() => server.close().closeAllConnections());
    return url;
  };
  const url = await start();
  for (const record of [pixel(1, 1), pixel(2, 1.1), pixel(3, 1.2)]) await post(url, record);
  expect((await post(url, pixel(4, 9))).held).toMatch(/disagrees with the others of its model/);
  for (const server of [url, await start()]) {
    const response = await fetch(`${server}submissions/devices.json`);
    const [first, ...rest] = await response.json();
    expect([first.runs[0], rest.length]).toMatchObject([{ ns: 8.8e8, count: 3 }, 30]);
    expect(response.headers.get("content-encoding")).toBe("gzip");
  }
  const { stdout } = zkgauge([
    "estimate",
    "msm_G1(2^10)",
    "--library",
    "halo2_curves",
    "--data",
    folder,
  ]);
  expect(stdout).toMatch(/Pixel 8, in Chromium \(self-reported\).*Median of 3.*39\.4 ms/s);
});

test("a kill among writes keeps every acknowledged record, and corrupts none", async () => {
  const folder = scratch();
  const { child, url } = await command(folder);
  const posts = range(200).map((seed) => post(url, browserRun(seed)).catch(() => undefined));
  await posts[20];
  child.kill("SIGKILL");
  const acknowledged = (await Promise.all(posts)).flatMap((answer) => answer?.file ?? []);
  writeFileSync(join(folder, `.submitted-${"0".repeat(32)}.json.1.tmp`), '{"format":');
  const files = await listed((await command(folder)).url);
  expect(acknowledged).not.toEqual([]);
  expect(files).toEqual(expect.arrayContaining(acknowledged));
  expect(zkgauge(["validate", ...files.map((file) => join(folder, file))]).status).toBe(0);
});

test("what is refused gets its reason, and is not written", async () => {
  const folder = scratch();
  const url = await limited(folder);
  const rebound = { host: "site.example", origin: "http://site.example" };
  for (const [body, headers, status, reason] of [
    [browserRun(), { origin: "http://site.example" }, 403, /own pages/],
    [browserRun(), { origin: "null" }, 403, /own pages/],
    [browserRun(), rebound, 403, /own pages/],
    ["{oops", {}, 422, /line 1/],
    [browserRun(0, { date: "2999-01-01" }), {}, 422, /in the future/],
    [" ".repeat(2 ** 21), {}, 413, /256 KiB/],
  ]) {
    expect(await post(url, body, { headers })).toEqual({
      status,
      error: { kind: expect.any(String), message: expect.stringMatching(reason) },
    });
  }
  expect(readdirSync(folder)).toEqual([]);
  writeFileSync(join(folder, "notes.json"), "{}");
  expect((await fetch(`${url}submissions/notes.json`)).status).toBe(404);
});

test("the rate and the storage are limited, and a restart counts what is stored", async () => {
  const folder = scratch();
  const slow = await limited(folder, { postsPerMinute: 1 });
  const { file } = await post(slow, browserRun(1));
  expect((await post(slow, browserRun(2))).status).toBe(429);
  const small = await limited(folder, { storedBytes: 2.5 * statSync(join(folder, file)).size });
  expect((await post(small, browserRun(2))).status).toBe(201);
  expect((await post(small, browserRun(3))).status).toBe(507);
  expect(await listed(small)).toHaveLength(2);
});

test("--cert and --key serve HTTPS", async ({ skip }) => {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratch(), name));
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  const made = spawnSync("openssl", [...request.split(" "), "-out", cert, "-keyout", key]);
  skip(made.error?.code === "ENOENT", "openssl is needed to make a certificate");
  const { url } = await command(scratch(), "--cert", cert, "--key", key);
  expect(url).toMatch(/^https:/);
  expect((await post(url, browserRun(), { ca: readFileSync(cert) })).status).toBe(201);
  expect(zkgauge(["serve", "--cert", cert]).status).toBe(2);
  expect(zkgauge(["serve", "--cert", key, "--key", cert]).stderr).toContain("not a pair in PEM");
});

test("it clears what a killed write left, and refuses a folder that it cannot write to", async () => {
  const folder = scratch();
  writeFileSync(join(folder, ".submitted-1.json.7.tmp"), "{");
  writeFileSync(join(folder, "run.json"), JSON.stringify(browserRun()));
  expect(zkgauge(["validate", folder]).status).toBe(0);
  collector(folder);
  expect(readdirSync(folder)).toEqual(["run.json"]);
  // Permissions do not bind a superuser, but a folder in the way does.
  mkdirSync(join(folder, ".writable/full"), { recursive: true });
  expect(() => collector(folder)).toThrow("Cannot keep records");
});

test.skipIf(process.platform === "win32")("a disk with no room is a 507", async () => {
  const limit = 'trap "" XFSZ; ulimit -f 1; exec "$@"';
  const args = [process.execPath, COMMAND, "serve", "--port", "0", "--collect", scratch()];
  const child = spawn("sh", ["-c", limit, "sh", ...args]);
  onTestFinished(() => child.kill());
  const [url] = /http:\S+/.exec(String(await once(child.stdout, "data")));
  expect((await post(url, browserRun())).status).toBe(507);
});
