const clocks = new Map<number, { readonly timer: number; readonly listeners: Set<() => void> }>();

/**
 * Calls the listener every `ms` while the page is visible, until the result is called. Listeners of one period share a
 * timer, so they see one snapshot and cause one layout.
 */
export function every(ms: number, listener: () => void): () => void {
  let clock = clocks.get(ms);
  if (!clock) {
    const listeners = new Set<() => void>();
    const timer = window.setInterval(() => {
      if (!document.hidden) for (const each of listeners) each();
    }, ms);
    clocks.set(ms, (clock = { timer, listeners }));
  }
  const { timer, listeners } = clock;
  listeners.add(listener);
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    clearInterval(timer);
    clocks.delete(ms);
  };
}

/** Calls the listener now and in each frame, until the result is called. */
export function everyFrame(listener: (now: number) => void): () => void {
  let request = 0;
  const frame = (now: number) => {
    request = requestAnimationFrame(frame);
    listener(now);
  };
  frame(performance.now());
  return () => cancelAnimationFrame(request);
}
