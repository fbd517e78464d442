/** Copies an element's text, and says in `status` how that went. */
export async function copyText(source: HTMLElement, status: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(source.textContent);
    status.textContent = 'Copied.';
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    getSelection()?.selectAllChildren(source);
    status.textContent = 'Selected: copy it with your keyboard.';
  }
}
