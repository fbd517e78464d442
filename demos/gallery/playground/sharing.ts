// The two ways in which work leaves the playground: as a link, and as a project.
import { download } from '../../../web/devtools/ui/download';
import { byId } from '../dom';
import type { Work } from './drafts';
import { pack } from './link';

export async function shareLink({ code }: Work, notify: (text: string) => void): Promise<void> {
  const { href } = new URL(`?playground${await pack(code)}`, location.href);
  const field = byId('play-link') as HTMLInputElement;
  // Plain HTTP has no clipboard, and a browser may refuse it.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(href))
    .then(
      () => true,
      () => false,
    );
  notify(copied ? 'Copied a link that carries this code.' : 'This link carries the code. Copy it:');
  Object.assign(field, { value: href, hidden: false }).select();
}

export async function downloadProject({ name, code }: Work, notify: (text: string) => void): Promise<void> {
  notify('Packing the project…');
  try {
    const { zipProject } = await import('./project');
    download(`${name}.zip`, await zipProject(name, code), 'application/zip');
    notify(`Unzip ${name}.zip. In its folder, run “npm install” and then “npm start”.`);
  } catch {
    notify('The project did not download. Check the connection, and try again.');
  }
}
