import { readFileSync } from "node:fs";
import { pairs } from "d3-array";
import { expect, test } from "vitest";
import { CURVES, LIBRARIES, MACHINES } from "../catalog/catalog.ts";
import {
  arithmeticLook,
  machineLook,
  markerOf,
  PALETTE,
  printColour,
  shadeOfRatio,
} from "./palette.ts";

function oklab(hex) {
  const linear = hex
    .match(/\w\w/g)
    .map((byte) => ((Number.parseInt(byte, 16) / 255 + 0.055) / 1.055) ** 2.4);
  const times = (matrix, vector) =>
    matrix.map((row) => row.reduce((sum, k, i) => sum + k * vector[i], 0));
  const cones = times(
    [
      [0.4122, 0.5363, 0.0514],
      [0.2119, 0.6807, 0.1074],
      [0.0883, 0.2817, 0.63],
    ],
    linear,
  );
  return times(
    [
      [0.2105, 0.7936, -0.0041],
      [1.978, -2.4286, 0.4506],
      [0.0259, 0.7828, -0.8087],
    ],
    cones.map(Math.cbrt),
  );
}
const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
const themed = (name) =>
  [...readFileSync("web/ui/theme.css", "utf8").matchAll(new RegExp(`--${name}: (.*);`, "g"))].map(
    (match) => match[1],
  );

// About 0.02 in OKLab is the least difference that can be seen.
test.each([
  ["light", 0, 0.15],
  ["dark", 1, 0.1],
])("the colours are far from each other and from the %s page", (_, theme, least) => {
  const lift = Number.parseInt(themed("lift")[theme], 10) / 100;
  const colours = PALETTE.map((hex) =>
    oklab(hex).map((value, i) => value * (1 - lift) + (i ? 0 : lift)),
  );
  for (const [i, colour] of colours.entries()) {
    expect(Math.abs(colour[0] - oklab(themed("paper")[theme])[0]), PALETTE[i]).toBeGreaterThan(
      0.25,
    );
    for (const [j, other] of colours.slice(0, i).entries())
      expect
        .soft(distance(colour, other), `${PALETTE[i]} and ${PALETTE[j]}`)
        .toBeGreaterThan(least);
  }
});

const drawn = (look) => JSON.stringify([printColour(look.colour), markerOf(look)]);
const areDistinct = (items) => new Set(items).size === items.length;

test("no two libraries, curves or machines have one look", () => {
  const look = (library, curve) => drawn(arithmeticLook({ library, curve }));
  const all = (libraries, curves) =>
    libraries.flatMap((library) => curves.map((curve) => look(library.id, curve.id)));
  for (const library of LIBRARIES)
    expect(areDistinct(all([library], CURVES)), library.id).toBe(true);
  for (const curve of CURVES) expect(areDistinct(all(LIBRARIES, [curve])), curve.id).toBe(true);
  expect(areDistinct(MACHINES.map(({ id }) => drawn(machineLook(id))))).toBe(true);
  for (const { id } of LIBRARIES) expect(look(`${id}@0.4.2`, "bn254")).not.toBe(look(id, "bn254"));
  for (const { id } of MACHINES)
    expect(drawn(machineLook(`${id}@chromium`))).not.toBe(drawn(machineLook(id)));
});

test.each([
  [
    "bn254",
    "gnark_crypto arkworks halo2_curves pairing_ce ffjavascript fast_bn254 icicle-cpu icicle-cuda",
  ],
  [
    "bls12_381",
    "gnark_crypto arkworks blstrs halo2_curves zkcrypto pairing_ce ffjavascript icicle-cpu icicle-cuda",
  ],
  ["pallas", "arkworks halo2_curves pasta_curves"],
  ["curve25519", "arkworks curve25519-dalek curve25519-dalek-ng"],
  ["goldilocks", "gnark_crypto plonky3 winterfell"],
])("the libraries of %s differ in colour", (curve, libraries) => {
  const colours = libraries
    .split(" ")
    .map((library) => printColour(arithmeticLook({ library, curve }).colour));
  expect(new Set(colours).size).toBe(colours.length);
});

test("any whole number is a colour and a marker", () => {
  expect(drawn({ colour: -1, marker: -1 })).toBe(drawn({ colour: 109, marker: 109 }));
});

test("a ratio's shade runs from green to red", () => {
  const redness = [1, 2, 4, 16, 64].map((ratio) => oklab(shadeOfRatio(ratio))[1]);
  expect([redness[0] < -0.1, redness[4] > 0.1]).toEqual([true, true]);
  for (const [better, worse] of pairs(redness)) expect(worse).toBeGreaterThan(better);
});
