import { chromium } from 'playwright-core';
import { thisMachine } from '../../../web/tools/toolchain/machine.js';
import { provideBrowser } from '../../../web/tools/toolchain/test-tools.js';

const SOFTWARE_WEBGL = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // These hide a real GPU's compiler, and here only have each shader compiled more than once.
  '--disable-angle-features=supportsGraphicsPipelineLibrary,warmUpPipelineCacheAtLink',
];
/** Mesa's llvmpipe draws with less CPU, and keeps compiled shaders. Without it, Chromium takes SwiftShader. */
export const MESA = process.platform === 'linux' ? ['--use-angle=gl-egl', '--ignore-gpu-blocklist'] : [];
// Only WebGL needs the emulated GPU. The rest of a page costs far less without it.
const SOFTWARE_PAGES = ['--disable-gpu-compositing', '--disable-gpu-rasterization', '--disable-accelerated-2d-canvas'];
const UNWANTED_FEATURES = [
  // Each context would start processes for an address bar and a next page that no test uses.
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
  // This list replaces Playwright's. These of its entries keep pages predictable and the browser off the network.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
];
const NO_BACKGROUND_NETWORK = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

/** Starts headless Chromium, with WebGL2 drawn in software so that no GPU or driver decides a test. */
export async function launchChromium(args = [], { softwarePages = true } = {}) {
  const executablePath = await provideBrowser(thisMachine());
  const lean = [...(softwarePages ? SOFTWARE_PAGES : []), `--disable-features=${UNWANTED_FEATURES.join(',')}`];
  return chromium.launch({
    executablePath,
    args: [...SOFTWARE_WEBGL, ...NO_BACKGROUND_NETWORK, ...lean, ...args],
    env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1' },
  });
}
