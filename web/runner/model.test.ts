import { expect, test, vi } from "vitest";
import { deviceClass, likelyModels } from "./model.ts";

const hinting = (model) => ({ getHighEntropyValues: async () => ({ model }) });

test.each([
  [{ userAgent: "Android 10; K", userAgentData: hinting("Pixel 8") }, "", "phone", ["Pixel 8"]],
  [
    { userAgent: "Android 10; K", userAgentData: hinting("SM-S918B") },
    "",
    "phone",
    ["Galaxy S23 Ultra"],
  ],
  [{ userAgent: "iPhone OS 18_1" }, "", "phone", ["iPhone 17", "iPhone 17 Pro", "iPhone 16 Pro"]],
  [
    { userAgent: "Macintosh", userAgentData: hinting("") },
    "ANGLE (Apple, Apple M2 Pro, 4.1)",
    "laptop",
    ["Apple M2 Pro"],
  ],
  [{ userAgent: "Macintosh" }, "Apple M1, or similar", "laptop", []],
  [{ userAgent: "Macintosh", maxTouchPoints: 5 }, "Apple GPU", "phone", []],
  [{ userAgent: "Windows NT 10.0" }, "", "laptop", []],
])("%j with the graphics %j is a %s, and may be %j", async (browser, renderer, kind, models) => {
  const graphics = { getExtension: () => ({}), getParameter: () => renderer };
  vi.stubGlobal("navigator", browser);
  vi.stubGlobal("screen", { width: 402, height: 874 });
  vi.stubGlobal("document", { createElement: () => ({ getContext: () => graphics }) });
  expect([deviceClass(), await likelyModels()]).toEqual([kind, models]);
});
