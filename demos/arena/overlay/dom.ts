/** Makes an element. Strings among the children stay text. */
export function el<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = '', ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Most updates change one figure of many, and the rest should cost no layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A bar, and a function that fills it. */
export function meter(className: string, label: string) {
  const bar = Object.assign(el('div', `meter ${className}`), { role: 'meter', ariaLabel: label });
  const fill = (value: number, most: number) => {
    Object.assign(bar, { ariaValueNow: String(value), ariaValueMax: String(most) });
    bar.style.setProperty('--full', String(most > 0 ? Math.min(1, value / most) : 0));
  };
  return [bar, fill] as const;
}

const NUMBERS = new Intl.NumberFormat('en');

export const figure = (value: number) => NUMBERS.format(value);
export const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
