// Locks the mouse to the canvas while the game wants that, and reports its motion to native/modules/3d/pointer_lock.c.

export class PointerLock {
  readonly #canvas: HTMLCanvasElement;
  #wanted = false;

  constructor(canvas: HTMLCanvasElement, send: (args: object) => void, signal: AbortSignal) {
    this.#canvas = canvas;
    let locked = false;
    const lock = ({ pointerType }: PointerEvent) => {
      // A browser refuses for a while after Escape, and in a frame that may not. The next click asks again.
      if (this.#wanted && pointerType === 'mouse')
        void Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    };
    const follow = () => {
      if (locked !== this.#isLocked) send({ x: 0, y: 0, locked: (locked = this.#isLocked) });
    };
    const move = ({ movementX, movementY }: MouseEvent) => {
      // The lock may have changed before its event has come.
      follow();
      if (locked) send({ x: movementX, y: -movementY, locked });
    };
    canvas.addEventListener('pointerup', lock, { signal });
    canvas.addEventListener('mousemove', move, { signal });
    canvas.ownerDocument.addEventListener('pointerlockchange', follow, { signal });
    signal.addEventListener('abort', () => this.want(false));
  }

  get #isLocked(): boolean {
    return (this.#canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === this.#canvas;
  }

  want(wanted: boolean): void {
    this.#wanted = wanted;
    if (!wanted && this.#isLocked) this.#canvas.ownerDocument.exitPointerLock();
  }
}
