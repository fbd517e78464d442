import { chromium } from 'playwright-core';
import { thisMachine } from '../../../web/toolchain/machine.js';
import { provideBrowser } from '../../../web/toolchain/test-tools.js';

const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const NO_BACKGROUND_NETWORK = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

/** Starts headless Chromium, with WebGL2 drawn in software so that every machine gives the same pixels. */
export async function launchChromium(args = []) {
  const executablePath = await provideBrowser(thisMachine());
  return chromium.launch({ executablePath, args: [...SOFTWARE_WEBGL, ...NO_BACKGROUND_NETWORK, ...args] });
}
