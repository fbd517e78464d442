// Poses a copy of a model. It keeps no time of its own, so a pose follows the tick, backwards too.
import { AnimationMixer, MathUtils, type AnimationAction, type AnimationClip, type Object3D } from 'three';
import type { ModelPose, Moment } from './list';

export class Poser {
  readonly #mixer: AnimationMixer;
  readonly #clips: readonly AnimationClip[];
  #actions: AnimationAction[] = [];

  constructor(root: Object3D, clips: readonly AnimationClip[]) {
    this.#mixer = new AnimationMixer(root);
    this.#clips = clips;
  }

  pose({ playing, fading, weight, elapsed, faded }: ModelPose, alpha: number): void {
    const back = 1 - alpha;
    const actionFor = ({ clip: name, loop, time }: Moment, share: number) => {
      const clip = this.#clips.find((each) => each.name === name);
      if (!clip || !(share > 0)) return [];
      const now = time - elapsed * back;
      const within = loop ? MathUtils.euclideanModulo(now, clip.duration) : MathUtils.clamp(now, 0, clip.duration);
      return Object.assign(this.#mixer.clipAction(clip), { time: within || 0, weight: share });
    };
    const share = weight - faded * back;
    const actions = [actionFor(playing, share), actionFor(fading, 1 - share)].flat();
    for (const old of this.#actions) if (!actions.includes(old)) old.stop();
    for (const action of (this.#actions = actions)) action.play();
    this.#mixer.update(0);
  }
}
