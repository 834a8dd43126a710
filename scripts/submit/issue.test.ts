import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zkgauge } from "../../test-support/command.ts";
import { browserRun, scratch } from "../../test-support/fixtures.ts";
import { ISSUE_TITLE, issueLink, pack } from "../../web/core/records/packing.ts";
import { inRoot } from "../tools/paths.ts";
import { fileFromIssue } from "./issue.ts";

function eventWith(body) {
  const path = join(scratch(), "event.json");
  writeFileSync(path, JSON.stringify({ issue: { body } }));
  return path;
}

test("the issue that the page prefills becomes one valid record, once", async () => {
  const label = "$(touch x) `id` ../..";
  const code = await pack(browserRun(0, { machine: { id: "x", label } }));
  const event = eventWith(new URL(issueLink("o/n", label, code).url).searchParams.get("body"));
  const folder = scratch();
  const file = await fileFromIssue(event, folder);
  expect(JSON.parse(readFileSync(join(folder, file), "utf8")).machine.label).toBe(label);
  expect(zkgauge(["validate", "--strict", folder]).status).toBe(0);
  await expect(fileFromIssue(event, folder)).rejects.toThrow(/already there/);
  expect(readdirSync(folder)).toEqual([file]);
});

test("an issue without a plausible record writes nothing", async () => {
  const folder = scratch();
  await expect(fileFromIssue(eventWith(null), folder)).rejects.toThrow(/no record here/);
  const future = await pack(browserRun(0, { date: "2999-01-01" }));
  await expect(fileFromIssue(eventWith(future), folder)).rejects.toThrow(/in the future/);
  expect(readdirSync(folder)).toEqual([]);
});

test("the workflow answers the page's title, and expands none of the issue's text", () => {
  const workflow = readFileSync(inRoot(".github/workflows/submission.yml"), "utf8");
  expect(workflow).toContain(`'${ISSUE_TITLE}'`);
  expect(new Set(workflow.match(/(?<=\$\{\{ ).*?(?= \}\})/g))).toEqual(
    new Set([
      ...["event.issue.number", "token", "server_url", "repository", "run_id"].map(
        (name) => `github.${name}`,
      ),
      "needs.check.result",
      "runner.temp",
    ]),
  );
});
