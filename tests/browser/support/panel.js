/** Starts a game on the blank page as `window.game`, and opens its panel. Playwright's locators see into the panel. */
export async function openPanel(
  browser,
  name,
  { paused = true, viewport = { width: 900, height: 640 }, ...options } = {},
) {
  const page = await browser.open({ viewport, ...options });
  await page.evaluate(
    async ([name, paused]) => {
      const { start } = await import('/stoa.js');
      window.game = await start(`/games/${name}/game.js`, { canvas: document.querySelector('canvas'), paused });
      await window.game.inspect.open();
    },
    [name, paused],
  );
  return page;
}
