// A view can ask for thousands of estimates, on the thread that also answers the keyboard.
import type { Estimator } from "../../core/formula/estimator.ts";

/** In ms: how long a view may work before the browser gets a turn. */
const SLICE = 8;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/**
 * The same estimator, but it lets the browser handle a key between two estimates. Once `isWanted` is false it gives
 * no more answers, so the work on a formula that has since been edited is dropped.
 */
export function paced(estimator: Estimator, isWanted: () => boolean): Estimator {
  let [queue, deadline]: [Promise<unknown>, number] = [Promise.resolve(), 0];
  const inTurn = (ask: () => Promise<unknown>) =>
    new Promise((resolve, reject) => {
      queue = queue.then(async () => {
        if (performance.now() > deadline) {
          await nextTask();
          deadline = performance.now() + SLICE;
        }
        // An estimate that waits for a download does not hold up the next.
        if (isWanted()) await Promise.race([ask().then(resolve, reject), nextTask()]);
      });
    });
  return new Proxy(estimator, {
    get(target, key) {
      const member = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      if (key !== "estimate" && key !== "sweep") return member.bind(target);
      return (...question: unknown[]) => inTurn(() => member.apply(target, question));
    },
  });
}
