// The entry of a game's 3d-controls.js, which only the panel fetches. It is bundled as index.ts is.
export { OrbitControls } from 'three/addons/controls/OrbitControls.js';
export { TransformControls } from 'three/addons/controls/TransformControls.js';
