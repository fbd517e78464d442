// Recording and replay are a bundle of their own, which is fetched only for a game that uses them.
import type { JournalPlan } from '../replay/host';
import { classOf, coded, messageOf } from './errors';
import { download, resolveUrl } from './load';
import { unlessSilent } from './patience';
import type { Manifest } from './manifest';
import type { StartOptions } from './types';

export async function loadJournal(game: Manifest, options: StartOptions): Promise<JournalPlan | undefined> {
  const { record = false, replay } = options;
  if (record === false && replay === undefined) return undefined;
  // The library's build turns this into './replay.js'.
  const { planJournal } = await unlessSilent(import('../replay/index')).catch((cause: unknown) => {
    throw coded('LOAD_FAILED', `replay.js did not load from beside stoa.js (${messageOf(cause)})`, { cause });
  });
  return planJournal(game, options, { classOf, coded, download, resolveUrl });
}
