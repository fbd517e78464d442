// A search of every section of the manual.
import MiniSearch from 'minisearch';
import { names, textOf } from './pages';
import { anchorOf } from './render';

export interface Section {
  readonly id: number;
  readonly href: string;
  readonly page: string;
  readonly heading: string;
  readonly text: string;
}

const MOST_RESULTS = 12;

async function buildIndex() {
  const sections: Section[] = [];
  for (const [name, whole = ''] of await Promise.all(names.map(async (each) => [each, await textOf(each)] as const))) {
    const page = /^# (.*)/.exec(whole)?.[1] ?? name;
    for (const text of whole.split(/^#{1,3} /m).slice(1)) {
      const heading = text.slice(0, text.indexOf('\n')).replaceAll('`', '');
      sections.push({ id: sections.length, href: `?manual=${name}#${anchorOf(heading)}`, page, heading, text });
    }
  }
  const index = new MiniSearch<Section>({ fields: ['heading', 'page', 'text'] });
  index.addAll(sections);
  return { sections, index };
}

let built: ReturnType<typeof buildIndex> | undefined;

export async function search(words: string): Promise<Section[]> {
  const { sections, index } = await (built ??= buildIndex());
  const found = index.search(words, {
    prefix: true,
    fuzzy: 0.15,
    combineWith: 'AND',
    boost: { heading: 4, page: 2 },
    boostDocument: (id: number) => (/=(guide|recipes)/.test(sections[id]?.href ?? '') ? 2 : 1),
  });
  return found.slice(0, MOST_RESULTS).flatMap(({ id }) => sections[id as number] ?? []);
}
