import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sample } from "../../test-support/compiled.ts";
import { readCircuitFiles } from "./circuit.ts";

const PROGRAM = sample("noir-1.0.0-beta.9.json");
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "zkgauge-circuit-"));
  vi.spyOn(process, "cwd").mockReturnValue(join(folder, "project/circuits"));
  vi.stubEnv("PATH", join(folder, "bin"));
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function write(path, text) {
  mkdirSync(join(folder, path, ".."), { recursive: true });
  writeFileSync(join(folder, path), text, { mode: 0o755 });
}

const mockBb = (version) =>
  write(
    "bin/bb",
    `#!/bin/sh\nif [ "$1" = --version ]; then echo "${version}"; elif [ -s "$3" ]; then echo '{"functions": [{"circuit_size": 111}]}'; fi`,
  );

function mockBbJs(project, version) {
  const root = `${project}/node_modules/@aztec/bb.js`;
  write(`${root}/package.json`, JSON.stringify({ version, type: "module" }));
  write(
    `${root}/dest/node/index.js`,
    "export const Barretenberg = { new: () => ({ acirGetCircuitSizes: () => [222, 256], destroy() {} }) };",
  );
}

const gates = async (path = PROGRAM) => (await readCircuitFiles([path])).circuit.gates;

test("a Noir program is counted by the bb on the PATH, or the project's bb.js if that matches better", async () => {
  mockBb("v0.87.0");
  mockBbJs("project", "1.2.0");
  expect(await gates()).toBe(111);
  mockBb("0.84.0");
  mockBbJs("project", "0.87.0");
  expect(await gates()).toBe(222);
});

test("another program that is called bb is not asked to count", async () => {
  mockBb("babashka v1.3.190");
  await expect(gates()).rejects.toThrow("compiled by Noir 1.0.0-beta.9");
});

test("a bb.js beside the program's file is not run", async () => {
  mockBbJs("download", "0.87.0");
  copyFileSync(PROGRAM, join(folder, "download/program.json"));
  await expect(gates(join(folder, "download/program.json"))).rejects.toThrow("bb gates");
});

test("a folder among the files is left out, and a missing file is refused", async () => {
  const { notes } = await readCircuitFiles([folder, sample("cube.r1cs")]);
  expect(notes).toContain(`Left out ${folder}: this is a folder.`);
  await expect(readCircuitFiles([folder])).rejects.toThrow(`as in ${join(folder, "*")}`);
  await expect(readCircuitFiles([sample("cube.r1cs"), join(folder, "typo")])).rejects.toThrow(
    "no such file",
  );
});

test("too much on standard input is refused for being piped", async () => {
  const chunks = Array(501).fill(Buffer.alloc(1e6, "r1cs"));
  vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from(chunks));
  await expect(readCircuitFiles(["-"])).rejects.toThrow("over the limit of 500 MB for a pipe");
});
