// Run as a process of its own: node lifetime.js LIBRARY_URL GAME_URL
const [library, gameUrl] = process.argv.slice(2);
const before = new Set(Reflect.ownKeys(globalThis));
const { start } = await import(library);
const newGlobals = Reflect.ownKeys(globalThis)
  .filter((key) => !before.has(key))
  .map(String);

const modes = [];
for (const mode of ['worker', 'inline']) {
  const game = await start(gameUrl, { mode });
  await game.commands.loadCave();
  modes.push(game.mode);
  await game.destroy();
}
console.log(JSON.stringify({ newGlobals, modes }));
