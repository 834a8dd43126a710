// Seeded random circuits, each with two witnesses that satisfy it and one that does not.
import { createHash } from "node:crypto";
import { range } from "d3-array";
import { F1Field } from "ffjavascript";
import { BN254 } from "../compiled.ts";

const field = new F1Field(BN254);

/** The same seed always gives the same draws. */
export function randomOf(seed) {
  let count = 0;
  const wide = () => BigInt(`0x${createHash("sha256").update(`${seed} ${count++}`).digest("hex")}`);
  const below = (limit) => Number(wide() % BigInt(limit));
  return {
    wide,
    below,
    pick: (items) => items[below(items.length)],
    oneIn: (times) => below(times) === 0,
  };
}

const near = (centre) => (random) => centre + BigInt(random.below(5) - 2);

/** Each draws a kind of value that a prover may treat apart, or that lies where its cases meet. */
const KINDS = [
  () => 0n,
  () => 1n,
  () => -1n,
  (random) => BigInt(random.below(2)),
  (random) => BigInt(random.below(2 ** 16)),
  (random) => -BigInt(random.below(2 ** 16)),
  (random) => 1n << BigInt(random.below(254)),
  (random) => (1n << BigInt(random.below(254))) - 1n,
  (random) => random.pick([1n, -1n]) * near(2n ** 64n)(random),
  (random) => random.pick([1n, -1n]) * near(2n ** 127n)(random),
  (random) => (BN254 + random.pick([1n, -1n])) / 2n,
  (random) => random.wide(),
];

/** Draws values of every kind, or of two kinds, or nearly all equal, or of full width. */
function valuesOf(random) {
  const any = () => random.pick(KINDS)(random);
  const [two, common] = [[random.pick(KINDS), random.pick(KINDS)], any()];
  const draw = random.pick([
    any,
    any,
    () => random.pick(two)(random),
    () => (random.oneIn(8) ? any() : common),
    random.wide,
  ]);
  return () => field.e(draw());
}

const evaluate = (terms, witness) =>
  Object.entries(terms).reduce((sum, [wire, factor]) => sum + factor * witness[wire], 0n) % BN254;

/** It is 0 if the witness satisfies the row. */
const excess = ([a, b, c], witness) =>
  field.sub(field.mul(evaluate(a, witness), evaluate(b, witness)), evaluate(c, witness));

/**
 * The wires that enter the rows, in groups. A group's wires always have the same coefficient, up to
 * its sign, so their points in the key are equal or opposite. The pivot and the constant stand alone.
 */
function groupsOf(layout, wires, pivot) {
  const [hasUnused, hasRepeats] = [layout.oneIn(3), layout.oneIn(3)];
  const groups = [];
  for (const wire of range(1, wires)) {
    if (wire === pivot || (hasUnused && layout.oneIn(2))) continue;
    if (hasRepeats && groups.length > 0 && layout.oneIn(2))
      layout.pick(groups).push({ wire, sign: layout.pick([1n, 1n, -1n]) });
    else groups.push([{ wire, sign: 1n }]);
  }
  return [...groups, [{ wire: 0, sign: 1n }], [{ wire: pivot, sign: 1n }]];
}

/**
 * Circuits of one `layoutSeed` and size have their terms in the same places, and so keys of equal
 * length. The witnesses are drawn first, so that every wire can hold an edge value. Then each row's
 * side C gets the coefficients of the constant and of a pivot wire with which both satisfy it.
 */
function drawCircuit({ wires, publics, constraints }, layoutSeed, valueSeed) {
  const [layout, random] = [randomOf(layoutSeed), randomOf(valueSeed)];
  const pivot = 1 + layout.below(wires - 1);
  const groups = groupsOf(layout, wires, pivot);
  const [first, second] = [valuesOf(random), valuesOf(random)].map((value) =>
    range(wires).map((wire) => (wire === 0 ? 1n : value())),
  );
  if (first[pivot] === second[pivot]) second[pivot] = field.add(first[pivot], 1n);
  const inverse = field.inv(field.sub(first[pivot], second[pivot]));

  const coefficient = valuesOf(random);
  const hasEmptyRows = layout.oneIn(3);
  function side() {
    const terms = {};
    for (const _ of range(layout.oneIn(20) ? 40 : layout.pick([0, 1, 1, 1, 2, 2, 3, 4]))) {
      const factor = coefficient();
      for (const { wire, sign } of layout.pick(groups)) terms[wire] = field.e(sign * factor);
    }
    return terms;
  }
  function solvedRow() {
    const row = [side(), side(), side()];
    const slope = field.mul(field.sub(excess(row, first), excess(row, second)), inverse);
    row[2][pivot] = field.add(row[2][pivot] ?? 0n, slope);
    row[2][0] = field.add(row[2][0] ?? 0n, excess(row, first));
    return row;
  }
  const rows = range(constraints).map((index) =>
    index > 0 && hasEmptyRows && layout.oneIn(3) ? [{}, {}, {}] : solvedRow(),
  );

  const wrong = range(20)
    .map((attempt) => (attempt < 10 ? 1 + random.below(wires - 1) : pivot))
    .map((wire) => first.with(wire, field.e(random.pick(KINDS)(random))))
    .find((witness) => rows.some((row) => excess(row, witness) !== 0n));
  return {
    r1cs: { nVars: wires, nOutputs: 0, nPubInputs: publics, constraints: rows },
    witnesses: [first, second],
    wrong,
  };
}

/** Circuits that differ only in their values. Any whose rows refuse no witness are drawn again. */
export function randomCircuits(count, size, seed) {
  for (let attempt = 0; ; attempt++) {
    const layoutSeed = `${seed} ${attempt}`;
    const circuits = range(count).map((one) =>
      drawCircuit(size, layoutSeed, `${layoutSeed}/${one}`),
    );
    if (circuits.every(({ wrong }) => wrong)) return circuits;
  }
}
