// Input, as named actions. They are resolved once, at the start of each step.
import { CONTROL, STOA_MAX_BINDINGS } from '../../protocol/constants';
import { declare, INFO, infoOf, type Declaration } from './declarations';
import type { Event } from './events';
import { stoa_action, stoa_action_state } from './native/abi';
import { badValue, checkOptions } from './native/errors';
import { allocate, c, running, text } from './native/memory';
import { pointFrom } from './native/points';
import { newStruct, readMember } from './native/structs';
import type { Point } from './values';

/** A key, by its `KeyboardEvent.code`, or a button, a finger, or a direction of a stick or the wheel. */
export type Control = keyof typeof CONTROL;

/** An action's controls. `controls` makes it a button, one pair of directions an axis, and both pairs a vector. */
export interface ActionOptions {
  /** Up to eight, as in each list. */
  readonly controls?: readonly Control[];
  /** Towards x = -1. */
  readonly left?: readonly Control[];
  /** Towards x = 1. */
  readonly right?: readonly Control[];
  /** Towards y = -1. */
  readonly down?: readonly Control[];
  /** Towards y = 1. */
  readonly up?: readonly Control[];
  /** Its value is the place of the mouse or the first finger, in fractions of the canvas from the bottom left. */
  readonly pointer?: boolean;
  /** The page can't list or change its bindings. */
  readonly fixed?: boolean;
  /** The one gamepad that it hears, from 1 to 4. By default, all of them. */
  readonly pad?: number;
  /** The part of a stick's travel that counts as rest. By default 0.2; negative for none. */
  readonly deadZone?: number;
  /** Emitted for each press. */
  readonly onPress?: Event;
  /** Emitted for each release. */
  readonly onRelease?: Event;
  /** The label of a control to show over the canvas on touch devices. */
  readonly onScreen?: string;
}

/** Something that the player can do. Its properties are for the running step. */
export interface Action extends Declaration<'action'> {
  /** Whether any of its controls is down. */
  readonly held: boolean;
  /** It began to be held since the last step. */
  readonly pressed: boolean;
  /** It ceased to be. */
  readonly released: boolean;
  /** `value` differs from the last step's. */
  readonly moved: boolean;
  /** How often it was pressed, which can be more than once. */
  readonly presses: number;
  /** How often it was released. */
  readonly releases: number;
  /** How far the furthest of `controls` is down, from 0 to 1. */
  readonly strength: number;
  /** A direction no longer than 1, or a pointer's place. */
  readonly value: Point;
  /** A pointer's value at its last press. */
  readonly origin: Point;
  /** How far a held pointer moved in this step. */
  readonly drag: Point;
}

/** A vector's usual controls: the arrows, WASD, the D-pad and the left stick. */
export const steering: ActionOptions = {
  left: ['ArrowLeft', 'KeyA', 'PadLeft', 'LeftStickLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight', 'LeftStickRight'],
  down: ['ArrowDown', 'KeyS', 'PadDown', 'LeftStickDown'],
  up: ['ArrowUp', 'KeyW', 'PadUp', 'LeftStickUp'],
};

/** An axis whose `value.y` is the notches of the wheel or a pinch, positive to zoom in. */
export const zooming: ActionOptions = { down: ['WheelDown', 'PinchIn'], up: ['WheelUp', 'PinchOut'] };

function codesOf(name: string, controls: readonly Control[] = []): number[] {
  if (controls.length > STOA_MAX_BINDINGS) throw badValue(`A list of ${name}`, 'eight controls at most', controls);
  return controls.map((control) => {
    if (Object.hasOwn(CONTROL, control)) return CONTROL[control];
    throw badValue(`A control of ${name}`, 'such as "KeyW", "Space", "PointerPrimary" or "PadSouth"', control);
  });
}

/** Declares an action: `action('jump', { controls: ['Space', 'PadSouth'], onScreen: 'Jump' })`. */
export function action(name: string, options: ActionOptions): Action {
  checkOptions(name, options, 'controls left right down up pointer fixed pad deadZone onPress onRelease onScreen');
  const { pointer, fixed, pad, onPress, onRelease } = options;
  const lists = (['controls', 'left', 'right', 'down', 'up'] as const).map((key) => [key, codesOf(name, options[key])]);
  const info = declare('action', name, (title) =>
    newStruct(stoa_action, {
      ...(Object.fromEntries(lists) as object),
      name: title,
      pointer,
      fixed,
      pad,
      dead_zone: options.deadZone,
      on_press: onPress && infoOf(onPress, 'event').address,
      on_release: onRelease && infoOf(onRelease, 'event').address,
      on_screen: text(options.onScreen),
    }),
  );
  const state = allocate(stoa_action_state.size);
  const declaration = { [INFO]: info };
  for (const key in stoa_action_state.members) {
    const get = () => {
      c.stoa_read_action(state, running(), info.address);
      return readMember(stoa_action_state, state, key as keyof stoa_action_state);
    };
    Object.defineProperty(declaration, key, { get, enumerable: true });
  }
  return declaration as Action;
}

/** The canvas's size in CSS pixels during this step, or zero with no canvas. */
export function canvasSize(): Point {
  return pointFrom(c.stoa_canvas_size);
}
