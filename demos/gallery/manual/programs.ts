// The programs that the manual's code blocks make. The tests use this too.

/** A page's code blocks in one language. */
export const blocksOf = (page: string, language: string) =>
  [...page.matchAll(/^```(\w*)\n(.*?)^```/gms)].filter(([, of]) => of === language).map(([, , code = '']) => code);

const isGame = (block: string) => /^(export default|STOA_GAME)/.test(block);

/** The guide's game after these pages: their blocks in order, where each game statement replaces the one before. */
export function guideProgram(pages: readonly string[], language: 'ts' | 'c'): string {
  const blocks = pages.flatMap((page) => blocksOf(page, language));
  return [...blocks.filter((block) => !isGame(block)), blocks.findLast(isGame)].join('\n');
}
