// Keeps the run in a slot as each wave begins and each menu interrupts it, so that the title can offer to continue it.
import { isReplaying } from './saved';
import type { Context } from './types';

const SLOT = 'run';

/** `offer` hears whether there is a run to continue, whenever that changes. */
export function keepLastRun({ game }: Context, offer: (kept: boolean) => void): void {
  const { mode } = game.channels;
  let offered = false;
  // Without storage there is no Continue, and the game is otherwise the same.
  const attempt = (work: () => Promise<unknown>) => {
    if (!isReplaying(game) && !game.inspect.history.shown) work().catch(() => undefined);
  };
  const update = async () => {
    const kept = (await game.slots.list()).some(({ name }) => name === SLOT);
    if (kept || offered) await game.commands.offerContinue({ kept });
    if (kept !== offered) offer((offered = kept));
  };
  const keep = () => {
    if (mode.value !== 'title' && mode.value !== 'over') attempt(() => game.slots.save(SLOT));
  };

  game.on('WaveBegan', keep);
  game.on('GameOver', () => {
    attempt(() => game.slots.delete(SLOT));
  });
  game.on('ContinueChosen', () => {
    attempt(async () => {
      // A run that this build can't load is of no more use.
      await game.slots.load(SLOT).catch(() => game.slots.delete(SLOT).then(update));
      await game.commands.pauseRun();
    });
  });
  mode.subscribe((now) => {
    if (now === 'title') attempt(update);
    else if (now !== 'playing') keep();
  });
}
