import { readFileSync } from "node:fs";
import { BackendType, Barretenberg } from "@aztec/bb.js";
import { afterAll, expect, test } from "vitest";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import {
  randomPath,
  UltraHonk,
  useReference,
} from "../../../web/runner/workloads/ultrahonk/prover.ts";
import { TREE } from "../../../web/runner/workloads/ultrahonk/workloads.ts";
import { readReference } from "../../ingest/reference-string.ts";
import { inRoot } from "../../tools/paths.ts";

const api = await Barretenberg.new({ backend: BackendType.Wasm, threads: 1, skipSrsInit: true });
const honk = new UltraHonk(api, JSON.parse(readFileSync(inRoot("generated/noir/merkle.json"))));
const { inputs, outputs } = await randomPath(api, TREE);

afterAll(() => api.destroy());

test("a leaf that is no child, and a spliced path, have no witness", async () => {
  await expect(honk.witness(inputs)).resolves.toBeInstanceOf(Uint8Array);
  await expect(honk.witness({ ...inputs, leaf: "1" })).rejects.toThrow(/constraint/i);
  const other = (await randomPath(api, TREE)).inputs;
  const levels = [...other.levels.slice(0, 10), ...inputs.levels.slice(10)];
  await expect(honk.witness({ ...other, levels })).rejects.toThrow(/constraint/i);
});

test.skipIf(!HAS_SHARED)(
  needsShared("a proof is masked, and verifies for its root alone"),
  async () => {
    const { g1, g2 } = readReference(`${SHARED}/upstream`);
    await useReference(api, g1, g2);
    const [key, witness] = [await honk.verifyingKey(), await honk.witness(inputs)];
    const proof = await honk.prove(witness, key);
    await honk.verify(proof, key, outputs);
    expect(await honk.prove(witness, key)).not.toEqual(proof);
    await expect(honk.verify(proof, key, [outputs[0] + 1n])).rejects.toThrow("does not verify");
    proof[proof.length >> 1] ^= 1;
    await expect(honk.verify(proof, key, outputs)).rejects.toThrow();
  },
);
