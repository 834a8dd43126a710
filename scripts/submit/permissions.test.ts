// No workflow lets a dependency reach a token that can write.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { inRoot } from "../tools/paths.ts";

const jobs = readdirSync(inRoot(".github/workflows")).flatMap((file) => {
  const workflow = parse(readFileSync(inRoot(".github/workflows", file), "utf8"));
  return Object.entries(workflow.jobs).map(([id, job]) => ({
    name: `${file} ${id}`,
    permissions: job.permissions ?? workflow.permissions,
    environment: [workflow.env, job.env],
    steps: job.steps.map((step) => ({ ...step, action: step.uses?.split("@")[0] })),
  }));
});

/** Every step of these is listed, so that adding one is a decision. */
const WRITING_JOBS = {
  "pages.yml deploy": ["actions/deploy-pages"],
  "submission.yml propose": [
    "actions/checkout",
    "actions/download-artifact",
    "bash .github/propose-submission.sh",
  ],
};

/** The inputs that keep each action from saving the token or restoring a cache. */
const SAFE_INPUTS = {
  "actions/checkout": { "persist-credentials": false },
  "actions/setup-go": { cache: false },
  "actions/setup-node": { "package-manager-cache": false },
  "actions/upload-artifact": {},
  "actions/upload-pages-artifact": {},
};

test.each(jobs.filter(({ name }) => !(name in WRITING_JOBS)))(
  "$name can only read, and has neither a token nor a cache",
  ({ permissions, environment, steps }) => {
    expect(permissions).toEqual({ contents: "read" });
    expect(JSON.stringify([environment, steps])).not.toMatch(/github\.token|secrets\b/);
    for (const { action, with: inputs = {} } of steps.filter((step) => step.action)) {
      expect(Object.keys(SAFE_INPUTS)).toContain(action);
      expect(inputs, action).toMatchObject(SAFE_INPUTS[action]);
      expect(inputs.cache, action).toBeFalsy();
    }
  },
);

test.each(Object.entries(WRITING_JOBS))("%s can write, and installs nothing", (name, allowed) => {
  const { steps } = jobs.find((job) => job.name === name);
  expect(steps.map(({ action, run }) => action ?? run)).toEqual(allowed);
});

test("what the reading job hands over is unpacked outside the checkout", () => {
  const { steps } = jobs.find(({ name }) => name === "submission.yml propose");
  const download = steps.find(({ action }) => action === "actions/download-artifact");
  expect(download.with.path).toMatch(/^\$\{\{ runner\.temp \}\}\//);
  expect(steps.at(-1).env.HANDOVER).toBe(download.with.path);
});
