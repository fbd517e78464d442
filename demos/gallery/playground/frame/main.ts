// The entry of the sandboxed frame's script. index.html calls it with what the page sent.
import type { Manifest } from '../../../../web/protocol/manifest';
import type { Kit, Order, Report } from '../messages';
import { Runner } from './runner';

/** The engine would look for an unlisted file beside the wasm, and nothing is beside a blob. The runner refuses such code. */
function withAnyName(assets: NonNullable<Manifest['assets']>): Manifest['assets'] {
  const get = (_: unknown, name: string) => assets[name] ?? { url: 'data:,', size: 0 };
  return new Proxy<typeof assets>(assets, {
    get,
    getOwnPropertyDescriptor: () => ({ configurable: true, enumerable: true }),
  });
}

function manifestOf({ facts, files, assets, deferred }: Kit): Manifest {
  const urlOf = (blob: Blob) => new URL(URL.createObjectURL(blob));
  const [sim, display, render] = [urlOf(files.sim), urlOf(files.display), urlOf(files.render)];
  const [space, spaceControls, three] = [urlOf(files.space), urlOf(files.spaceControls), urlOf(files.three)];
  const listed = Object.entries(assets).map(([name, blob]) => [name, { url: urlOf(blob), size: blob.size }] as const);
  const later = deferred && { ...deferred, url: urlOf(deferred.blob) };
  return {
    ...facts,
    files: { worker: sim, simWorker: sim, simInline: sim, displayWasm: urlOf(files.displayWasm) },
    deferred: later && { worker: later, inline: later },
    script: urlOf(files.script),
    assets: withAnyName(Object.fromEntries(listed)),
    loadRender: () => import(/* @vite-ignore */ render.href) as Promise<{ default: unknown }>,
    async load3d(controls) {
      const urls = [controls ? spaceControls : space, three];
      const [part, module] = await Promise.all(
        urls.map((url): Promise<unknown> => import(/* @vite-ignore */ url.href)),
      );
      return (part as { default: (three: unknown) => unknown }).default(module);
    },
    loadDisplay: () => import(/* @vite-ignore */ display.href) as ReturnType<Manifest['loadDisplay']>,
  };
}

/** The sandbox lets no form be submitted, and the panel's forms only want the event. Enter also clicks the button. */
function submitByScript(event: Event): void {
  const submitter = event.composedPath().find((node) => node instanceof HTMLButtonElement);
  if (submitter?.type !== 'submit' || !submitter.form) return;
  event.preventDefault();
  if (submitter.form.reportValidity()) submitter.form.dispatchEvent(new SubmitEvent('submit', { submitter }));
}

export function serve(kit: Kit, port: MessagePort): void {
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  const report = (message: Report) => port.postMessage(message);
  const runner = new Runner(manifestOf(kit), canvas, report);
  addEventListener('click', submitByScript);
  report({ type: 'pong' });
  port.onmessage = ({ data: order }: MessageEvent<Order>) => {
    if (order.type === 'run') runner.run(order);
    else if (order.type === 'inspect') runner.inspect(order.open);
    else if (order.type === 'focus') canvas.focus();
    else report({ type: 'pong' });
  };
}
