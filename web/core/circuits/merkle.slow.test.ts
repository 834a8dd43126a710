import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { initSync, MerkleStatement } from "#generated/bundles/halo2-unshared/index.js";
import { inRoot } from "../../../scripts/tools/paths.ts";
import { CIRCUITS, LOG2_LEAVES, merkleShape, TABLE_SIZES } from "./merkle.ts";
import { tableFor } from "./shape.ts";

test("every circuit has KZG parameters, and the shape that its runs state", () => {
  initSync({ module: readFileSync(inRoot("generated/bundles/halo2-unshared/index_bg.wasm")) });
  const extremes = [Math.min(...LOG2_LEAVES), 36, Math.max(...LOG2_LEAVES)];
  const sizes = CIRCUITS.filter(({ log2Leaves }) => extremes.includes(log2Leaves)).map(
    (circuit) => {
      const real = new MerkleStatement(
        circuit.hash,
        circuit.arity,
        circuit.alpha,
        circuit.log2Leaves,
      ).shape();
      const { k, columns, degree } = real;
      expect(merkleShape(circuit, tableFor(real.rows))).toMatchObject({ k, columns, degree });
      return real.k;
    },
  );
  expect(new Set(sizes)).toEqual(new Set(TABLE_SIZES));
});
