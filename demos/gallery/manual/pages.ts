// The manual's files. The build makes a chunk of each, which is fetched when it is read.
const FOLDER = '../../../docs/';
const texts = import.meta.glob<string>('../../../docs/**/*.md', { query: '?raw', import: 'default' });
const images = import.meta.glob<string>('../../../docs/images/*', { query: '?url', import: 'default', eager: true });

/** Such as 'guide/1-start'. */
export const names = Object.keys(texts).map((path) => path.slice(FOLDER.length, -'.md'.length));
export const textOf = (name: string) => texts[`${FOLDER}${name}.md`]?.();
export const imageAt = (path: string) => images[FOLDER + path];
