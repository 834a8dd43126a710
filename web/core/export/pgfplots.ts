// A chart as a LaTeX figure, which needs no package but pgfplots.
import { group, pairs } from "d3-array";
import { type Axis, valueAxis, xAxis } from "../chart/axes.ts";
import { keyOf, notesOf } from "../chart/notes.ts";
import {
  markerOf,
  printColour,
  RATIO_STEPS,
  SHADE_OPACITY,
  shadeOfRatio,
} from "../chart/palette.ts";
import {
  bandOf,
  dashedIn,
  drawable,
  joinedIn,
  opacityOf,
  ratiosIn,
  sizeBlocks,
  symbolsIn,
} from "../chart/series.ts";
import { figureText, heatTitle, rowFigure, sizeWithUnit, xText } from "../chart/text.ts";
import type { Chart, Datum } from "../chart/types.ts";
import { floatOf, latexText } from "./latex.ts";
import { type Context, credit } from "./table.ts";

/** An axis environment's options, and the commands inside it. */
type Picture = [options: string[], commands: string[]];
type Point = [x: number, y: number];

const MARKS = {
  circle: "*",
  square: "square*",
  triangle: "triangle*",
  diamond: "diamond*",
  star: "pentagon*",
  wye: "Mercedes star flipped",
};
/** The characters that fit one line of a row's name, and the width of a page. */
const [NAME_LENGTH, PAGE_LENGTH] = [29, 80];

const number = (value: number) => Number(value.toPrecision(6));
const at = (...[x, y]: Point) => `(axis cs:${number(x)},${number(y)})`;
const rgb = (hex: string) =>
  `{rgb,255:red,${Number(`0x${hex.slice(1, 3)}`)};green,${Number(`0x${hex.slice(3, 5)}`)};blue,${Number(`0x${hex.slice(5)}`)}}`;
const colourName = ({ colour }: Datum) => `zkgauge${printColour(colour).slice(1)}`;
const list = (texts: string[]) => `{${texts.map((text) => `{${latexText(text)}}`).join(",")}}`;

const plot = (style: string, points: Point[], end = "") =>
  points.length === 0
    ? []
    : [
        `\\addplot[${style}, forget plot] coordinates {${points.map((point) => `(${point.map(number)})`).join(" ")}}${end};`,
      ];

function axisOptions(name: "x" | "y", { type, domain, ticks, tickFormat, label }: Axis): string[] {
  return [
    `${name}mode=${type === "log" ? "log" : "normal"}, ${name}min=${number(domain[0])}, ${name}max=${number(domain[1])}`,
    `${name}label={${latexText(label)}}, ${name}majorgrids`,
    `${name}tick={${ticks.map(number)}}`,
    `${name}ticklabels=${list(ticks.map(tickFormat))}`,
  ];
}

function legend(entries: [style: string, name: string][]): Picture {
  const longest = Math.max(...entries.map(([, name]) => name.length));
  const columns = Math.max(Math.min(Math.floor(PAGE_LENGTH / (longest + 10)), 4), 1);
  return [
    [
      `legend columns=${columns}, legend cell align=left`,
      "legend style={at={(0.5,0)}, yshift=-3.6em, anchor=north, draw=none, /tikz/every even column/.append style={column sep=1em}}",
    ],
    entries.map(
      ([style, name]) => `\\addlegendimage{${style}}\\addlegendentry{${latexText(name)}}`,
    ),
  ];
}

