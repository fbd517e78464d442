// game.input: checks what callers pass, and hands it to the hub.
import { CONTROL, STOA_MAX_NOTCHES, STOA_MAX_PADS } from '../../protocol/constants';
import {
  checkChoice,
  checkFlag,
  checkInteger,
  checkKeys,
  checkNumber,
  checkSignal,
  checkText,
} from '../../protocol/checks';
import type { Session } from '../../runtime/session/session';
import { byName, checkControl, readSaved, unknownAction, withChanges, writeSaved } from '../../runtime/input/bindings';
import { turns } from '../../runtime/input/controls';
import { directionsOf, kindOf } from '../../runtime/input/lists';
import type { Input } from '../../runtime/input/types';

const MOST_PIXELS = 65_536;

export function createInput(session: () => Session): Input {
  const hub = () => {
    const { failure, input } = session();
    if (failure) throw failure;
    return input;
  };
  const rebindable = () => hub().actions.filter((action) => !action.fixed);
  const find = (name: string, actions = hub().actions) => {
    checkText('action', name);
    const action = actions.find((each) => each.name === name);
    if (!action) throw unknownAction(name, actions);
    return action;
  };

  const input: Input = {
    actions: () =>
      rebindable().map((action) => ({
        name: action.name,
        kind: kindOf(action),
        bindings: byName(action, hub().boundTo(action)),
        defaults: byName(action, action),
      })),
    bind(name, bindings) {
      const action = find(name, rebindable());
      hub().bind(action, withChanges(action, hub().boundTo(action), bindings));
    },
    reset(name) {
      for (const action of name === undefined ? rebindable() : [find(name, rebindable())]) hub().bind(action, action);
    },
    save: () => writeSaved(input.actions()),
    restore(saved, options = {}) {
      checkKeys('options', options, ['skipUnknown']);
      const { skipUnknown = false } = options;
      const { bound, skipped } = readSaved(saved, rebindable(), checkFlag('options.skipUnknown', skipUnknown));
      for (const action of rebindable()) hub().bind(action, bound.get(action.name) ?? action);
      return skipped;
    },
    async nextControl(options = {}) {
      checkKeys('options', options, ['signal']);
      const { signal } = options;
      if (signal !== undefined) checkSignal('options.signal', signal);
      return hub().nextControl(signal);
    },
    press(name, value) {
      const action = find(name);
      const directions = directionsOf(action);
      const axes = Object.entries({ x: 'left', y: 'down' } as const)
        .filter(([, list]) => action.pointer || directions.includes(list))
        .map(([axis]) => axis);
      if (value !== undefined) checkKeys(`The value of ${name}`, value, axes);
      if (action.pointer) {
        if (value) input.movePointer(checkNumber('x', value.x), checkNumber('y', value.y));
        hub().push(action, true);
      } else {
        const { x = 0, y = 0 } = value ?? {};
        hub().push(action, true, checkNumber('x', x, -1, 1), checkNumber('y', y, -1, 1));
      }
    },
    release(name) {
      hub().push(find(name), false);
    },
    tap(name, value) {
      input.press(name, value);
      input.release(name);
    },
    setControl(name, value, pad = 1) {
      const control = checkControl('control', name);
      checkNumber('value', value, 0, turns(control) ? STOA_MAX_NOTCHES : 1);
      checkInteger('pad', pad, 1, STOA_MAX_PADS);
      hub().control(control, value, control >= CONTROL.PadSouth ? pad : 0);
    },
    movePointer(x, y) {
      hub().point(checkNumber('x', x, 0, 1), checkNumber('y', y, 0, 1), 0);
      hub().control(CONTROL.PointerOver, 1, 0);
    },
    setCanvasSize(width, height) {
      const side = (name: string, value: number) => checkNumber(name, value, 1, MOST_PIXELS);
      void session().send('stoaViewSize', { width: side('width', width), height: side('height', height) });
    },
    get onScreen() {
      return hub().onScreen;
    },
    set onScreen(when) {
      hub().onScreen = checkChoice('onScreen', when, ['auto', 'always', 'never']);
      hub().onScreenChange?.();
    },
  };
  return input;
}
