// Scrolling a table whose first column stays in place, and whose other columns are all of one width.
import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** The most columns that fit beside the names. The style sheet has fewer on narrow screens. */
export const MOST_IN_VIEW = 10;

interface Sideways {
  frame: RefObject<HTMLElement | null>;
  /** How many columns are scrolled out of view on the left, and how many are in view. */
  before: number;
  inView: number;
  onScroll(): void;
}

/** It brings the column at `place`, counted after the names, into view whenever that or its `id` changes. */
export function useSideways(id: string, place: number): Sideways {
  const frame = useRef<HTMLElement>(null);
  const [before, setBefore] = useState(0);
  const [{ inView, width }, setColumns] = useState({ inView: MOST_IN_VIEW, width: 0 });
  useLayoutEffect(() => {
    const box = frame.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      const [name = 0, column = 0] = [...box.querySelectorAll("thead th")]
        .slice(0, 2)
        .map((one) => one.getBoundingClientRect().width);
      const fitting = Math.round((box.clientWidth - name) / column);
      if (column)
        setColumns((old) => (old.width === column ? old : { inView: fitting, width: column }));
    });
    observer.observe(box);
    observer.observe(box.querySelector("table") as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    // Left alone, the browser would follow the column that it had snapped to, past a new one before it.
    const isInView = before <= place && place < before + inView;
    frame.current?.scrollTo({ left: (isInView ? before : place < inView ? 0 : place) * width });
  }, [id, place, width]);
  const onScroll = () =>
    setBefore(Math.round((frame.current?.scrollLeft ?? 0) / (width || Infinity)));
  return { frame, before, inView, onScroll };
}
