// Recording and replay are a bundle of their own, which is fetched only for a game that uses them.
import type { JournalPlan } from '../../runtime/replay/host';
import { coded, messageOf } from '../../protocol/errors';
import { readBytes } from '../../runtime/load';
import { withTimeout } from '../../runtime/timeout';
import type { Manifest } from '../../protocol/manifest';
import type { StartOptions } from './types';

export async function loadJournal(game: Manifest, options: StartOptions): Promise<JournalPlan | undefined> {
  const { record = false, replay } = options;
  if (record === false && replay === undefined) return undefined;
  // The library's build turns this into './replay.js'.
  const { planJournal } = await withTimeout(import('../../runtime/replay/index')).catch((cause: unknown) => {
    throw coded('LOAD_FAILED', `replay.js did not load from beside stoa.js (${messageOf(cause)})`, { cause });
  });
  return planJournal(game, options, { coded, readBytes });
}
