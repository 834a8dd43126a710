// What `snarkjs r1cs export json` writes: an .r1cs with the same header and constraints.
import { formatCount, plural } from "../base/format.ts";
import { curveOfPrime } from "./fields.ts";
import { isRecord, type JsonObject } from "./json.ts";
import { Tally } from "./r1cs.ts";
import { faultIn } from "./source.ts";
import type { Counted, Source } from "./types.ts";

export const isR1csJson = (json: JsonObject): boolean => "nConstraints" in json && "nVars" in json;

export function readR1csJson(source: Source, json: JsonObject): Counted {
  const damaged = (cause: string) => faultIn(source, `it is damaged: ${cause}.`);
  function digitsOf(name: string, value = json[name]): string {
    if (typeof value !== "object" && /^\d{1,400}$/.test(String(value))) return String(value);
    throw damaged(`its ${name} is not a whole number`);
  }
  const count = (name: string) => Number(digitsOf(name));
  function listOf(name: string, length: number, noun: string): unknown[] {
    const list = json[name];
    const found = Array.isArray(list) ? list.length : 0;
    if (Array.isArray(list) && found === length) return list;
    throw damaged(`it counts ${plural(length, noun)}, but lists ${formatCount(found)}`);
  }
  const [wires, constraints] = [count("nVars"), count("nConstraints")];
  const tally = new Tally(source, {
    curve: curveOfPrime(source, BigInt(digitsOf("prime"))),
    wires,
    publics: count("nOutputs") + count("nPubInputs"),
    constraints,
    hasCustomGates: json.useCustomGates === true,
  });
  listOf("map", wires, "wire");
  for (const sides of listOf("constraints", constraints, "constraint")) {
    if (!Array.isArray(sides) || sides.length !== 3 || !sides.every(isRecord))
      throw damaged("a constraint is not three linear combinations");
    for (const [matrix, side] of sides.entries())
      for (const wire of Object.keys(side))
        tally.addTerm(matrix, Number(digitsOf("number of a wire", wire)));
    tally.endConstraint();
  }
  return tally.counted("an R1CS in JSON");
}
