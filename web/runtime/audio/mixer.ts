// Plays the orders of native/modules/audio/ through Web Audio: voice, then group, then master.
import { checkNumber, checkText } from '../../protocol/checks';
import { unknownName } from '../../protocol/errors';
import type { Sound, SoundGroup } from '../types';
import { stoa_sound_group } from '../../protocol/constants';
import { holdAudioSession } from './session';
import { glide, Voice, type Setting } from './voice';

/** The event stoaSound. */
export interface Order {
  readonly verb: 'play' | 'stop' | 'group' | 'limit' | 'resume' | 'follow' | Setting;
  readonly group: SoundGroup;
  readonly loop: boolean;
  readonly asset: number;
  readonly voice: number;
  readonly tick: number;
  readonly value: number;
  readonly pitch: number;
  readonly pan: number;
  readonly seconds: number;
}

const GROUPS = Object.keys(stoa_sound_group);
const GESTURES = ['keydown', 'mousedown', 'pointerdown', 'pointerup', 'touchend'];
/** A sound that would come later than this is skipped. */
const STALE_MS = 500;

/** At the limit, a voice gives way only to one of its own rank or a higher. */
const RANKS: Record<string, number> = { ambience: 1, speech: 2, music: 3 };
const rankOf = ({ group }: { readonly group: string }) => RANKS[group] ?? 0;

/** A group has two volumes: the game's, and the one that the page sets for the player. */
type Owner = 'game' | 'page';

export class Mixer {
  /** game.sound. */
  readonly controls: Sound = {
    getVolume: (group) => this.#volumes.page.get(checkGroup(group)) ?? 1,
    setVolume: (group, volume) => {
      this.#setVolume('page', checkGroup(group), checkNumber('volume', volume, 0, 1), 0);
    },
  };
  readonly #buffers = new Map<number, AudioBuffer>();
  /** Oldest first. */
  readonly #voices = new Map<number, Voice>();
  readonly #volumes = { game: new Map<string, number>(), page: new Map<string, number>() };
  readonly #buses = new Map<string, Record<Owner, GainNode>>();
  /** The voices that a restored world has named so far. */
  #resumed: Order[] = [];
  /** Counts down, for the voices that the world no longer knows. */
  #lastStray = 0;
  #listening: AbortController | null = null;
  #context: AudioContext | null = null;
  #limit = 32;
  #paused = false;
  #resumedAt = 0;

  /** The game has sounds, and a canvas. Until this is called, the mixer does not touch the page. */
  enable(): void {
    if (this.#listening) return;
    this.#listening = new AbortController();
    const activation = navigator.userActivation as UserActivation | undefined;
    const wake = () => {
      if (activation?.hasBeenActive !== false) this.#wake();
    };
    // They stay, since a phone may suspend the context again, as it does for a call.
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const gesture of GESTURES) document.addEventListener(gesture, wake, options);
    if (activation) wake();
  }

