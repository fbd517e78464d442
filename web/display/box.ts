export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Where the canvas's picture is in the viewport: inside its border and padding, and scaled as CSS scales it. */
export function pictureBox(canvas: HTMLCanvasElement): Box {
  const outer = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const pixels = (property: string) => parseFloat(style.getPropertyValue(property)) || 0;
  const along = (size: 'width' | 'height', start: 'left' | 'top', end: string) => {
    const inset = (side: string) => pixels(`border-${side}-width`) + pixels(`padding-${side}`);
    const insets = inset(start) + inset(end);
    const content = pixels(size) - (style.boxSizing === 'border-box' ? insets : 0);
    const scale = outer[size] / (content + insets) || 1;
    return [outer[start] + inset(start) * scale, content * scale] as const;
  };
  const [left, width] = along('width', 'left', 'right');
  const [top, height] = along('height', 'top', 'bottom');
  return { left, top, width, height };
}
