// The submission workflow's scripts against a stand-in for GitHub: a bare repository, and a `gh` that
// writes down what it is asked. Its `npm` reads the issue as the real task does, without a build.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { browserRun, scratch } from "../../test-support/fixtures.ts";
import { pack } from "../../web/core/records/packing.ts";
import { inRoot, ROOT } from "../tools/paths.ts";

const TASK = `const { fileFromIssue } = await import("${pathToFileURL(inRoot("scripts/submit/issue.ts"))}");
await fileFromIssue(process.argv[1], process.argv[3], process.argv[2]);`;
const TOOLS = {
  gh: `case "$1 $2" in
    "issue comment") cat >> "$HUB/comments" ;;
    "pr list") cat "$HUB/pulls" 2>/dev/null || true ;;
    "pr create") echo "$4" >> "$HUB/pulls" ;;
  esac`,
  npm: `echo "$JOB" >> "$HUB/installs"
  [ "$1" = test ] && exit "\${TEST_STATUS:-0}"
  folder="$PWD/data/results"; cd "${ROOT}"
  exec "${process.execPath}" --import tsx --input-type=module -e "$TASK" "$5" "$6" "$folder"`,
};

const NAME = `submitted-${"a".repeat(32)}.json`;
const MERGED = `submitted-${"b".repeat(32)}.json`;
const RECORD = JSON.stringify({ source: { kind: "submitted" } });

function hub() {
  const folder = scratch();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.org", ...args], {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
    });
  mkdirSync(join(folder, "bin"));
  for (const [name, script] of Object.entries(TOOLS))
    writeFileSync(join(folder, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  git("init", "--initial-branch=main", "seed");
  mkdirSync(join(folder, "seed/data/results"), { recursive: true });
  writeFileSync(join(folder, "seed/data/results", MERGED), "{}");
  git("-C", "seed", "add", ".");
  git("-C", "seed", "commit", "--message=Start");
  git("clone", "--bare", "seed", "origin");
  const read = (name) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "";
  /** Each job has a fresh checkout. */
  function job(name, variables) {
    const cwd = scratch();
    git("clone", "origin", cwd);
    const PATH = [join(folder, "bin"), process.env.PATH].join(delimiter);
    const env = { ...process.env, PATH, TASK, HUB: folder, JOB: name, ...variables };
    const script = inRoot(`.github/${name}-submission.sh`);
    return spawnSync("bash", [script], { cwd, env, encoding: "utf8" });
  }
  const propose = (HANDOVER, CHECK_RESULT = "success") =>
    job("propose", { HANDOVER, CHECK_RESULT, ISSUE: "7", RUN_URL: "the-log" });
  return {
    folder,
    propose,
    comments: () => read("comments"),
    pulls: () => read("pulls"),
    jobsThatRanNpm: () => [...new Set(read("installs").match(/\w+/g))],
    branches: () => git("-C", "origin", "branch", "--format=%(refname:short)"),
    changes: () => git("-C", "origin", "diff", "--summary", "main", "submission-7"),
    labels: () => git("-C", "origin", "grep", "-h", '"label"', "submission-7").trim().split("\n"),
    /** Both jobs, as an issue's event starts them. */
    on(body, more = {}) {
      const temporary = scratch();
      const [event, HANDOVER] = [join(temporary, "event.json"), join(temporary, "handover")];
      writeFileSync(event, body === undefined ? "{" : JSON.stringify({ issue: { body } }));
      const checked = job("check", { GITHUB_EVENT_PATH: event, HANDOVER, ...more });
      const { status, stderr } = propose(HANDOVER, checked.status === 0 ? "success" : "failure");
      return { status, stderr: checked.stderr + stderr };
    },
  };
}

const issue = (label) => pack(browserRun(0, { machine: { id: "x", label } }));

test("a refused issue is told why, and its edits make and then update one pull request", async () => {
  const github = hub();
  expect(github.on("My phone is fast.").status).toBe(1);
  expect(github.comments()).toMatch(/^This result was refused\..*\n\n {4}.*no record here/);
  for (const label of ["Phnoe", "Phone"]) {
    const { status, stderr } = github.on(await issue(label));
    expect(status, stderr).toBe(0);
    expect(github.labels()).toEqual([`"label": "${label}"`]);
  }
  expect([github.pulls(), github.comments().match(/refused|failed/g)]).toEqual([
    "submission-7\n",
    ["refused"],
  ]);
  expect(github.jobsThatRanNpm()).toEqual(["check"]);
});

test("a crash, failed tests and a failed push are each said, and are no refusal", async () => {
  const github = hub();
  expect(github.on(undefined).stderr).toContain("SyntaxError");
  github.on(await issue("Phone"), { TEST_STATUS: "1" });
  writeFileSync(join(github.folder, "origin/hooks/pre-receive"), "#!/bin/sh\nexit 1\n", {
    mode: 0o755,
  });
  expect(github.on(await issue("Phone")).status).toBe(1);
  expect(github.comments().match(/(?<=failed while )\w+/g)).toEqual([
    "reading",
    "testing",
    "pushing",
  ]);
  expect([github.pulls(), github.comments().includes("refused")]).toEqual(["", false]);
});

/** A folder as the first job might leave it. A function makes its own file. */
function handover(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    if (typeof content === "function") content(join(folder, name));
    else writeFileSync(join(folder, name), content);
  }
  return folder;
}

const linkTo = (text) => (path) => symlinkSync(join(handover({ target: text }), "target"), path);

test("the job that can write commits one plain file to data/results", () => {
  const github = hub();
  const executable = (path) => writeFileSync(path, RECORD, { mode: 0o755 });
  expect(github.propose(handover({ [NAME]: executable })).status).toBe(0);
  expect(github.changes()).toBe(` create mode 100644 data/results/${NAME}\n`);
});

test.each([
  ["a second file", { [NAME]: RECORD, "z.json": RECORD }],
  ["a hidden file", { [NAME]: RECORD, ".npmrc": "" }],
  ["another name", { "package.json": RECORD }],
  ["a name with a second line", { [`${NAME}\n`]: RECORD }],
  ["the name of a merged record", { [MERGED]: RECORD }],
  ["a folder", { [NAME]: mkdirSync }],
  ["a link", { [NAME]: linkTo(RECORD) }],
  ["a refusal that is a link", { refusal: linkTo("private") }],
  ["text that is not JSON", { [NAME]: "echo" }],
  ["an empty file", { [NAME]: "" }],
  ["two documents", { [NAME]: `{}${RECORD}` }],
  ["a record that claims to be measured", { [NAME]: RECORD.replace("submitted", "measured") }],
  ["a file that is too large", { [NAME]: RECORD + " ".repeat(2 ** 22) }],
])("the job that can write does not take %s", (_, files) => {
  const github = hub();
  expect(github.propose(handover(files)).status).not.toBe(0);
  expect(github.comments()).toMatch(/^The workflow failed while inspecting[^\n]*\n$/);
  expect([github.branches(), github.pulls()]).toEqual(["main\n", ""]);
});
