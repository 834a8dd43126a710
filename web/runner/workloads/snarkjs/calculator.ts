// snarkjs's own loader of a witness calculator, since its time is part of what this workload measures.
import { WitnessCalculatorBuilder } from "circom_runtime";

export async function calculatorOf(
  code: Uint8Array,
): Promise<(input: object) => Promise<Uint8Array>> {
  // By default it reserves 2 GiB, which only circom 1 uses.
  const calculator = await WitnessCalculatorBuilder(code, { memorySize: 1 });
  return (input) => calculator.calculateWTNSBin(input);
}
