import { useRef, useState } from "react";

/** In ms. It is longer than the gap between two keys of a word. */
const PAUSE = 300;

/** Whether the visitor is in the middle of typing, and the function to call at each key. */
export function useTyping(): [isTyping: boolean, onKey: () => void] {
  const [isTyping, setTyping] = useState(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const onKey = () => {
    setTyping(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setTyping(false), PAUSE);
  };
  return [isTyping, onKey];
}
