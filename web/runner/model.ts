// Which model of device this may be, from what its browser reveals. None of it leaves the page unless the visitor sends it.
import type { MachineClass } from "../core/base/types.ts";
import { marketName } from "../core/submissions/models.ts";

/** An iPhone reveals only its screen, in points, which several models share. */
const IPHONES: Record<string, string[]> = {
  "375x667": ["SE (2nd generation)", "SE (3rd generation)", "8"],
  "375x812": ["13 mini", "12 mini", "11 Pro", "XS", "X"],
  "390x844": ["16e", "14", "13", "13 Pro", "12", "12 Pro"],
  "393x852": ["16", "15", "15 Pro", "14 Pro"],
  "402x874": ["17", "17 Pro", "16 Pro"],
  "414x896": ["11", "11 Pro Max", "XR", "XS Max"],
  "428x926": ["14 Plus", "13 Pro Max", "12 Pro Max"],
  "430x932": ["16 Plus", "15 Plus", "15 Pro Max", "14 Pro Max"],
  "440x956": ["17 Pro Max", "16 Pro Max"],
};

interface ClientHints {
  userAgentData?: { getHighEntropyValues(hints: string[]): Promise<{ model?: string }> };
}

/** A Mac's processor has the name of its graphics. Safari withholds it, and Firefox gives only one that is "similar". */
function appleProcessor(): string | undefined {
  const graphics = document.createElement("canvas").getContext("webgl");
  const extension = graphics?.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(extension && graphics?.getParameter(extension.UNMASKED_RENDERER_WEBGL));
  return /similar/.test(renderer)
    ? undefined
    : /Apple M\d+(?: Pro| Max| Ultra)?/.exec(renderer)?.[0];
}

/** One name if the browser says which model it is, several if it narrows them down, and otherwise none. */
export async function likelyModels(): Promise<string[]> {
  const { userAgent, userAgentData } = navigator as Navigator & ClientHints;
  const { model } = (await userAgentData?.getHighEntropyValues(["model"])) ?? {};
  if (model) return [marketName(model)];
  if (/iPhone/.test(userAgent))
    return (IPHONES[`${screen.width}x${screen.height}`] ?? []).map((name) => `iPhone ${name}`);
  const processor = /Macintosh/.test(userAgent) && appleProcessor();
  return processor ? [processor] : [];
}

/** An iPad calls itself a Macintosh, but no Mac has a touch screen. */
export function deviceClass(): MachineClass {
  const { userAgent, maxTouchPoints } = navigator;
  const isTablet = /Macintosh/.test(userAgent) && maxTouchPoints > 1;
  return isTablet || /Android|iPhone|iPad/.test(userAgent) ? "phone" : "laptop";
}
