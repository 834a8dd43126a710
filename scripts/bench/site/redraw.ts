// How long a page takes from a change of a control until the frame that shows it is drawn.
import type { Locator, Page } from "@playwright/test";

const MOST_OPTIONS = 6;
const PAUSE = 250;

/** In ms, until the answer is drawn, and until the charts below it are too. */
export type Redraw = [answer: number, all: number];

/** With a `value` the control is a list, which is set to that. Otherwise it is clicked. */
export async function redrawTime(control: Locator, value?: string): Promise<Redraw> {
  await control.page().waitForTimeout(PAUSE);
  return control.evaluate(async (element: HTMLSelectElement, chosen) => {
    const start = performance.now();
    if (chosen === undefined) element.click();
    else {
      element.value = chosen;
      element.dispatchEvent(new Event("change", { bubbles: true }));
    }
    let answer: number | undefined;
    do {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (!document.querySelector('.compare[aria-busy="true"]'))
        answer ??= performance.now() - start;
    } while (document.querySelector('[aria-busy="true"]'));
    return [answer, performance.now() - start] as Redraw;
  }, value);
}

/** It goes through options from all over the list, and ends on the one that it found chosen. */
export async function selectTimes(page: Page, label: string): Promise<Redraw[]> {
  // `getByLabel` reads the labels of every button. The browser then keeps those lists up to date, which slows each redraw.
  const control = page.locator(`xpath=//label[.="${label}"]/following-sibling::select`);
  const [first, all] = await control.evaluate(
    (select: HTMLSelectElement) =>
      [select.value, [...select.options].map(({ value }) => value)] as const,
  );
  const stride = Math.ceil(all.length / MOST_OPTIONS);
  const others = all.filter((value) => value !== first).filter((_, i) => i % stride === 0);
  const times: Redraw[] = [];
  for (const value of [...others, first]) times.push(await redrawTime(control, value));
  return times;
}
