// One playing of a sound.

/** The quickest that any value moves, which is slow enough not to click. */
const LEAST_SECONDS = 0.01;

export type Setting = 'volume' | 'pitch' | 'pan';

/** Moves a parameter from where it is now. */
export function glide(context: BaseAudioContext, param: AudioParam, value: number, seconds: number): void {
  const { currentTime } = context;
  const from = param.value;
  param.cancelScheduledValues(0);
  param.setValueAtTime(from, currentTime);
  param.linearRampToValueAtTime(value, currentTime + Math.max(seconds, LEAST_SECONDS));
}

export class Voice {
  readonly asset: number;
  readonly group: string;
  readonly loop: boolean;
  readonly #settings: Record<Setting, number>;
  readonly #fadeIn: number;
  /** The seconds of the sound to pass over. */
  readonly #offset: number;
  #playing: (Record<Setting, AudioParam> & { readonly source: AudioBufferSourceNode }) | null = null;

  constructor(
    asset: number,
    group: string,
    loop: boolean,
    settings: Record<Setting, number>,
    fadeIn: number,
    offset = 0,
  ) {
    this.asset = asset;
    this.group = group;
    this.loop = loop;
    this.#settings = settings;
    this.#fadeIn = fadeIn;
    this.#offset = offset;
  }

  /** Starts it, unless it has started. */
  start(buffer: AudioBuffer, output: AudioNode, onEnded: () => void): void {
    if (this.#playing) return;
    const { context } = output;
    const { volume, pitch, pan } = this.#settings;
    const source = new AudioBufferSourceNode(context, { buffer, loop: this.loop, playbackRate: pitch });
    const gain = new GainNode(context, { gain: this.#fadeIn > 0 ? 0 : volume });
    const panner = new StereoPannerNode(context, { pan });
    if (this.#fadeIn > 0) glide(context, gain.gain, volume, this.#fadeIn);
    source.connect(gain).connect(panner).connect(output);
    source.onended = () => {
      panner.disconnect();
      onEnded();
    };
    source.start(0, this.loop ? this.#offset % buffer.duration : this.#offset);
    this.#playing = { source, volume: gain.gain, pitch: source.playbackRate, pan: panner.pan };
  }

  /** Falls silent until it is started again. */
  interrupt(): void {
    const source = this.#playing?.source;
    if (!source) return;
    source.onended = this.#playing = null;
    source.stop();
    source.disconnect();
  }

  set(setting: Setting, value: number, seconds: number): void {
    this.#settings[setting] = value;
    if (this.#playing) glide(this.#playing.source.context, this.#playing[setting], value, seconds);
  }

  stop(seconds: number): void {
    const source = this.#playing?.source;
    // A context that stands still would keep it until it runs again, and then let it be heard.
    if (source?.context.state !== 'running') {
      this.interrupt();
      return;
    }
    this.set('volume', 0, seconds);
    source.stop(source.context.currentTime + Math.max(seconds, LEAST_SECONDS));
  }
}