function plane(chart: Chart): Picture {
  const { kind, guide = [], at: size } = chart;
  const [x, y] = [xAxis(chart, 6), valueAxis(chart, 7)];
  const [isJoined, isDashed, hasSymbol] = [joinedIn(chart), dashedIn(chart), symbolsIn(chart)];
  const pointOf = ({ x: size = 1, value = y.domain[1] }: Datum): Point => [size, value];
  const low = (one: Datum): Point => [one.x ?? 1, Math.max(one.low ?? 0, y.domain[0])];
  const high = (one: Datum): Point => [one.x ?? 1, one.high ?? 0];
  const isMixed = chart.data.some(({ estimate }) => !estimate);
  const series = [...group(drawable(chart), (one) => one.series)].map(([name, own]) => {
    const first = own[0] as Datum;
    const { shape, isHollow } = markerOf(first);
    const colour = `${colourName(first)}${opacityOf(chart, first) < 1 ? "!35" : ""}`;
    const mark = `${colour}, mark=${MARKS[shape]}, mark size=${shape === "circle" || shape === "square" ? 1.6 : 2.3}pt, mark options={solid, fill opacity=${isHollow ? 0 : 1}}`;
    const [joined, symbols] = [own.filter(isJoined), own.filter(hasSymbol)];
    const edge = (side: 0 | 1) =>
      joined.map((one): Point => [one.x ?? 1, Math.max(bandOf(one)[side], y.domain[0])]);
    const band = joined.some(({ estimate }) => estimate) ? [...edge(0), ...edge(1).reverse()] : [];
    // Neighbouring segments that are alike become one plot.
    const runs: { isDashed: boolean; points: Point[] }[] = [];
    for (const ends of pairs(joined)) {
      const [last, dashes] = [runs.at(-1), ends.some(isDashed)];
      if (last?.isDashed === dashes) last.points.push(pointOf(ends[1]));
      else runs.push({ isDashed: dashes, points: ends.map(pointOf) });
    }
    const line = `${colour}, thick${kind === "share" ? ", const plot" : ""}`;
    return {
      entry: [
        joined.length > 0 && symbols.length === 0
          ? `${line}${joined.every(isDashed) ? ", densely dashed" : ""}`
          : `${mark}${joined.length > 0 ? "" : ", only marks"}`,
        name,
      ] as [string, string],
      commands: [
        ...plot(`draw=none, fill=${colour}, fill opacity=0.14`, band, " --cycle"),
        ...runs.flatMap((run) =>
          plot(`${line}${run.isDashed ? ", densely dashed" : ""}`, run.points),
        ),
        ...symbols.flatMap((one) =>
          one.high && !(one.estimate && isJoined(one))
            ? `\\draw[${colour}] ${at(...low(one))} -- ${at(...high(one))};`
            : [],
        ),
        ...plot(`${mark}, only marks`, symbols.map(pointOf)),
        ...plot(
          `${colour}, only marks, mark=o, mark size=4pt`,
          symbols.filter((one) => isMixed && one.estimate).map(pointOf),
        ),
        ...plot(
          `${colour}, only marks, mark=x, mark size=3pt, thick`,
          own.filter(({ value }) => value === undefined).map(pointOf),
        ),
      ],
    };
  });
  const [options, entries] = legend(
    series.length > 1 || (isMixed && kind !== "share") ? series.map(({ entry }) => entry) : [],
  );
  return [
    [
      "width=0.8\\linewidth, height=0.5\\linewidth",
      ...axisOptions("x", x),
      ...axisOptions("y", y),
      ...options,
    ],
    [
      ...(size === undefined
        ? []
        : [
            `\\draw[gray] ${at(size, y.domain[0])} -- ${at(size, y.domain[1])} node[above=2pt, black] {${latexText(xText(chart, { x: size }) as string)}};`,
          ]),
      ...plot(
        "black, dotted, thick",
        guide.map((one) => [one.x, one.value]),
      ),
      ...series.flatMap(({ commands }) => commands),
      ...entries,
    ],
  ];
}

/** Rows from the top down, each as tall as its name. `y` counts lines of text. */
function stacked() {
  let bottom = 0;
  return {
    /** Adds a row, and gives its centre and the command that writes its name. */
    add(name: string, isHeading = false): [y: number, command: string] {
      const tall = (isHeading ? 1 : Math.ceil(name.length / NAME_LENGTH) || 1) + 0.35;
      bottom += tall;
      const style = isHeading
        ? "anchor=west, xshift=-0.36\\linewidth, fill=white, inner ysep=1pt, font=\\scriptsize\\bfseries"
        : "anchor=west, xshift=-0.36\\linewidth, text width=0.34\\linewidth, align=flush left";
      const y = bottom - tall / 2;
      return [
        y,
        `\\node[${style}] at ({rel axis cs:0,0} |- {axis cs:1,${number(y)}}) {${latexText(name)}};`,
      ];
    },
    options: () => [`y=8pt, y dir=reverse, ymin=0, ymax=${number(bottom)}, ytick=\\empty`],
    bottom: () => bottom,
  };
}

