// Runs the drawing cases of tests/bench on the visitor's device, each contender in a frame of its own.
import { copyText } from './clipboard';
import { byId, element } from './dom';

interface Frame {
  scriptMs: number;
  workerMs: number;
}

type Contender = (file: string, name: string) => Promise<{ run(count: number): Promise<Frame[]> }>;

const CASES = [
  {
    name: 'horde',
    work: '20,000 enemies and 2,000 bullets, in a whole game',
    file: 'horde.js',
    size: [720, 720],
    contenders: ['stoa', 'stoa_ts', 'phaser'],
  },
  {
    name: 'draw_100k',
    work: '100,000 moving sprites',
    file: 'dots.js',
    size: [256, 256],
    contenders: ['stoa', 'pixi_particles', 'pixi_sprites'],
  },
  {
    name: 'instances_100k',
    work: '100,000 lit boxes that spin',
    file: 'dice.js',
    size: [256, 256],
    contenders: ['stoa', 'three'],
  },
  {
    name: 'still_1m',
    work: 'a million sprites, of which few are in view',
    file: 'scenery.js',
    size: [1280, 720],
    contenders: ['stoa', 'few'],
  },
  {
    name: 'tiles_4k',
    work: 'three layers of 4,096 by 4,096 tiles',
    file: 'quilt.js',
    size: [1280, 720],
    contenders: ['stoa', 'phaser'],
  },
] as const;
const [WARM_MS, SAMPLE_MS] = [1000, 3000];
const HEADINGS = ['Case', 'Contender', 'Frames a second', 'Page, ms', 'Worker, ms', 'p99 of both, ms'];

let running: AbortController | undefined;

function describeDevice(): string {
  const gl = element('canvas').getContext('webgl2');
  const named = gl?.getExtension('WEBGL_debug_renderer_info');
  const gpu = gl ? String(gl.getParameter(named?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)) : 'no WebGL2';
  const mode = crossOriginIsolated ? 'worker' : 'inline';
  return `${navigator.userAgent}\n${gpu}, ${navigator.hardwareConcurrency} threads, ${mode} mode`;
}

const percentile = (times: number[], share: number) =>
  (times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? 0).toFixed(2);

async function measure({ file, size: [width, height] }: (typeof CASES)[number], name: string): Promise<string[]> {
  const [holder, frame] = [byId('benchmark-stage'), element('iframe', { title: name, src: 'benchmark/frame.html' })];
  holder.replaceChildren(frame);
  const scale = Math.min(holder.clientWidth / width, holder.clientHeight / height);
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px`, scale: String(scale) });
  await new Promise((resolve) => {
    frame.addEventListener('load', resolve);
  });
  const contender = await (frame.contentWindow as Window & { contender: Contender }).contender(file, name);
  async function runFor(ms: number) {
    const [frames, began] = [[] as Frame[], performance.now()];
    // Stoa pauses after each run, so a quick device takes long ones.
    for (let count = 2; performance.now() - began < ms;) {
      frames.push(...(await contender.run(count)));
      count = Math.ceil((frames.length * ms) / (performance.now() - began) / 2);
    }
    return { frames, rate: (1000 * frames.length) / (performance.now() - began) };
  }
  await runFor(WARM_MS);
  const { frames, rate } = await runFor(SAMPLE_MS);
  const [page, worker] = [frames.map(({ scriptMs }) => scriptMs), frames.map(({ workerMs }) => workerMs)];
  const both = frames.map(({ scriptMs, workerMs }) => scriptMs + workerMs);
  return [rate.toFixed(1), percentile(page, 0.5), percentile(worker, 0.5), percentile(both, 0.99)];
}

async function runAll(signal: AbortSignal): Promise<void> {
  const rows = [HEADINGS, HEADINGS.map(() => '---')];
  const show = (status: string) => {
    const widths = HEADINGS.map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
    const lines = rows.map((row) => `| ${widths.map((width, at) => (row[at] ?? '').padEnd(width)).join(' | ')} |`);
    byId('benchmark-figures').textContent = `${device}\n\n${lines.join('\n')}`;
    byId('benchmark-status').textContent = status;
  };
  const device = describeDevice();
  const only = new URLSearchParams(location.search).get('benchmark');
  for (const each of CASES.filter(({ name }) => !only || name === only)) {
    for (const name of each.contenders) {
      show(`Running ${name}: ${each.work}. Keep this tab in view.`);
      const figures = await measure(each, name).catch((thrown: unknown) => [String(thrown).slice(0, 60)]);
      if (signal.aborted) return;
      rows.push([each.name, name, ...figures]);
    }
  }
  show('Done.');
  closeBenchmark(false);
}

export function setUpBenchmark(): void {
  byId('benchmark-run').addEventListener('click', () => {
    running?.abort();
    void runAll((running = new AbortController()).signal);
  });
  byId('benchmark-copy').addEventListener('click', () => {
    void copyText(byId('benchmark-figures'), byId('benchmark-status'));
  });
}

export function closeBenchmark(hide = true): void {
  running?.abort();
  byId('benchmark-stage').replaceChildren();
  byId('benchmark').hidden = hide;
}

export function showBenchmark(): void {
  document.title = 'Benchmark · Stoa';
  byId('benchmark').hidden = false;
  byId('benchmark-title').focus();
}
