import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder } from "../../web/node/files.ts";
import { inRoot } from "../tools/paths.ts";
import { findOnPath } from "../tools/process.ts";

const ACTIONLINT = "github.com/rhysd/actionlint/cmd/actionlint@v1.7.7";

test("the workflows pass actionlint", { timeout: 600_000 }, () => {
  const workflows = filesUnder(join(inRoot(".github"), "workflows"));
  const [command, ...args] = findOnPath(["actionlint"], process.env)
    ? ["actionlint"]
    : ["go", "run", ACTIONLINT];
  const { status, stdout, stderr } = spawnSync(command, [...args, ...workflows], {
    encoding: "utf8",
  });
  expect(workflows).toHaveLength(3);
  expect(status, stdout + stderr).toBe(0);
});
