// Sound. The game gives orders and the page plays them, so nothing here is hashed or can be read back.
import { stoa_sound_group } from '../../../protocol/constants';
import { declareAsset, type Asset } from '../assets';
import { stoa_voice_desc } from '../native/abi';
import { checkOptions, indexOf } from '../native/errors';
import { c, running, scoped } from '../native/memory';
import { newStruct } from '../native/structs';

/** The groups that have a volume. Each of the others plays through 'master'. */
export type SoundGroup = keyof typeof stoa_sound_group;

/** How a voice sounds. */
export interface VoiceSettings {
  /** From 0 to 4. By default 1, which is the file's own. */
  readonly volume?: number;
  /** A rate from 1/16 to 16. By default 1. */
  readonly pitch?: number;
  /** From -1 (left) to 1. */
  readonly pan?: number;
}

/** How to play a sound. */
export interface PlayOptions extends VoiceSettings {
  /** In seconds. */
  readonly fadeIn?: number;
  /** Until it is stopped, or its asset is unloaded. */
  readonly loop?: boolean;
  /** By default 'effects'. */
  readonly group?: SoundGroup;
}

/** A sound. */
export interface Sound extends Asset {
  /** Plays it, and returns the voice, which is a number that fits a `u32`. */
  play(options?: PlayOptions): number;
}

const groupOf = (group: SoundGroup) => indexOf('A group', Object.keys(stoa_sound_group), group);

/** @internal */
export function voiceDesc(options: PlayOptions): number {
  checkOptions('A sound', options, 'volume pitch pan fadeIn loop group');
  const { volume = 1, pitch, pan, fadeIn, loop, group = 'effects' } = options;
  return newStruct(stoa_voice_desc, { volume, pitch, pan, fade_in: fadeIn, loop, group: groupOf(group) });
}

/** Declares a sound: `sound('jump', 'jump.mp3')`. */
export function sound(name: string, file: string): Sound {
  const asset = declareAsset('sound', name, file);
  const play = (options: PlayOptions = {}) =>
    scoped((world) => c.stoa_play_sound(world, asset.id, voiceDesc(options))) >>> 0;
  return Object.assign(asset, { play });
}

/** Fades a voice out over `seconds`, and ends it. */
export function stopVoice(voice: number, seconds = 0): void {
  c.stoa_stop_voice(running(), voice, seconds);
}

/** Moves a voice's settings over `seconds`. */
export function setVoice(voice: number, settings: VoiceSettings, seconds = 0): void {
  checkOptions('A voice', settings, 'volume pitch pan');
  const { volume, pitch, pan } = settings;
  if (volume !== undefined) c.stoa_set_voice_volume(running(), voice, volume, seconds);
  if (pitch !== undefined) c.stoa_set_voice_pitch(running(), voice, pitch, seconds);
  if (pan !== undefined) c.stoa_set_voice_pan(running(), voice, pan, seconds);
}

/** Moves a group's volume. The page's own setting for the group multiplies it. */
export function setGroupVolume(group: SoundGroup, volume: number, seconds = 0): void {
  c.stoa_set_group_volume(running(), groupOf(group), volume, seconds);
}

/** How many voices may play at once, from 1 to 256. At first it is 32. */
export function limitVoices(count: number): void {
  c.stoa_limit_voices(running(), count);
}
