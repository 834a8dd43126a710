import { expect, test } from "vitest";
import { record } from "../../../test-support/fixtures.ts";
import { misspellings } from "./names.ts";

test.each([
  [
    { machine: "Laptop", curve: "bls12-831", library: "arkwroks" },
    ["laptop", "bls12_381", "arkworks"],
  ],
  [{ machine: "laptop", curve: "BLS12-381", library: "Arkworks" }, []],
  [{ machine: "laptop2", curve: "bls12_378", library: "mine" }, []],
  [{ curve: "secp256r1" }, []],
])("%j is taken for a slip of %j", (names, expected) => {
  expect(misspellings(names, [record("laptop", [])]).map(({ meant }) => meant)).toEqual(expected);
});
