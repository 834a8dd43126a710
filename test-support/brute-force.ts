// What the searches of web/core/formula/solve.ts must find, from the cost at every value of n.
import { range } from "d3-array";

export async function everyValue(estimator, query, last) {
  const values = [];
  for (const start of range(1, last + 1, 200)) {
    const some = range(start, Math.min(start + 200, last + 1));
    const { amounts } = await estimator.sweep(query, "n", some);
    values.push(...amounts.map((amount) => amount?.value));
  }
  return values;
}

export async function crossingsByBruteForce(estimator, sides, last) {
  const [a, b] = await Promise.all(sides.map((side) => everyValue(estimator, side, last)));
  const decided = a.flatMap((value, i) =>
    value === undefined || b[i] === undefined || value === b[i]
      ? []
      : [{ value: i + 1, cheaper: Number(b[i] < value) }],
  );
  const changes = decided.filter(({ cheaper }, i) => i > 0 && cheaper !== decided[i - 1].cheaper);
  return { first: decided[0].cheaper, changes };
}
