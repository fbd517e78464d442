// Preferences that outlast the page. Storage may be blocked, full or hold anything, and the panel works regardless.
const PREFIX = 'stoa-inspector:';

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The preference then lasts as long as the page.
  }
}
