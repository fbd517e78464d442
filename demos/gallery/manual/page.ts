// The manual's page: its contents, its search, and the page that is being read.
import { byId, element } from '../dom';
import { textOf } from './pages';
import { render } from './render';
import { search } from './search';

const CONTENTS = 'README';
const root = byId('manual');
const field = byId('manual-search') as HTMLInputElement;

async function showResults(): Promise<void> {
  const words = field.value.trim();
  const found = words ? await search(words) : [];
  if (words !== field.value.trim()) return;
  const links = found.map(({ href, page, heading }) =>
    element('li', {}, element('a', { href }, heading, ...(page === heading ? [] : [element('small', {}, page)]))),
  );
  byId('manual-results').replaceChildren(
    ...(words && links.length === 0 ? [element('li', {}, 'Nothing was found.')] : links),
  );
}

field.addEventListener('input', () => void showResults());
field.addEventListener('keydown', ({ key }) => {
  if (key === 'Enter') byId('manual-results').querySelector('a')?.click();
});
byId('manual-results').addEventListener('click', () => {
  field.value = '';
  void showResults();
});
for (const button of byId('manual-languages').querySelectorAll('button')) {
  button.addEventListener('click', () => {
    root.dataset.language = button.value;
    for (const each of byId('manual-languages').querySelectorAll('button')) each.ariaPressed = String(each === button);
  });
}

export async function show(wanted: string): Promise<void> {
  const [name, { href }] = [wanted || CONTENTS, location];
  const [contents = '', text] = await Promise.all([textOf(CONTENTS), textOf(name)]);
  const [list, page] = await Promise.all([
    render(CONTENTS, contents.slice(contents.indexOf('## '))),
    text === undefined
      ? element('article', {}, element('h1', {}, `The manual has no page named “${name}”`))
      : render(name, text),
  ]);
  if (location.href !== href) return;
  for (const heading of list.querySelectorAll('[id]')) heading.removeAttribute('id');
  for (const link of list.querySelectorAll('a')) link.ariaCurrent = link.href.endsWith(`=${name}`) ? 'page' : null;
  byId('manual-contents').replaceChildren(...list.childNodes);
  byId('manual-text').replaceChildren(page);
  document.title = `${page.querySelector('h1')?.textContent ?? name} · Stoa`;
  const place = [...page.querySelectorAll('[id]')].find(({ id }) => `#${id}` === location.hash);
  if (place) place.scrollIntoView();
  else scrollTo(0, 0);
}
