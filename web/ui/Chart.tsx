import { least } from "d3-array";
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { details, headline } from "../core/chart/text.ts";
import type { Chart as ChartData, Mark } from "../core/chart/types.ts";
import { Problem } from "./Notice.tsx";
import { screenColour } from "./palette.ts";
import { loaded } from "./site.ts";
import { useAsync } from "./useAsync.ts";
import "./chart.css";

const COLOURS = {
  text: "var(--ink)",
  grid: "var(--rule)",
  failure: "var(--bad)",
  colourOf: screenColour,
};
/** In pixels: how near a pointer must be to a point, and how far a tooltip keeps from it and from the screen's edge. */
const [REACH, OFFSET, EDGE] = [40, 14, 4];

/** Observable Plot loads with the first chart. Later charts draw at once. */
let drawing: typeof import("../core/chart/draw.ts") | undefined;

/** Left and right follow a series. Up and down go to the nearest point of the next one. */
function stepped(marks: Mark[], from: Mark | undefined, key: string): Mark | undefined {
  if (!from || key === "Home") return marks[0];
  if (key === "End") return marks.at(-1);
  const direction = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  if (from.width || key === "ArrowLeft" || key === "ArrowRight")
    return marks[marks.indexOf(from) + direction] ?? from;
  const names = [...new Set(marks.map(({ datum }) => datum.series))];
  const next = names[names.indexOf(from.datum.series) + direction];
  return (
    least(
      marks.filter(({ datum }) => datum.series === next),
      ({ x }) => Math.abs(x - from.x),
    ) ?? from
  );
}

function Tooltip({ chart, mark }: { chart: ChartData; mark: Mark }): ReactNode {
  const [anchor, box] = [useRef<HTMLSpanElement>(null), useRef<HTMLDivElement>(null)];
  const [x, y] = [mark.x + (mark.width ?? 0) / 2, mark.y];
  useLayoutEffect(() => {
    if (!anchor.current || !box.current) return;
    // The arrow keys can reach a point that is off the screen.
    anchor.current.scrollIntoView({ block: "nearest" });
    const point = anchor.current.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    const { clientWidth, clientHeight } = document.documentElement;
    const left = Math.max(Math.min(point.left - width / 2, clientWidth - width - EDGE), EDGE);
    const fitsBelow = point.top + OFFSET + height + EDGE <= clientHeight;
    const top = Math.max(fitsBelow ? point.top + OFFSET : point.top - OFFSET - height, EDGE);
    style.translate = `${x + left - point.left}px ${y + top - point.top}px`;
  });
  return (
    <>
      <span
        ref={anchor}
        className={mark.width ? "anchor" : "anchor ring"}
        style={{ left: x, top: y }}
      />
      <div role="tooltip" ref={box}>
        <b>{headline(chart, mark.datum)}</b>
        <dl>
          {Object.entries(details(chart, mark.datum)).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {mark.datum.note}
      </div>
    </>
  );
}

interface Props {
  chart: ChartData;
  /** Called with the series whose name was clicked, or at whose point Enter was pressed. */
  onPick?(series: string): void;
}

/** Drawn at its real width, so that its text is the same size on any screen. */
export function Chart({ chart, onPick }: Props): ReactNode {
  const { error } = useAsync(async () => {
    drawing ??= await loaded(import("../core/chart/draw.ts"), "The chart");
  }, []);
  const holder = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [chosen, choose] = useState<Mark>();
  useLayoutEffect(() => {
    // A hidden chart has no width, and keeps its picture.
    const measure = () => setWidth((before) => frame.current?.clientWidth || before);
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const draw = drawing?.draw;
  const { svg, marks = [] } =
    useMemo(
      () => (width ? draw?.(chart, { ...COLOURS, document, width }) : undefined),
      [draw, chart, width],
    ) ?? {};
  useLayoutEffect(() => svg && holder.current?.replaceChildren(svg), [svg]);
  const mark = marks.find(({ datum }) => datum === chosen?.datum);

  const point = ({ clientX, clientY, currentTarget }: PointerEvent) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const distance = ({ x, y, width }: Mark) =>
      Math.hypot(width ? 0 : clientX - left - x, clientY - top - y);
    const nearest = least(marks, distance);
    choose(nearest && distance(nearest) < REACH ? nearest : undefined);
  };
  const click = ({ target }: MouseEvent) => {
    const name = (target as Element).closest("[data-name]")?.getAttribute("data-name");
    if (name) onPick?.(name);
  };
  const press = (event: KeyboardEvent) => {
    if (event.key === "Enter" && mark) onPick?.(mark.datum.series);
    if (event.key === "Escape") choose(undefined);
    if (event.altKey || !/^(?:Arrow|Home$|End$)/.test(event.key)) return;
    event.preventDefault();
    choose(stepped(marks, mark, event.key));
  };
  if (error) return <Problem>{error}</Problem>;
  return (
    <div
      className="chart"
      ref={frame}
      role="application"
      aria-label={`${chart.title}. Arrow keys read its points, and Enter picks out a series.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move its tooltip
      tabIndex={0}
      onPointerMove={point}
      onPointerDown={point}
      // A finger leaves as soon as it lifts, which is when its tooltip is to be read.
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && choose(undefined)}
      onBlur={() => choose(undefined)}
      onKeyDown={press}
      onClick={click}
    >
      <div ref={holder} />
      <div aria-live="polite">{mark && <Tooltip chart={chart} mark={mark} />}</div>
    </div>
  );
}
