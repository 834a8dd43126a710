// Which Barretenberg counts a Noir program, and what is said of it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/tools/paths.ts";
import { read, sample } from "../../../test-support/compiled.ts";
import { BUNDLED } from "./versions.ts";

const program = readFileSync(sample("noir-1.0.0-beta.9.json"), "utf8");
const counter = (version, gates, isBundled = false) => ({
  name: "bb",
  version,
  isBundled,
  count: async () => gates ?? Promise.reject(new Error("unreachable")),
});
const bundled = counter(BUNDLED.barretenberg, 500, true);
const readWith = (files, ...counters) => read(files, { gateCounters: async () => counters });

test("the bundled versions are those of package.json", () => {
  const { devDependencies } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
  expect(BUNDLED).toEqual({
    noir: devDependencies["@noir-lang/noir_wasm"],
    barretenberg: devDependencies["@aztec/bb.js"],
  });
});

test("the version that goes with the compiler is preferred, and is named", async () => {
  const { circuit, notes } = await readWith(
    { program },
    counter("1.2.0", 120),
    counter("0.87.0", 87),
  );
  expect(circuit).toMatchObject({ gates: 87, public: 2, toolchain: "noir" });
  expect(notes).toContain("Its gates were counted by bb 0.87.0.");
});

test("a count by another version says so", async () => {
  const { circuit, notes } = await readWith({ program }, counter("0.55.0"), counter("1.2.0", 120));
  expect(circuit.gates).toBe(120);
  expect(notes.join()).toContain("bb 1.2.0, which is not known to go with Noir 1.0.0-beta.9");
  const newer = await readWith({ program: program.replace("1.0.0-beta.9", "9.0.0") }, bundled);
  expect(newer.notes.join()).toContain("not known to go with Noir 9.0.0");
});

test.each([
  ["noir-0.34.json", "Noir 0.34.0", "Barretenberg 0.55.0"],
  ["noir-1.0.0-beta.9.json", "Noir 1.0.0-beta.9", "Barretenberg 0.87.0"],
])(
  "ours does not count %s, and the refusal names the versions and the command",
  async (name, ...versions) => {
    const { message } = await readWith({ file: readFileSync(sample(name)) }, bundled).catch(
      (error) => error,
    );
    for (const words of [...versions, BUNDLED.noir, BUNDLED.barretenberg, "bb gates -b"])
      expect(message).toContain(words);
  },
);

test("the output of bb gates is read beside the program that could not be counted", async () => {
  const { circuit } = await readWith({ program, gates: '{"functions":[{"circuit_size":3605}]}' });
  expect(circuit.gates).toBe(3605);
});
