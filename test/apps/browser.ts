import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Only a failing test waits this long. */
export const PATIENCE = { timeout: 20_000 };

/** The first of these programs that is on the PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const file = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!file) throw new Error(`these tests need ${names[0]} on the PATH: apt-get install ${names[0]}`);
  return file;
}

/**
 * One Chromium for a file of tests. Returns the function that opens a page, with storage of its own; `prepare` runs
 * before it loads. An error that a page does not catch fails the test.
 */
export function useBrowser() {
  let browser: Browser;
  const errors: string[] = [];
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
      // An emulated graphics card would take most of the time.
      args: ["--disable-gpu"],
    });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url: string, options: BrowserContextOptions = {}, prepare?: (page: Page) => Promise<unknown>) => {
    // A click waits for a dialog to stop moving.
    const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}