  setBuffer(asset: number, buffer: AudioBuffer | null): void {
    if (buffer) this.#buffers.set(asset, buffer);
    else this.#buffers.delete(asset);
    // A loop that is playing has the sound from before a hot reload.
    for (const voice of this.#voices.values()) if (buffer && voice.loop && voice.asset === asset) voice.interrupt();
    this.#startVoices();
  }

  /** Ends an asset's loops. Its other voices play to their end. */
  stopLoops(asset: number): void {
    for (const [id, voice] of this.#voices) if (voice.loop && voice.asset === asset) this.#stop(id, 0);
  }

  setPaused(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#followPause();
  }

  /** `lateMs` is how long ago the simulation gave the order. */
  obey(order: Order, lateMs: number): void {
    const { verb, value, seconds } = order;
    if (!this.#listening) return;
    if (verb === 'play') this.#play(order, lateMs);
    else if (verb === 'resume') this.#resumed.push(order);
    else if (verb === 'follow') this.#follow(value);
    else if (verb === 'stop') this.#stop(order.voice, seconds);
    else if (verb === 'group') this.#setVolume('game', order.group, value, seconds);
    else if (verb !== 'limit') this.#voices.get(order.voice)?.set(verb, value, seconds);
    else this.#makeRoom((this.#limit = value), (voice) => !voice.loop);
  }

  async close(): Promise<void> {
    const context = this.#context;
    if (context) holdAudioSession(this, false);
    this.#listening?.abort();
    this.#listening = this.#context = null;
    for (const map of [this.#buffers, this.#voices, this.#buses]) map.clear();
    await context?.close().catch(() => undefined);
  }

  #wake(): void {
    if (this.#context?.state === 'running') return;
    this.#context ??= new AudioContext();
    this.#followPause();
    this.#startVoices();
  }

  #followPause(): void {
    this.#resumedAt = performance.now();
    // These reject once the context is closed, or if there is no device.
    (this.#paused ? this.#context?.suspend() : this.#context?.resume())?.catch(() => undefined);
  }

  #play({ asset, group, loop, voice: id, value, pitch, pan, seconds }: Order, lateMs: number): void {
    // The sound that answers the first click comes while the context is still starting.
    const running = this.#context?.state === 'running' || performance.now() - this.#resumedAt < STALE_MS;
    const audible = this.#context && running && !this.#paused && this.#buffers.has(asset) && lateMs < STALE_MS;
    const rank = rankOf({ group });
    const yields = (voice: Voice) => (voice.loop ? rankOf(voice) < rank : rankOf(voice) <= rank);
    if (!(loop || audible) || !this.#makeRoom(this.#limit - 1, yields)) return;
    this.#voices.set(id, new Voice(asset, group, loop, { volume: value, pitch, pan }, seconds));
    this.#startVoices();
  }

  /** After a restore or a load. Music and loops that the world also had go on unbroken, and other sounds play out. */
  #follow(limit: number): void {
    const strays = new Set(this.#voices.values());
    this.#voices.clear();
    this.#limit = limit;
    for (const { asset, group, loop, voice: id, value, pitch, pan, seconds } of this.#resumed.splice(0)) {
      const same = [...strays].find((each) => each.asset === asset && each.group === group && each.loop === loop);
      const settings = { volume: value, pitch, pan };
      for (const setting of ['volume', 'pitch', 'pan'] as const) same?.set(setting, settings[setting], 0);
      if (same) strays.delete(same);
      this.#voices.set(id, same ?? new Voice(asset, group, loop, settings, 0, seconds * pitch));
    }
    for (const voice of strays) {
      if (voice.loop || voice.group === 'music') voice.stop(0);
      else this.#voices.set(--this.#lastStray, voice);
    }
    this.#startVoices();
  }

  /** Ends voices that yield: loops last, and otherwise the lowest rank first, and then the oldest. */
  #makeRoom(most: number, yields: (voice: Voice) => boolean): boolean {
    if (this.#voices.size <= most) return true;
    const willing = [...this.#voices].filter(([, voice]) => yields(voice));
    willing.sort(([, a], [, b]) => Number(a.loop) - Number(b.loop) || rankOf(a) - rankOf(b));
    for (const [id] of willing.slice(0, this.#voices.size - most)) this.#stop(id, 0);
    return this.#voices.size <= most;
  }

  #startVoices(): void {
    for (const voice of this.#voices.values()) {
      const buffer = this.#buffers.get(voice.asset);
      if (!buffer || !this.#context) continue;
      // Not before there is something to hear, since it stops the music of other apps.
      holdAudioSession(this, true);
      voice.start(buffer, this.#bus(this.#context, voice.group), () => {
        // Its id may have changed by then.
        for (const [id, each] of this.#voices) if (each === voice) this.#voices.delete(id);
      });
    }
  }

  #stop(id: number, seconds: number): void {
    this.#voices.get(id)?.stop(seconds);
    this.#voices.delete(id);
  }

  #bus(context: AudioContext, group: string): AudioNode {
    let bus = this.#buses.get(group);
    if (!bus) {
      const node = (owner: Owner) => new GainNode(context, { gain: this.#volumes[owner].get(group) ?? 1 });
      bus = { game: node('game'), page: node('page') };
      bus.game.connect(bus.page).connect(group === 'master' ? context.destination : this.#bus(context, 'master'));
      this.#buses.set(group, bus);
    }
    return bus.game;
  }

  #setVolume(owner: Owner, group: SoundGroup, volume: number, seconds: number): void {
    this.#volumes[owner].set(group, volume);
    const node = this.#buses.get(group)?.[owner];
    if (node) glide(node.context, node.gain, volume, seconds);
  }
}

function checkGroup(group: SoundGroup): SoundGroup {
  if (GROUPS.includes(checkText('group', group))) return group;
  throw unknownName('There is no sound group', group, GROUPS);
}
