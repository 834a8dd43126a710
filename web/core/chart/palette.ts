// Colours and markers. Each follows from what a series is, so that it is the same in every chart.
import { shortHash } from "../base/hash.ts";
import { atAnyVersion, CURVES, LIBRARIES, MACHINES } from "../catalog/catalog.ts";
import type { Look } from "./types.ts";

/** Blue, red, green, pink, gold, cyan, grey, wine, violet and navy. A test holds them apart. */
export const PALETTE: string[] = [
  "#0a6fd6",
  "#dc4405",
  "#009e55",
  "#ea6fbd",
  "#c49a00",
  "#1fb3d4",
  "#6e6e66",
  "#8a1040",
  "#a53df0",
  "#28288c",
];

const SHAPES = ["circle", "square", "triangle", "diamond", "star"] as const;
/**
 * Each shape filled and hollow, and a wye. Eleven shares no factor with the number of colours, so a list that counts
 * through both together has no look twice.
 */
const MARKERS = [
  ...[...SHAPES, ...SHAPES].map((shape, i) => ({ shape, isHollow: i % 2 === 1 })),
  { shape: "wye", isHollow: false } as const,
];
type Marker = (typeof MARKERS)[number];

const modulo = (place: number, length: number) => ((place % length) + length) % length;

export const printColour = (place: number): string =>
  PALETTE[modulo(place, PALETTE.length)] as string;

export const markerOf = ({ marker = 0 }: Look): Marker =>
  MARKERS[modulo(marker, MARKERS.length)] as Marker;

const hashed = (text: string) => Number.parseInt(shortHash(text).slice(0, 6), 16);

/** A place in a catalogue's list. What the list lacks gets one from its name. */
export function placeIn(catalogue: { id: string }[], id: string): number {
  const known = catalogue.findIndex((entry) => entry.id === id);
  return known < 0 ? hashed(id) : known;
}

/** An id such as `arkworks@0.4` has the colour of `arkworks`, and never its marker. */
const variantOf = (id: string) =>
  id === atAnyVersion(id) ? 0 : 1 + (hashed(id) % (MARKERS.length - 1));

/** There are more libraries than colours. These take the colours of libraries that share no curve with them. */
const BORROWED_COLOURS = new Map([
  ["plonky3", 2],
  ["icicle-cpu", 8],
  ["icicle-cuda", 9],
]);

export const libraryColour = (id: string): number =>
  BORROWED_COLOURS.get(atAnyVersion(id)) ?? placeIn(LIBRARIES, atAnyVersion(id));

/** The libraries of one curve differ in colour. The curves of one library differ in colour or in marker. */
export function arithmeticLook({ library, curve }: { library: string; curve: string }): Look {
  const [own, place] = [placeIn(LIBRARIES, atAnyVersion(library)), placeIn(CURVES, curve)];
  const round = (index: number) => Math.floor(index / PALETTE.length);
  // These steps were found by search, so that no two pairs that were measured on one machine have one look.
  const marker = own + 4 * round(own) + 9 * place + 8 * round(place) + variantOf(library);
  return { colour: libraryColour(library) + place, marker };
}

/** An older version of a library, measured on the same machine, has the machine's colour and another marker. */
export function machineLook(id: string, library = ""): Look {
  const place = placeIn(MACHINES, atAnyVersion(id));
  return { colour: place, marker: place + variantOf(id) + variantOf(library) };
}

/** A figure that is this many times the best, or more, has the last shade. */
const WORST_RATIO = 64;
/** The shades that a key shows. */
export const RATIO_STEPS = [1, 2, 4, 16, WORST_RATIO].map((ratio) => ({
  ratio,
  label: `${ratio}×${ratio === WORST_RATIO ? " or more" : ""}`,
}));

/** The hue of a table's cell, in OKLCH: green for the best figure, through yellow, to red. */
export const hueOfRatio = (ratio: number): number =>
  Math.round(
    150 - 125 * Math.sqrt(Math.min(Math.log(Math.max(ratio, 1)) / Math.log(WORST_RATIO), 1)),
  );

/** Shades are translucent, so that they suit a light page and a dark one. */
export const SHADE_OPACITY = 0.45;

/** A ratio's shade as `#rrggbb`, because LaTeX and most SVG editors do not read OKLCH. */
export function shadeOfRatio(ratio: number): string {
  const [lightness, chroma, hue] = [0.74, 0.15, (hueOfRatio(ratio) * Math.PI) / 180];
  const cone = (a: number, b: number) =>
    (lightness + chroma * (a * Math.cos(hue) + b * Math.sin(hue))) ** 3;
  const [l, m, s] = [cone(0.3963, 0.2158), cone(-0.1056, -0.0639), cone(-0.0895, -1.2915)];
  const channels = [
    4.0767 * l - 3.3077 * m + 0.231 * s,
    -1.2684 * l + 2.6098 * m - 0.3413 * s,
    -0.0042 * l - 0.7034 * m + 1.7076 * s,
  ].map((linear) => Math.round(255 * Math.min(Math.max(linear, 0), 1) ** (1 / 2.2)));
  return `#${channels.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
