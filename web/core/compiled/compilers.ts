// What snarkjs, circom, gnark, bb and nargo print of a circuit.
import { findCurve } from "../catalog/catalog.ts";
import { BB_GATES, ultraHonk } from "./noir.ts";
import type { Printed, PrintedFormat } from "./printed.ts";
import { faultIn, noCircuitIn } from "./source.ts";

function curveIn(printed: Printed, pattern: RegExp): string | undefined {
  const name = printed.only("curve", pattern, String);
  if (!name) return undefined;
  const curve = findCurve(name)?.id;
  if (curve) return curve;
  throw faultIn(
    printed.source,
    `its field is unknown: there is no curve "${name}".`,
    "unsupported",
  );
}

export const snarkjsInfo: PrintedFormat = (printed) => {
  const constraints = printed.count("# of Constraints");
  if (constraints === undefined) return undefined;
  const [curve, wires] = [curveIn(printed, /Curve: ([\w-]{1,40})/g), printed.count("# of Wires")];
  const publics = printed.required("# of Public Inputs") + printed.required("# of Outputs");
  return {
    format: "the output of snarkjs r1cs info",
    circuit: { kind: "r1cs", toolchain: "circom", curve, constraints, wires, public: publics },
    wires,
    assumptions: [],
  };
};

/** Groth16's set-up prints `70318*2 > 2**14`, and PLONK's prints its rows without the `*2`. */
export const snarkjsSetup: PrintedFormat = (printed) => {
  const [constraints, rows] = [
    /power of tau ceremony\. (\d{1,16})\*2 > /g,
    /(?:power of tau ceremony\. (?=\d{1,16} > )|Plonk constraints: (?=\d))(\S{1,40})/g,
  ].map((pattern) => printed.only("size", pattern, (found) => printed.whole("size", found)));
  const log = { format: "the log of snarkjs' set-up", isLastResort: true };
  const unknowns = "It does not give the field or the public signals, which the .r1cs does.";
  if (constraints !== undefined)
    return {
      ...log,
      circuit: { kind: "r1cs", toolchain: "circom", constraints },
      assumptions: [unknowns],
    };
  if (rows === undefined) return undefined;
  return {
    ...log,
    circuit: { kind: "gates", toolchain: "circom", gates: rows },
    assumptions: [unknowns, "Its count of gates includes a row for each public signal."],
  };
};

export const circomOutput: PrintedFormat = (printed) => {
  const nonLinear = printed.count("non-linear constraints");
  if (nonLinear === undefined) return undefined;
  const [constraints, wires] = [
    nonLinear + printed.required("linear constraints"),
    printed.count("wires"),
  ];
  const publics = printed.required("public inputs") + printed.required("public outputs");
  return {
    format: "circom's output",
    circuit: {
      kind: "r1cs",
      toolchain: "circom",
      curve: "bn254",
      constraints,
      wires,
      public: publics,
    },
    wires,
    assumptions: ["circom does not print its field, so it is taken to be BN254's, its default."],
    isCurveAssumed: true,
  };
};

export const gnarkLog: PrintedFormat = (printed) => {
  const size = printed.count("nbConstraints");
  if (size === undefined) return undefined;
  const backend = printed.only("backend", /backend"?[=:]"?(groth16|plonk)/g, String);
  const shared = {
    toolchain: "gnark" as const,
    curve: curveIn(printed, /curve"?[=:]"?([\w-]{1,40})/gi),
    public: printed.count("nbPublic"),
  };
  return {
    format: "gnark's log",
    circuit:
      backend === "plonk"
        ? { kind: "gates", gates: size, ...shared }
        : { kind: "r1cs", constraints: size, ...shared },
    assumptions: backend
      ? []
      : [
          "gnark does not print its builder, so these are taken for R1CS constraints. From scs.NewBuilder they are PLONK's gates.",
        ],
  };
};

/** `nargo info` had a column of gates until Noir 0.30. */
function gatesColumn(printed: Printed): number | undefined {
  const heading = "Backend Circuit Size";
  if (!printed.text.includes(heading)) return undefined;
  let column = -1;
  return printed.only("circuit size", /^(?=.{0,200}\|)(.{1,1000})/gm, (line) => {
    const cells = line.split("|").map((cell) => cell.trim());
    if (cells.includes(heading)) column = cells.indexOf(heading);
    const cell = cells[column] ?? "";
    if (!/^\d/.test(cell)) return undefined;
    if (line.trimStart().startsWith("|") && column === cells.length - 1)
      throw printed.cutShort(heading);
    return printed.whole(heading, cell);
  });
}

export const noirCounts: PrintedFormat = (printed) => {
  const [fromBb, fromNargo] = [printed.count("circuit_size"), gatesColumn(printed)];
  const gates = fromBb ?? fromNargo;
  if (gates !== undefined)
    return {
      format: `the output of ${fromBb === undefined ? "nargo info" : "bb gates"}`,
      circuit: { ...ultraHonk(gates), toolchain: "noir" },
      assumptions: [
        "It does not count the public inputs, so one is assumed.",
        ...(fromBb === undefined
          ? ["These gates are an old Barretenberg's, and today's may differ."]
          : []),
      ],
    };
  if (!/ACIR Opcodes|"(?:acir_)?opcodes"/i.test(printed.text)) return undefined;
  throw noCircuitIn(
    printed.source,
    "it counts ACIR opcodes, and one opcode can be thousands of gates.",
    `Give the program itself, target/NAME.json. Or else: ${BB_GATES}`,
  );
};
