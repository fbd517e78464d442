// The controls' names, and their numbers in stoa/controls.h. Saved bindings hold the names, so none may ever change.

/** STOA_MAX_PADS, STOA_PINCH_NOTCHES and STOA_MAX_BINDINGS. */
export const PADS = 4;
export const PINCH_NOTCHES = 4;
export const MAX_BINDINGS = 8;

type Words<Text extends string, Found = never> = Text extends `${infer Word} ${infer Rest}`
  ? Words<Rest, Found | Word>
  : Found | Text;

/** Numbers the words in order, from `first`. */
function run<const Prefix extends string, const Text extends string>(first: number, prefix: Prefix, words: Text) {
  const entries = words.split(' ').map((word, index) => [prefix + word, first + index]);
  return Object.fromEntries(entries) as Record<`${Prefix}${Words<Text> & string}`, number>;
}

/** A key's name is its KeyboardEvent.code. */
export const CONTROL = {
  ...run(4, 'Key', 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
  ...run(30, 'Digit', '1 2 3 4 5 6 7 8 9 0'),
  ...run(40, '', 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'),
  ...run(51, '', 'Semicolon Quote Backquote Comma Period Slash CapsLock'),
  ...run(58, 'F', '1 2 3 4 5 6 7 8 9 10 11 12'),
  ...run(70, '', 'PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown'),
  ...run(79, '', 'ArrowRight ArrowLeft ArrowDown ArrowUp NumLock'),
  ...run(84, 'Numpad', 'Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal'),
  ...run(100, '', 'IntlBackslash ContextMenu'),
  ...run(224, '', 'ControlLeft ShiftLeft AltLeft'),
  ...run(228, '', 'ControlRight ShiftRight AltRight'),
  ...run(256, 'Pointer', 'Primary Middle Secondary Over'),
  ...run(260, 'Finger', '1 2 3 4 5'),
  ...run(265, '', 'WheelLeft WheelRight WheelDown WheelUp PinchIn PinchOut'),
  ...run(271, 'Pad', 'South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger'),
  ...run(279, 'Pad', 'Select Start LeftStickPress RightStickPress Up Down Left Right'),
  ...run(287, 'LeftStick', 'Left Right Up Down'),
  ...run(291, 'RightStick', 'Left Right Up Down'),
};

/** A key with no name of its own goes by its USB usage, as in 'Usage135'. */
export type ControlName = keyof typeof CONTROL | `Usage${number}`;

export function controlName(control: number): ControlName {
  return (Object.entries(CONTROL).find(([, each]) => each === control)?.[0] ??
    `Usage${String(control)}`) as ControlName;
}

export function controlNumber(name: string): number | undefined {
  if (Object.hasOwn(CONTROL, name)) return CONTROL[name as keyof typeof CONTROL];
  const usage = Number(/^Usage([1-9]\d*)$/.exec(name)?.[1]);
  return usage < CONTROL.PointerPrimary ? usage : undefined;
}

/** Whether it is a direction of the wheel or a pinch, which reports notches and is never down. */
export function turns(control: number): boolean {
  return control >= CONTROL.WheelLeft && control <= CONTROL.PinchOut;
}
