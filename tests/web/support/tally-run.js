const scene = {
  version: 1,
  assets: { tiles: { type: 'image', file: 'tiles.png', columns: 2 } },
  templates: { Pair: { prefab: 'Bead', children: [{ prefab: 'Bead', components: { Cracked: {} } }] } },
  scenes: {
    Drawer: {
      systems: { draught: { strength: 3 } },
      entities: [
        {
          name: 'eye',
          prefab: 'Bead',
          components: {
            Bead: { speed: 5 },
            Painted: { picture: 'tiles', mark: { glaze: 'glossy' }, spare: { text: 'é' } },
          },
          behaviours: { Spinning: { rate: 2, around: 'pair' } },
        },
        { name: 'pair', template: 'Pair' },
      ],
    },
  },
};

/** Plays the game `tally` with every sort of act that holds an index. This is the run in fixtures/tally-v1.replay. */
export async function playTally(game) {
  const { input, inspect, commands } = game;
  input.setControl('Space', 1);
  await game.step(30);
  input.setControl('Space', 0);
  input.bind('push', { controls: ['KeyP'] });
  await commands.write({ text: 'héllo' });
  await game.scenes.load(scene);
  await game.step(40);
  input.tap('push');
  const bead = await inspect.spawn({ prefab: 'Bead', components: ['Painted'], name: 'odd one' });
  await inspect.set(bead, 'Bead.speed', 9);
  await inspect.set(bead, 'Painted.picture', 'tiles');
  await inspect.set(bead, 'Painted.spare', { glaze: 'glossy', text: 'chipped' });
  await inspect.add(bead, 'Cracked');
  await game.step(30);
  await inspect.remove(bead, 'Cracked');
  await inspect.enableSystem('thread_beads', false);
  await commands.unlock();
  await commands.polish({ bead, glaze: 'matte' });
  await inspect.set(bead, 'Polished.glaze', 'glossy');
  await game.step(30);
}
