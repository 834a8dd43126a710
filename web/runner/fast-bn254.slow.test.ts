// The tuned arithmetic's property tests, in WASM. `cargo test` runs the same code natively.
import { readFileSync } from "node:fs";
import binaryen from "binaryen";
import { expect, test } from "vitest";
import { check, initSync, names } from "#generated/properties/index.js";
import { inRoot } from "../../scripts/tools/paths.ts";

initSync({ module: readFileSync(inRoot("generated/properties/index_bg.wasm")) });

test.each(names())("%s", (name) => expect(() => check(name, 1)).not.toThrow(), 120_000);

test("a failure in WASM reaches the test", () =>
  expect(() => check("other", 1)).toThrow("there is no property other"));

test.each(["tuned", "groth16"].flatMap((name) => [`${name}-unshared`, `${name}-threaded`]))(
  "%s multiplies in lanes, and never by the slow i64x2.mul",
  (bundle) => {
    const module = binaryen.readBinary(
      readFileSync(inRoot("generated/bundles", bundle, "index_bg.wasm")),
    );
    const instructions = new Set(module.emitText().match(/i64x2\.\w*mul\w*/g));
    module.dispose();
    expect([...instructions].sort()).toEqual([
      "i64x2.extmul_high_i32x4_s",
      "i64x2.extmul_low_i32x4_s",
    ]);
  },
);
