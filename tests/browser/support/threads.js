// Runs in a page and in Node.

/** Plays the game `threads`. Each step takes `meeting` threads at once, and `tiles` grow the memory between them. */
export async function hashOfThreads(start, url, { meeting, tiles, ...options }) {
  const game = await start(url, { paused: true, ...options });
  await game.commands.plan({ meeting, deed: 'none' });
  await game.step();
  await game.commands.addTiles({ count: tiles });
  await game.step(2);
  await game.commands.plan({ meeting: 0, deed: 'none' });
  const hash = await game.inspect.hash();
  await game.destroy();
  return hash;
}

/** The same in a page that a test drives. */
export const hashOfThreadsIn = (page, url, options) =>
  page.evaluate(
    async ([url, options]) => {
      const [{ start }, own] = await Promise.all([import('/stoa.js'), import('/tests/browser/support/threads.js')]);
      return own.hashOfThreads(start, url, options);
    },
    [url, options],
  );
