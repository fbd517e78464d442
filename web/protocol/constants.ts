// Constants of the C headers. `npm run make -- reference` writes this, as web/tools/reference/c/constants.ts says.

export const STOA_ACT_CHECK = 2;
export const STOA_ACT_COMMAND = 1;
export const STOA_ACT_COMMAND_LATE = 7;
export const STOA_ACT_STEP = 5;
export const STOA_BLOCK_ENTITIES = 1024;
export const STOA_EXISTING_BY_NAME = 2;
export const STOA_EXISTING_BY_PLACE = 3;
export const STOA_FIXED = 1;
export const STOA_FROM_NOTHING = 0;
export const STOA_FROM_PREFAB = 1;
export const STOA_INPUT_RING_BYTES = 16384;
export const STOA_LATE = 2;
export const STOA_MAX_BINDINGS = 8;
export const STOA_MAX_CLIP_FRAMES = 65536;
export const STOA_MAX_ENTITIES = 16777215;
export const STOA_MAX_FILTER_LENGTH = 4096;
export const STOA_MAX_FILTER_STEPS = 4;
export const STOA_MAX_FILTER_TESTS = 16;
export const STOA_MAX_FINGERS = 5;
export const STOA_MAX_FRAMES = 16384;
export const STOA_MAX_NESTING = 64;
export const STOA_MAX_NOTCHES = 1000;
export const STOA_MAX_PADS = 4;
export const STOA_MAX_STRING_BYTES = 65535;
export const STOA_MAX_TABLE_ROWS = 65535;
export const STOA_MAX_THREADS = 8;
export const STOA_PINCH_NOTCHES = 4;
export const STOA_PLACEHOLDER_PIXELS = 64;
export const STOA_PRESENTATION = 4;
export const STOA_RANK_ADD = 1;
export const STOA_RANK_NORMAL = 0;
export const STOA_RANK_TEXT = 2;
export const STOA_RING_BYTES = 262144;
export const STOA_ROW_BITS = 12;
export const STOA_SNAPSHOT_NEW = 1;
export const STOA_SPAWNED_FROM_NOTHING = 4;
export const STOA_SPAWNED_FROM_PREFAB = 5;
export const STOA_WORLD_SCENE = 1;
export const STOA_MAX_CHECK_RESTORE = 64;
export const STOA_MAX_SAVE_BYTES = 536870912;
export const STOA_MAX_SETTING_BYTES = 4096;
export const STOA_MAX_SLOT_NAME_BYTES = 64;
export const STOA_MAX_STORED_BYTES = 32768;
export const STOA_BATCH_DATA = 3;
export const STOA_BATCH_DETAILED = 1;
export const STOA_MAX_CELL = 1048576;
export const STOA_MAX_FILLED_CELLS = 67108864;
export const STOA_TILE_CHUNK = 16;
export const STOA_TILE_FLIP_DIAGONAL = 262144;
export const STOA_TILE_FLIP_X = 65536;
export const STOA_TILE_FLIP_Y = 131072;
export const STOA_TILE_NUMBER = 65535;
export const STOA_TILE_TURN_120 = 524288;
export const STOA_BATCH_IMAGES = 8;
export const STOA_BATCH_PLAIN = 0;
export const STOA_BATCH_TEXT = 2;
export const STOA_BATCH_TEXTURES = 12;
export const STOA_BLEND_ADD = 1;
export const STOA_BLEND_MODULATE = 4;
export const STOA_BLEND_MULTIPLY = 2;
export const STOA_BLEND_SCREEN = 3;
export const STOA_BUFFER_DATA = 2;
export const STOA_BUFFER_DETAILS = 1;
export const STOA_BUFFER_INSTANCES = 0;
export const STOA_DRAW_BUFFERS = 3;
export const STOA_FIRST_TEMPORARY = 65536;
export const STOA_PASS_DEEP = 8;
export const STOA_PASS_KEEP = 4;
export const STOA_PASS_NORMALS = 2;
export const STOA_PASS_PIXEL_PERFECT = 1;
export const LIST_WORDS = 20;
export const LIST_PASS_OFFSET = 0;
export const LIST_PASS_COUNT = 1;
export const LIST_BATCH_OFFSET = 2;
export const LIST_BATCH_COUNT = 3;
export const LIST_BACKGROUND = 4;
export const LIST_BUFFERS = 5;
export const BUFFER_WORDS = 5;
export const BUFFER_OFFSET = 0;
export const BUFFER_COUNT = 1;
export const BUFFER_STRIDE = 2;
export const BUFFER_SEGMENT_OFFSET = 3;
export const BUFFER_SEGMENT_COUNT = 4;
export const SEGMENT_WORDS = 4;
export const SEGMENT_FIRST = 0;
export const SEGMENT_COUNT = 1;
export const SEGMENT_STAMP = 2;
export const CAMERA_WORDS = 4;
export const CAMERA_X = 0;
export const CAMERA_Y = 1;
export const CAMERA_ROTATION = 2;
export const CAMERA_ZOOM = 3;
export const PASS_WORDS = 24;
export const PASS_LEFT = 0;
export const PASS_BOTTOM = 1;
export const PASS_WIDTH = 2;
export const PASS_HEIGHT = 3;
export const PASS_DESIGN_WIDTH = 4;
export const PASS_DESIGN_HEIGHT = 5;
export const PASS_CAMERA = 6;
export const PASS_PREVIOUS_CAMERA = 10;
export const PASS_TIME = 14;
export const PASS_PREVIOUS_TIME = 15;
export const PASS_BACKGROUND = 16;
export const PASS_FIRST_BATCH = 17;
export const PASS_BATCH_COUNT = 18;
export const PASS_FLAGS = 19;
export const PASS_TARGET = 20;
export const PASS_HALVINGS = 21;
export const PASS_PIXELS_ACROSS = 22;
export const PASS_PIXELS_UP = 23;
export const BATCH_WORDS = 21;
export const BATCH_FIRST_INSTANCE = 0;
export const BATCH_FIRST_DETAIL = 1;
export const BATCH_INSTANCE_COUNT = 4;
export const BATCH_KIND = 5;
export const BATCH_BLEND = 6;
export const BATCH_SHADER = 7;
export const BATCH_SHADER_NAME = 8;
export const BATCH_TEXTURES = 9;
export const STOA_DRAW_LIST_NAME = "draw_list";
export const STOA_DRAW_LIST_3D_NAME = "draw_list_3d";
export const STOA_LABEL_LIST_NAME = "labels";

