import { usePanel } from '../../ui/context';
import { IconButton } from '../../ui/icon-button';
import { frameSelection } from './input';
import { canvasOf } from './state';

const GRIPS = [
  ['translate', 'move', 'Move (W)'],
  ['rotate', 'turn', 'Turn (E)'],
  ['scale', 'scale', 'Scale (R)'],
] as const;

export function Tools() {
  const canvas = canvasOf(usePanel());
  const { snapping, grid, viewpoint, editor, panel, edits3d, grip3d } = canvas;
  if (!panel.canvas) return null;
  const disabled = editor.playing.value || editor.document.value === null;
  return (
    <div class="canvas-tools" role="group" aria-label="Canvas">
      {panel.game.three && (
        <IconButton
          icon="prefab"
          label="Edit in 3D"
          pressed={edits3d.value}
          onClick={() => (edits3d.value = !edits3d.value)}
        />
      )}
      {edits3d.value &&
        GRIPS.map(([grip, icon, label]) => (
          <IconButton
            key={grip}
            icon={icon}
            label={label}
            pressed={grip3d.value === grip}
            onClick={() => (grip3d.value = grip)}
          />
        ))}
      <IconButton
        icon="grid"
        label="Snap (G)"
        pressed={snapping.value}
        onClick={() => (snapping.value = !snapping.value)}
      />
      <input
        type="number"
        min={0}
        step="any"
        placeholder="auto"
        aria-label="Grid step"
        title="The grid's step, in world units"
        value={grid.value ?? ''}
        onChange={({ currentTarget: field }) => {
          grid.value = field.valueAsNumber > 0 ? field.valueAsNumber : null;
          field.value = String(grid.value ?? '');
        }}
      />
      <IconButton
        icon="frame"
        label="Frame the selection (F)"
        disabled={disabled}
        onClick={() => (canvas.inSpace ? canvas.inSpace.frame() : frameSelection(canvas))}
      />
      <IconButton
        icon="camera"
        label="Back to the game's camera (0)"
        disabled={disabled || (viewpoint.value === null && !edits3d.value)}
        onClick={() => (canvas.inSpace ? canvas.inSpace.reset() : (viewpoint.value = null))}
      />
    </div>
  );
}
