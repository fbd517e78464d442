// The mouse, the wheel and fingers. SDL would misplace them under a border or a transform, and cancel every tap.
import { CONTROL, STOA_MAX_FINGERS, STOA_PINCH_NOTCHES } from '../../protocol/constants';
import { fractionsIn, pictureBox } from './box';
import type { InputPort } from './types';

/** By MouseEvent.button. */
const BUTTONS = [CONTROL.PointerPrimary, CONTROL.PointerMiddle, CONTROL.PointerSecondary];
/** By WheelEvent.deltaMode: pixels, lines and pages. */
const DELTA_PER_NOTCH = [100, 3, 1 / 80];
/** A trackpad's pinch comes as a wheel event with Control down, whose deltaY is -100 times the scale's logarithm. */
const PINCH_PER_PIXEL = STOA_PINCH_NOTCHES / (100 * Math.LN2);
/** Closer than this, in device pixels, the ratio of two distances is mostly noise. */
const NARROWEST_PINCH = 16;

/** Fractions of the canvas, from its bottom left corner. */
interface Point {
  readonly x: number;
  readonly y: number;
}

function onCanvas({ x, y }: Point): Point {
  const clamp = (fraction: number) => Math.min(1, Math.max(0, fraction || 0));
  return { x: clamp(x), y: 1 - clamp(y) };
}

export function listenToPointer(
  canvas: HTMLCanvasElement,
  port: InputPort,
  releaseKeys: () => void,
  signal: AbortSignal,
): void {
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => {
    canvas.addEventListener(type, listener, { signal, passive: false });
  };
  const set = (control: number, down: boolean) => {
    port.control(control, Number(down), 0);
  };
  const turn = (backwards: number, forwards: number, notches: number, event?: Event) => {
    const control = notches < 0 ? backwards : forwards;
    if (notches === 0 || !port.wants(control)) return;
    event?.preventDefault();
    port.control(control, Math.abs(notches), 0);
  };

  const moveMouse = (event: MouseEvent) => {
    const at = fractionsIn(pictureBox(canvas), event);
    const { x, y } = onCanvas(at);
    port.point(x, y, 0);
    set(CONTROL.PointerOver, at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1);
  };
  const onButton = (event: MouseEvent) => {
    moveMouse(event);
    const control = BUTTONS[event.button];
    // The middle button would start the browser's own scrolling.
    if (control === CONTROL.PointerMiddle && port.wants(control)) event.preventDefault();
    if (control) set(control, event.type === 'mousedown');
  };
  on('pointerdown', (event) => {
    if (event.pointerType === 'touch') return;
    canvas.focus({ preventScroll: true });
    // Capture brings the release here, wherever it happens.
    if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
  });
  on('mousemove', moveMouse);
  on('mousedown', onButton);
  on('mouseup', onButton);
  on('mouseleave', () => {
    set(CONTROL.PointerOver, false);
  });
  on('wheel', (event) => {
    const { deltaX, deltaY, deltaMode, ctrlKey } = event;
    const notch = DELTA_PER_NOTCH[deltaMode] ?? 1;
    moveMouse(event);
    if (ctrlKey) turn(CONTROL.PinchIn, CONTROL.PinchOut, Math.max(-1, Math.min(1, -deltaY * PINCH_PER_PIXEL)), event);
    // A trackpad's scroll strays a little across its direction, which must not take it from the page.
    else if (Math.abs(deltaX) > Math.abs(deltaY)) turn(CONTROL.WheelLeft, CONTROL.WheelRight, deltaX / notch, event);
    else turn(CONTROL.WheelDown, CONTROL.WheelUp, -deltaY / notch, event);
  });

  /** Each holds a Touch.identifier and its place, or is free. */
  const fingers = new Array<(Point & { id: number }) | null>(STOA_MAX_FINGERS).fill(null);
  /** The index of the finger that is also the primary button, or -1. */
  let primary = -1;
  const indexOf = (id: number) => fingers.findIndex((finger) => finger?.id === id);
  const pinchWidth = () => {
    const [a, b] = fingers;
    return a && b ? Math.hypot((a.x - b.x) * canvas.width, (a.y - b.y) * canvas.height) : 0;
  };
  const moveFinger = (index: number, finger: Point & { id: number }, down: boolean) => {
    const before = pinchWidth();
    if (primary < 0 && !fingers[index]) primary = index;
    fingers[index] = down ? finger : null;
    if (index === primary) {
      port.point(finger.x, finger.y, 0);
      set(CONTROL.PointerPrimary, down);
      if (!down) primary = -1;
    }
    port.point(finger.x, finger.y, index + 1);
    set(CONTROL.Finger1 + index, down);
    const after = pinchWidth();
    if (Math.min(before, after) > NARROWEST_PINCH) {
      turn(CONTROL.PinchIn, CONTROL.PinchOut, STOA_PINCH_NOTCHES * Math.log2(after / before));
    }
    set(CONTROL.PointerOver, fingers.some(Boolean));
  };
  const onTouch = (event: TouchEvent) => {
    const begins = event.type === 'touchstart';
    if (begins && !port.wantsTouch()) return;
    const box = pictureBox(canvas);
    for (const touch of event.changedTouches) {
      const id = touch.identifier;
      let index = indexOf(id);
      if (begins ? touch.target !== canvas : index < 0) continue;
      // This stops scrolling, and also the focus and the mouse events that a tap would bring.
      if (event.cancelable) event.preventDefault();
      if (begins) canvas.focus({ preventScroll: true });
      if (index < 0) index = fingers.indexOf(null);
      if (index < 0) continue;
      moveFinger(index, { id, ...onCanvas(fractionsIn(box, touch)) }, begins || event.type === 'touchmove');
    }
  };
  for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel'] as const) on(type, onTouch);

  const release = () => {
    for (const [index, finger] of fingers.entries()) if (finger) moveFinger(index, finger, false);
    for (const control of BUTTONS) set(control, false);
  };
  on('blur', release);
  on('contextmenu', (event) => {
    if (port.wants(CONTROL.PointerSecondary)) event.preventDefault();
    else {
      // The browser's menu will take the releases.
      releaseKeys();
      release();
    }
  });
}