export const Shape = {
  box: 0, circle: 1, glow: 2, line: 3,
};

export const TextAlign = {
  center: 0, left: 1, right: 2,
};

export const Typeface = {
  sans: 0, serif: 1, mono: 2,
};

export const stoa_asset_type = {
  none: 0, image: 1, atlas: 2, font: 3, sound: 4, scene: 5, shader: 6, target: 7, model: 8,
};

export const stoa_journal_event = {
  full: 0, diverged: 1, ended: 2,
};

export const stoa_sound_group = {
  effects: 0, music: 1, speech: 2, ambience: 3, master: 4,
};

export const CONTROL = {
  KeyA: 4, KeyB: 5, KeyC: 6, KeyD: 7, KeyE: 8, KeyF: 9, KeyG: 10, KeyH: 11, KeyI: 12, KeyJ: 13, KeyK: 14, KeyL: 15,
  KeyM: 16, KeyN: 17, KeyO: 18, KeyP: 19, KeyQ: 20, KeyR: 21, KeyS: 22, KeyT: 23, KeyU: 24, KeyV: 25, KeyW: 26,
  KeyX: 27, KeyY: 28, KeyZ: 29, Digit1: 30, Digit2: 31, Digit3: 32, Digit4: 33, Digit5: 34, Digit6: 35, Digit7: 36,
  Digit8: 37, Digit9: 38, Digit0: 39, Enter: 40, Escape: 41, Backspace: 42, Tab: 43, Space: 44, Minus: 45, Equal: 46,
  BracketLeft: 47, BracketRight: 48, Backslash: 49, Semicolon: 51, Quote: 52, Backquote: 53, Comma: 54, Period: 55,
  Slash: 56, CapsLock: 57, F1: 58, F2: 59, F3: 60, F4: 61, F5: 62, F6: 63, F7: 64, F8: 65, F9: 66, F10: 67, F11: 68,
  F12: 69, PrintScreen: 70, ScrollLock: 71, Pause: 72, Insert: 73, Home: 74, PageUp: 75, Delete: 76, End: 77,
  PageDown: 78, ArrowRight: 79, ArrowLeft: 80, ArrowDown: 81, ArrowUp: 82, NumLock: 83, NumpadDivide: 84,
  NumpadMultiply: 85, NumpadSubtract: 86, NumpadAdd: 87, NumpadEnter: 88, Numpad1: 89, Numpad2: 90, Numpad3: 91,
  Numpad4: 92, Numpad5: 93, Numpad6: 94, Numpad7: 95, Numpad8: 96, Numpad9: 97, Numpad0: 98, NumpadDecimal: 99,
  IntlBackslash: 100, ContextMenu: 101, ControlLeft: 224, ShiftLeft: 225, AltLeft: 226, ControlRight: 228,
  ShiftRight: 229, AltRight: 230, PointerPrimary: 256, PointerMiddle: 257, PointerSecondary: 258, PointerOver: 259,
  Finger1: 260, Finger2: 261, Finger3: 262, Finger4: 263, Finger5: 264, WheelLeft: 265, WheelRight: 266, WheelDown: 267,
  WheelUp: 268, PinchIn: 269, PinchOut: 270, PadSouth: 271, PadEast: 272, PadWest: 273, PadNorth: 274,
  PadLeftShoulder: 275, PadRightShoulder: 276, PadLeftTrigger: 277, PadRightTrigger: 278, PadSelect: 279, PadStart: 280,
  PadLeftStickPress: 281, PadRightStickPress: 282, PadUp: 283, PadDown: 284, PadLeft: 285, PadRight: 286,
  LeftStickLeft: 287, LeftStickRight: 288, LeftStickUp: 289, LeftStickDown: 290, RightStickLeft: 291,
  RightStickRight: 292, RightStickUp: 293, RightStickDown: 294,
};
