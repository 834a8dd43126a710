import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test-support/fixtures.ts";
import { fetchRepositories } from "../ingest/fetch.ts";
import { ROOT } from "../tools/paths.ts";
import { RUST_VERSION, rustEnvironment, WASM_TARGET } from "../tools/toolchain.ts";
import { noticeText } from "./notices.ts";

describe("the toolchain", () => {
  /** Shell that lays out a complete toolchain in $1. */
  const LAY_OUT = `lay_out() { /bin/mkdir -p "$1/bin" "$1/lib/rustlib/${WASM_TARGET}" "$1/lib/rustlib/src/rust/library"; for tool in cargo cargo-clippy rustfmt; do : > "$1/bin/$tool"; done; }`;
  function machineWith(tools) {
    const home = scratch();
    mkdirSync(join(home, "bin"));
    for (const [name, script] of Object.entries(tools)) {
      writeFileSync(
        join(home, "bin", name),
        `#!/bin/sh\n${LAY_OUT}\necho ${name} $1 >> "$HOME/calls"\n${script}\n`,
        { mode: 0o755 },
      );
    }
    const cargoFolder = () =>
      rustEnvironment({ PATH: join(home, "bin"), HOME: home }, join(home, "cache")).PATH.split(
        ":",
      )[0];
    return { home, cargoFolder, calls: () => readFileSync(join(home, "calls"), "utf8") };
  }
  const conda = 'lay_out "$4"';

  test("comes from rustup where that works", () => {
    const rustup =
      'if [ $1 = toolchain ]; then lay_out "$HOME/rustup"; else [ -d "$HOME/rustup" ] && echo "$HOME/rustup/bin/cargo"; fi';
    const { home, cargoFolder, calls } = machineWith({ rustup, micromamba: conda });
    expect(cargoFolder()).toBe(join(home, "rustup/bin"));
    expect(calls()).not.toContain("micromamba");
  });

  test("comes from conda-forge otherwise, and only once", () => {
    const { home, cargoFolder, calls } = machineWith({ rustup: "exit 1", micromamba: conda });
    expect([cargoFolder(), cargoFolder()]).toEqual(
      Array(2).fill(join(home, `cache/rust-${RUST_VERSION}/bin`)),
    );
    expect(calls().match(/micromamba|rustup toolchain/g)).toEqual([
      "rustup toolchain",
      "micromamba",
    ]);
  });

  test("is found where conda puts it on Windows", () => {
    const { home, cargoFolder } = machineWith({ micromamba: 'lay_out "$4/Library"' });
    expect(cargoFolder()).toBe(join(home, `cache/rust-${RUST_VERSION}/Library/bin`));
  });

  test("is asked for in one line where neither works", () => {
    expect(machineWith({ rustup: "exit 1" }).cargoFolder).toThrow(
      /^[^\n]*install rustup or micromamba[^\n]*$/,
    );
  });
});

test("npx in a built clone runs the command as it is, with no build", () => {
  // A build would refuse this folder.
  const env = {
    ...process.env,
    ZKGAUGE_UPSTREAM: join(scratch(), "gone"),
    npm_config_cache: scratch(),
  };
  const printed = execFileSync("npx", ["zkgauge", "estimate", "2 + 3", "--json"], {
    cwd: ROOT,
    env,
  });
  expect(JSON.parse(printed).amount.value).toBe(5);
});

test("only the versions of Node that the tools run on are admitted", () => {
  const isAdmitted = (version) => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"${version}"})`;
    const args = ["--import", pretend, "scripts/bootstrap.mjs"];
    return !spawnSync(process.execPath, args, { cwd: ROOT }).stderr.includes("install Node.js");
  };
  const versions = [
    "20.18.3",
    "20.19.0",
    "21.7.0",
    "22.11.0",
    "22.12.0",
    "23.11.0",
    "24.0.0",
    "25.1.0",
  ];
  expect(versions.filter(isAdmitted)).toEqual(["20.19.0", "22.12.0", "24.0.0", "25.1.0"]);
});

test("every package that is shipped has a licence's text", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, "generated/licences.json"), "utf8"));
  expect(packages.length).toBeGreaterThan(100);
  expect(packages.filter(({ texts }) => texts.length === 0)).toEqual([]);
});

test("a build names the outside data that it has, with its licence", () => {
  const upstream = scratch();
  for (const id of ["zkalc", "csp-benchmarks"]) mkdirSync(join(upstream, id));
  writeFileSync(join(upstream, "zkalc/LICENSE"), "Its terms.");
  expect(noticeText(upstream)).toMatch(/csp-benchmarks.*no licence.*zkalc.*BSD-3.*Its terms/s);
  expect(noticeText(undefined)).not.toContain("This build has");
});

describe("data:fetch", () => {
  function repository() {
    const folder = scratch();
    const git = (...args) =>
      execFileSync(
        "git",
        ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args],
        { cwd: folder, encoding: "utf8" },
      ).trim();
    git("init", "--quiet");
    const commits = ["pinned", "later"].map((text) => {
      writeFileSync(join(folder, "data.txt"), text);
      git("add", ".");
      git("commit", "--quiet", "--message", text);
      return git("rev-parse", "HEAD");
    });
    return { id: "data", url: pathToFileURL(folder).href, commit: commits[0] };
  }

  test("takes the pinned commit, and has no need of the source again", () => {
    const [source, into] = [repository(), join(scratch(), "upstream")];
    fetchRepositories([source], into);
    fetchRepositories([{ ...source, url: "file:///gone" }], into);
    expect(readFileSync(join(into, "data/data.txt"), "utf8")).toBe("pinned");
  });

  test("names what it could not fetch, and leaves what was there", () => {
    const [source, into] = [repository(), join(scratch(), "upstream")];
    const wrong = { ...source, commit: "0123456789".repeat(4) };
    expect(() => fetchRepositories([wrong], into)).toThrow(
      /commit 0123456789.* could not be fetched/,
    );
    expect(existsSync(into)).toBe(false);
    fetchRepositories([source], into);
    expect(() => fetchRepositories([wrong], into)).toThrow();
    expect([readdirSync(into), readFileSync(join(into, "data/data.txt"), "utf8")]).toEqual([
      ["data"],
      "pinned",
    ]);
  });
});
