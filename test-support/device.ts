// A made-up device for the runner. Its workers answer at once, with times that follow `device`.
// A test puts `wrap` in place of comlink's.
import { vi } from "vitest";

export const device = {};

export class FakeWorker extends EventTarget {
  terminate() {}
}

export function resetDevice() {
  const stored = new Map();
  Object.assign(device, {
    slowdown: 1,
    interrupted: 0,
    /** Every call that a worker has had. */
    calls: [],
    /** It is given each call before it is answered, and may throw or wait. */
    before() {},
    hideBriefly() {
      for (const hidden of [true, false])
        Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
    },
  });
  vi.stubGlobal("Worker", FakeWorker);
  vi.stubGlobal("document", Object.assign(new EventTarget(), { hidden: false }));
  vi.stubGlobal("navigator", { userAgent: "Chrome/1", hardwareConcurrency: 2 });
  vi.stubGlobal("requestAnimationFrame", (draw) => draw());
  vi.stubGlobal("LIBRARY_VERSIONS", {});
  vi.stubGlobal("localStorage", {
    getItem: (key) => stored.get(key),
    setItem: stored.set.bind(stored),
  });
}

export function wrap(worker) {
  const cases = new Map();
  const time = () => 1e8 * device.slowdown;
  const answers = {
    start: (_, { pool = 1 }) => pool,
    prepare(one) {
      cases.set(one.workload.id, one);
      return { ready: 2 * time() };
    },
    warmUp: (id) => (cases.get(id).run ? { first: time() } : {}),
    sample: (id) => (cases.get(id).run ? { prove: time(), verify: 1e6 } : { run: time() }),
    finish: () => ({}),
    lap: () => ({ stepsPerMs: 100 / device.slowdown, interrupted: device.interrupted }),
  };
  const answering = ([method, answer]) => [
    method,
    async (id, ...rest) => {
      device.calls.push({ method, id, worker, case: cases.get(id) });
      await device.before(device.calls.at(-1));
      return answer(id, ...rest);
    },
  ];
  return Object.fromEntries(Object.entries(answers).map(answering));
}
