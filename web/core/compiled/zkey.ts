// snarkjs' proving keys, for Groth16 and for PLONK. Counting reads none of their points.
import { formatCount, plural } from "../base/format.ts";
import { type Field, fieldAt, primeAt } from "./fields.ts";
import { type Cursor, type Sections, sectionsOf } from "./sections.ts";
import { bytesOf, faultIn } from "./source.ts";
import type { Counted, ReadOptions, Source } from "./types.ts";
import { checkWires, Factors, strayWire } from "./wires.ts";

const [PROTOCOL, HEADER, INPUTS, COEFFICIENTS] = [1, 2, 3, 4];
const [GROTH16, PLONK, FFLONK] = [1, 2, 10];

interface Header {
  field: Field;
  wires: number;
  publics: number;
  domain: number;
}

interface Opened {
  system: "groth16" | "plonk";
  sections: Sections;
  counts: Header;
  /** The length of a point of G1. A point of G2 is twice as long. */
  pointBytes: number;
  /** Just after the counts. */
  header: Cursor;
  /** Of a Groth16 key, from the first entry. */
  coefficients(): Promise<{ body: Cursor; entries: number }>;
}

const entryBytesIn = ({ bytes }: Field) => 12 + bytes;

const unsound = ({ source }: Cursor) =>
  faultIn(source, "it is damaged: its counts contradict each other.");

/** A section's number, its contents, its length in bytes, and the count that gives that length. */
type Length = [section: number, what: string, bytes: number, count: string];

function checkLengths(sections: Sections, lengths: Length[]): void {
  for (const [section, what, bytes, count] of lengths)
    sections.open(section, what).expectExactly(bytes, count);
}

const domainText = (domain: number) => `a domain of ${formatCount(domain)}`;

function groth16Lengths({ wires, publics, domain }: Header, pointBytes: number): Length[] {
  const ofWires = plural(wires, "wire");
  return [
    [INPUTS, "verifier's points", (publics + 1) * pointBytes, plural(publics, "public signal")],
    [5, "points of A", wires * pointBytes, ofWires],
    [6, "points of B1", wires * pointBytes, ofWires],
    [7, "points of B2", wires * 2 * pointBytes, ofWires],
    [8, "points of C", (wires - publics - 1) * pointBytes, ofWires],
    [9, "points of H", domain * pointBytes, domainText(domain)],
  ];
}

async function groth16Key({ counts, coefficients }: Opened): Promise<Counted> {
  const { field, wires, publics, domain } = counts;
  const [factors, entryBytes] = [new Factors(), entryBytesIn(field)];
  const { body, entries } = await coefficients();
  // The last are of the rows that snarkjs adds, for the constant and for each public signal.
  const own = entries - publics - 1;
  let lastRow = 0;
  for (let entry = 0; entry < entries; entry++) {
    if (!body.has(entryBytes)) await body.fill(entryBytes);
    const matrix = body.u32();
    lastRow = Math.max(lastRow, body.u32());
    const wire = body.u32();
    body.skip(field.bytes);
    if (wire >= wires) throw strayWire(body.source, wire, wires);
    if (matrix > 1) throw unsound(body);
    if (entry < own) factors.add(matrix, wire);
  }
  const constraints = lastRow - publics;
  if (own < 0 || constraints < 1 || lastRow >= domain) throw unsound(body);
  const { curve } = field;
  return {
    format: "a Groth16 key",
    circuit: {
      kind: "r1cs",
      toolchain: "circom",
      curve,
      constraints,
      wires,
      public: publics,
      ...factors.counts,
    },
    wires,
    assumptions: [],
  };
}

async function plonkKey({ sections, header, counts, pointBytes }: Opened): Promise<Counted> {
  const { field, wires, publics, domain } = counts;
  await header.fill(8);
  const [additions, rows] = [header.u32(), header.u32()];
  const gates = rows - publics;
  if (gates <= additions || additions >= wires || rows > domain) throw unsound(header);
  // A polynomial is stored as its coefficients, and as its values on four times the domain.
  const polynomialBytes = 5 * domain * field.bytes;
  checkLengths(sections, [
    [3, "additions", additions * 2 * (4 + field.bytes), plural(additions, "addition")],
    [4, "gates' wires", 4 * rows, plural(rows, "row")],
    [14, "powers of tau", (domain + 6) * pointBytes, domainText(domain)],
    [
      13,
      "Lagrange polynomials",
      Math.max(publics, 1) * polynomialBytes,
      plural(publics, "public signal"),
    ],
  ]);
  return {
    format: "a PLONK key",
    circuit: {
      kind: "gates",
      toolchain: "circom",
      curve: field.curve,
      gates,
      additions,
      public: publics,
    },
    wires: wires - additions,
    assumptions: [],
  };
}

export async function openZkey(source: Source, options?: ReadOptions): Promise<Opened> {
  const sections = await sectionsOf(source, 1, options);
  const first = sections.open(PROTOCOL, "header's fields");
  await first.fill(4);
  const protocol = first.u32();
  if (protocol !== GROTH16 && protocol !== PLONK)
    throw faultIn(
      source,
      `it is a key for ${protocol === FFLONK ? "fflonk" : `an unknown protocol (${protocol})`}, and not for Groth16 or PLONK. Give the .r1cs.`,
      "unsupported",
    );
  const header = sections.open(HEADER, "header's fields");
  const pointBytes = 2 * (await primeAt(header)).bytes;
  const field = await fieldAt(header);
  await header.fill(12);
  const counts = { field, wires: header.u32(), publics: header.u32(), domain: header.u32() };
  checkWires(source, counts.wires, counts.publics);
  if (protocol === GROTH16) checkLengths(sections, groth16Lengths(counts, pointBytes));
  async function coefficients(): ReturnType<Opened["coefficients"]> {
    const body = sections.open(COEFFICIENTS, "coefficients");
    await body.fill(4);
    const entries = body.u32();
    body.expectExactly(entries * entryBytesIn(field), plural(entries, "coefficient"));
    return { body, entries };
  }
  return {
    system: protocol === PLONK ? "plonk" : "groth16",
    sections,
    counts,
    pointBytes,
    header,
    coefficients,
  };
}

export async function readZkey(source: Source, options: ReadOptions): Promise<Counted> {
  const opened = await openZkey(source, options);
  return opened.system === "plonk" ? plonkKey(opened) : groth16Key(opened);
}

/** A Groth16 key with only the sections that its verifying key is made from. */
export async function verifyingPart(source: Source): Promise<Uint8Array> {
  const { sections } = await openZkey(source);
  const kept = [PROTOCOL, HEADER, INPUTS];
  const parts: BlobPart[] = ["zkey", Uint32Array.of(1, kept.length)];
  for (const number of kept) {
    const body = sections.open(number, "verifier's points");
    parts.push(Uint32Array.of(number, body.left, 0), Uint8Array.from(await body.take(body.left)));
  }
  return bytesOf(new Blob(parts));
}