function rows(chart: Chart): Picture {
  const { kind, data, limit } = chart;
  const [x, stack, isBars] = [valueAxis(chart, 4), stacked(), kind === "bars"];
  const commands = [...group(data, (one) => (isBars ? "" : one.series))].flatMap(
    ([series, own]) => [
      ...(isBars ? [] : [stack.add(series, true)[1]]),
      ...own.flatMap((datum) => {
        const { value = 0, low = 0, high, estimate, failure } = datum;
        const [y, name] = stack.add(datum.label ?? datum.series);
        const colour = `${colourName(datum)}${opacityOf(chart, datum) < 1 ? "!35" : ""}`;
        const interval = high ? `${at(Math.max(low, x.domain[0]), y)} -- ${at(high, y)};` : "";
        const marks = isBars
          ? [
              `\\fill[${colour}${estimate ? ", opacity=0.45" : ""}] ${at(0, y - 0.4)} rectangle ${at(value, y + 0.4)};`,
              interval && `\\draw ${interval}`,
            ]
          : [
              interval && `\\draw[${colour}, opacity=0.45, line width=3pt] ${interval}`,
              ...plot(`${colour}, only marks, ${failure ? "mark=x, thick" : "mark size=1.8pt"}`, [
                [value, y],
              ]),
            ];
        const figure = `\\node[anchor=west] at ${at(x.domain[1], y)} {${latexText(rowFigure(chart, datum))}};`;
        return [name, figure, ...(value > 0 ? marks.filter(Boolean) : [])];
      }),
    ],
  );
  const colours = [...group(isBars ? data.filter(({ label }) => label) : [], (one) => one.series)];
  const [options, entries] = legend(
    colours.length > 1
      ? colours.map(([name, [first]]) => [
          `area legend, draw=none, fill=${colourName(first as Datum)}`,
          name,
        ])
      : [],
  );
  const rule =
    limit &&
    `\\draw[densely dashed] ${at(limit.value, stack.bottom())} -- ${at(limit.value, 0)} node[above] {${latexText(limit.label)}};`;
  return [
    [
      "width=0.47\\linewidth, axis x line*=bottom, axis y line=none",
      ...axisOptions("x", x),
      ...stack.options(),
      ...options,
    ],
    [...(rule ? [rule] : []), ...commands, ...entries],
  ];
}

function heat(chart: Chart): Picture {
  const [blocks, stack, ratioOf] = [sizeBlocks(chart, 6), stacked(), ratiosIn(chart)];
  const cell = (column: number, y: number, text: string, ratio?: number, isBoxed = false) =>
    `\\path[${ratio ? `fill=${rgb(shadeOfRatio(ratio))}, fill opacity=${SHADE_OPACITY}, ` : ""}${isBoxed ? "draw, " : ""}text opacity=1, font=\\tiny] ${at(column + 0.02, y - 0.6)} rectangle node {${latexText(text)}} ${at(column + 0.98, y + 0.6)};`;
  const commands = blocks.flatMap((sizes) => {
    const [top] = stack.add("");
    const inBlock = chart.data.filter(({ x = 1 }) => sizes.includes(x));
    return [
      ...sizes.map((size, i) => cell(i, top, sizeWithUnit(size), undefined, size === chart.at)),
      ...[...group(inBlock, (one) => one.series)].flatMap(([series, own]) => {
        const [y, name] = stack.add(series);
        return [
          name,
          ...own.map((one) =>
            cell(sizes.indexOf(one.x ?? 1), y, figureText(one, chart.unit), ratioOf(one)),
          ),
        ];
      }),
    ];
  });
  stack.add("");
  const [y, name] = stack.add("Ratio to the lowest");
  const key = RATIO_STEPS.map(({ ratio }, i) =>
    cell(i, y, `${i === RATIO_STEPS.length - 1 ? "≥" : ""}${ratio}×`, ratio),
  );
  const columns = Math.max(blocks[0]?.length ?? 0, key.length);
  return [
    [`width=0.64\\linewidth, hide axis, xmin=0, xmax=${columns}`, ...stack.options()],
    [...commands, name, ...key],
  ];
}

export function toPgfplots(chart: Chart, { headline, url }: Context = {}): string {
  const { kind, data, title } = chart;
  const [options, commands] = (
    kind === "heat" ? heat : kind === "bars" || kind === "ranges" ? rows : plane
  )(chart);
  const common =
    "scale only axis, clip=false, scaled ticks=false, font=\\scriptsize, tick style={draw=none}, grid style={black!10}";
  const colours = new Map(
    data.map((one) => [colourName(one), printColour(one.colour).slice(1).toUpperCase()]),
  );
  const picture = [
    ...[...colours].map(([name, hex]) => `\\definecolor{${name}}{HTML}{${hex}}%`),
    "\\pgfplotsset{compat=1.16}%",
    // A figure that is too wide or too tall for the page shrinks to fit it.
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    "\\resizebox*{!}{\\ifdim\\totalheight>0.75\\textheight0.75\\textheight\\else\\totalheight\\fi}{%",
    "\\begin{tikzpicture}",
    "\\begin{axis}[",
    ...[common, ...options].map((option) => `  ${option},`),
    "]",
    ...commands.map((command) => `  ${command}`),
    "\\end{axis}",
    "\\end{tikzpicture}}}",
  ];
  const key =
    kind === "heat" ? [heatTitle(chart).replace(/:$/, "."), keyOf(chart)] : [keyOf(chart)];
  const notes = [...key, ...notesOf(chart), credit(data.map(({ source }) => source))];
  return floatOf("figure", "pgfplots", [{ caption: [title, headline], body: picture }], notes, url);
}
