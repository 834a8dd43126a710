// `npm run test:browsers`: the calculator, the circuit page and the default run in Firefox and in WebKit.
// Playwright drives only its own builds of those, so this speaks WebDriver to the system's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";
import { toText } from "../../web/core/export/table.ts";
import { serve } from "../../web/node/server.ts";
import { inRoot } from "../tools/paths.ts";
import { announce, findOnPath, SetupError } from "../tools/process.ts";

interface Engine {
  /** What must be on the path, and where to get it. */
  needs: Record<string, string>;
  command(port: number): string[];
  capabilities: object;
}

const hasScreen = Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);

const ENGINES: Record<string, Engine> = {
  firefox: {
    needs: { geckodriver: "conda-forge's geckodriver, with Firefox" },
    command: (port) => ["geckodriver", "--port", String(port)],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: findOnPath(["firefox", "firefox-esr"], process.env),
        args: ["-headless"],
      },
    },
  },
  webkit: {
    needs: {
      WebKitWebDriver: "Debian's webkit2gtk-driver",
      ...(!hasScreen && { "xvfb-run": "Debian's xvfb and xauth" }),
    },
    command: (port) => [
      ...(hasScreen ? [] : ["xvfb-run", "-a"]),
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: { browserName: "MiniBrowser" },
  },
};

const [SHORT_MS, RUN_MS] = [60_000, 600_000];
/** Each look takes time from the cores that are being measured. */
const POLL_MS = 2000;

/** The first match in the page's text. An alert that comes before it is an error. */
async function seen(browser: WebDriver, pattern: RegExp, limitMs = SHORT_MS): Promise<string> {
  const look = async () => {
    const [text, alert] = await browser.executeScript<[string, string | null]>(
      "return [document.body.innerText, document.querySelector('[role=alert]')?.innerText]",
    );
    if (alert) throw new Error(alert);
    return pattern.exec(text.replace(/\s+/g, " "))?.[0];
  };
  return (await browser.wait(look, limitMs, `the page never showed ${pattern}`, POLL_MS)) as string;
}

const CHECKS: Record<string, (browser: WebDriver, site: string) => Promise<string>> = {
  async Calculator(browser, site) {
    await browser.get(`${site}?f=3*fft(2^10)&view=terms`);
    const editor = await browser.wait(until.elementLocated(By.css("div.editor")), SHORT_MS);
    await seen(browser, /3 × fft/);
    const box = await (await editor.getShadowRoot()).findElement(By.css("[role=textbox]"));
    await box.sendKeys(Key.END, "+7*mul_ff");
    await seen(browser, /7 × mul_ff/);
    return seen(browser, /[\d.]+ [µm]s an estimate/);
  },
  async Circuit(browser, site) {
    await browser.get(`${site}circuit/`);
    const input = await browser.wait(until.elementLocated(By.css("input[type=file]")), SHORT_MS);
    await input.sendKeys(inRoot("generated/circom/merkle.zkey"));
    return seen(browser, /8,712 constraints/);
  },
  async "Default run"(browser, site) {
    await browser.get(`${site}run/`);
    const run = await browser.wait(until.elementLocated(By.xpath("//button[.='Run']")), SHORT_MS);
    const start = Date.now();
    await run.click();
    await seen(browser, /Finished\. Every answer was checked/, RUN_MS);
    const seconds = Math.round((Date.now() - start) / 1000);
    return `After ${seconds} s: ${await seen(browser, /Proved and verified .*? See the ranking|Proved and verified .*? The rest of/)}`;
  },
};

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function connect(port: number, { capabilities }: Engine): Promise<WebDriver> {
  const address = `http://127.0.0.1:${port}`;
  for (
    const start = Date.now();
    !(await fetch(`${address}/status`).catch(() => false));
    await pause(200)
  )
    if (Date.now() - start > SHORT_MS) throw new SetupError("the browser's driver did not start.");
  return new Builder().usingServer(address).withCapabilities(capabilities).build();
}

async function rowsOf(name: string, engine: Engine, site: string): Promise<string[][]> {
  const port = await freePort();
  const [program = "", ...args] = engine.command(port);
  // WebKitGTK keeps shared memory off, where Safari gives it to an isolated page.
  const env = { ...process.env, JSC_useSharedArrayBuffer: "1" };
  // Its own process group, so that the browser and the virtual screen end with it.
  const driver = spawn(program, args, { stdio: "ignore", detached: true, env });
  try {
    const browser = await connect(port, engine);
    const version = (await browser.getCapabilities()).getBrowserVersion();
    const rows: string[][] = [];
    for (const [check, perform] of Object.entries(CHECKS)) {
      announce(`${name}: ${check}`);
      const outcome = await perform(browser, site).catch((error) => {
        process.exitCode = 1;
        return `FAILED: ${error.message}`;
      });
      rows.push([`${name} ${version}`, check, outcome]);
    }
    await browser.quit();
    return rows;
  } finally {
    if (driver.pid) process.kill(-driver.pid);
  }
}

export async function checkEngines(names: string[]): Promise<void> {
  const chosen = (names.length > 0 ? names : Object.keys(ENGINES)).map((name) => {
    const engine = ENGINES[name];
    if (!engine)
      throw new SetupError(`there is no browser "${name}". There are firefox and webkit.`);
    for (const [program, source] of Object.entries(engine.needs))
      if (!findOnPath([program], process.env))
        throw new SetupError(`${name} needs ${program}: install ${source}.`);
    return { name, engine };
  });
  const { server, url } = await serve(inRoot("dist/site"), 0);
  const rows: string[][] = [];
  try {
    for (const { name, engine } of chosen) rows.push(...(await rowsOf(name, engine, url)));
  } finally {
    server.close().closeAllConnections();
  }
  console.log(
    toText({ columns: ["Browser", "Check", "Shows"].map((heading) => ({ heading })), rows }),
  );
}
