import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { program } from '../app/programs.ts';

/** The path of Chromium. Installing it can take minutes, so call this in `beforeAll`. */
export function findChromium(): Promise<string> {
  return program({ names: ['chromium', 'chromium-browser', 'google-chrome'], debian: 'chromium' });
}

/** A browser that closes when the test ends. */
export async function launchBrowser() {
  const browser = await chromium.launch({ executablePath: await findChromium(), args: ['--disable-gpu'] });
  onTestFinished(() => browser.close());
  return browser;
}
