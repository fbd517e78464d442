// From a page of the manual to its elements. The Markdown is the project's own, and so is trusted.
import { marked } from 'marked';
import { element } from '../dom';
import { pack } from '../playground/link';
import { highlight } from '../source/highlight';
import { imageAt, names, textOf } from './pages';
import { blocksOf, guideProgram } from './programs';

const GRAMMARS: Record<string, string> = { c: 'c', glsl: 'c', css: 'css', cmake: 'cmake', json: 'json', jsonc: 'json' };
/** A game that names any other file, or has C beside it, can't run in the playground. */
const NEEDS_FILES = /'(?!rocket\.png|chime\.wav)[\w/-]+\.[a-z]{3,5}'\s*[,)]|\bexternal\(/;

/** As GitHub makes a heading's anchor. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d_ -]/gu, '')
    .replaceAll(' ', '-');

function followLinks(page: HTMLElement, name: string): void {
  const resolve = (to: string | null) => new URL(to ?? '', `stoa://manual/docs/${name}.md`);
  for (const image of page.querySelectorAll('img')) {
    image.src = imageAt(resolve(image.getAttribute('src')).pathname.replace('/docs/', '')) ?? '';
  }
  for (const link of page.querySelectorAll('a')) {
    const { protocol, pathname, hash } = resolve(link.getAttribute('href'));
    const [, other] = /^\/docs\/(.+)\.md$/.exec(pathname) ?? [];
    const [, demo] = /^\/demos\/(\w+)/.exec(pathname) ?? [];
    if (other) link.href = `?manual=${other}${hash}`;
    else if (demo) link.href = `?demo=${demo}&source`;
    else if (protocol === 'stoa:') link.replaceWith(...link.childNodes);
  }
}

async function offerPlayground(block: Element, code: string, name: string): Promise<void> {
  if (!/^(guide|recipes)\//.test(name) || !code.includes('export default game(')) return;
  const earlier = names.filter((each) => each.startsWith('guide/') && each <= name).sort();
  const inGuide = name.startsWith('guide/');
  const program = inGuide
    ? guideProgram(await Promise.all(earlier.map(async (each) => (await textOf(each)) ?? '')), 'ts')
    : code;
  if (NEEDS_FILES.test(program) || !program.includes('Sprite')) return;
  const href = `?playground${await pack(program)}`;
  block.after(
    element(
      'p',
      { className: 'try' },
      element('a', { href }, inGuide ? 'Open the game so far in the playground' : 'Open it in the playground'),
    ),
  );
}

export async function render(name: string, text: string): Promise<HTMLElement> {
  // A template fetches no image before its address is mended.
  const { content } = element('template', { innerHTML: `<article>${marked.parse(text, { async: false })}</article>` });
  const page = content.firstElementChild as HTMLElement;
  followLinks(page, name);
  for (const heading of page.querySelectorAll('h1, h2, h3')) heading.id = anchorOf(heading.textContent);
  for (const scroller of page.querySelectorAll<HTMLElement>('pre, table')) scroller.tabIndex = 0;
  for (const code of page.querySelectorAll('pre > code')) {
    const [language, source, block] = [
      code.className.replace('language-', ''),
      code.textContent,
      code.parentElement as HTMLElement,
    ];
    const grammar = /^(ts|m?js|jsx)$/.test(language) ? 'ts' : GRAMMARS[language];
    if (grammar) code.replaceChildren(...highlight(grammar, source));
    block.dataset.language = language;
    if (language === 'ts') await offerPlayground(block, source, name);
  }
  page.dataset.paired = String(name.startsWith('guide/') && blocksOf(text, 'c').length > 0);
  return page;
}
