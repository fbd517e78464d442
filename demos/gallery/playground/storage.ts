// The playground's part of localStorage, which may be blocked or full.
const PREFIX = 'stoa-playground:';

/** What the browser would not store. It lasts as long as the page. */
const unsaved = new Map<string, string>();

export const hasUnsaved = (prefix: string) => [...unsaved.keys()].some((key) => key.startsWith(prefix));

function stored(): Record<string, string | undefined> {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export const read = (key: string) => unsaved.get(key) ?? stored()[PREFIX + key];

/** Undefined deletes. */
export function write(key: string, value: string | undefined): void {
  unsaved.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    if (value !== undefined) unsaved.set(key, value);
  }
}

export function keysWith(prefix: string): string[] {
  const own = Object.keys(stored()).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return [...new Set([...own, ...unsaved.keys()])].filter((key) => key.startsWith(prefix));
}
