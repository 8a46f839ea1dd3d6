// Each gives `open(url, { size, touch, script })`, where `script` runs before the page's own.

import { type Browser, type BrowserContext, launch } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { findProgram, useBrowser } from "../browser.ts";

const DESKTOP = [800, 760];

export function useChromium() {
  const openPage = useBrowser();
  return (url, { size: [width, height] = DESKTOP, touch = false, script = "", ...options } = {}) =>
    openPage(url, { viewport: { width, height }, hasTouch: touch, isMobile: touch, ...options }, (page) =>
      page.addInitScript(script),
    );
}

/** Playwright needs a Firefox of its own making, and Puppeteer drives the stock one. */
export function useFirefox() {
  let browser: Browser;
  let context: BrowserContext | undefined;
  const errors = [];
  beforeAll(async () => {
    browser = await launch({ browser: "firefox", executablePath: findProgram("firefox-esr", "firefox") });
  });
  afterEach(async () => {
    await context?.close();
    context = undefined;
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url, { size: [width, height] = DESKTOP, script = "" } = {}) => {
    context ??= await browser.createBrowserContext();
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    await page.setViewport({ width, height });
    if (script) await page.evaluateOnNewDocument(new Function(script));
    await page.goto(url);
    return page;
  };
}
