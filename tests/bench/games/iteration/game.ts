// The contender stoa_ts. As for the peers, the systems are written out one by one.
import { component, game, system, u32, update } from 'stoa-engine/game';

declare const benchmarkCase: 'open_packed' | 'open_simple' | 'open_fragmented' | undefined;

const [A, B, C, D, E, Z, Data] = [...'ABCDEZ', 'Data'].map((name) => component(name, { value: u32 }));

const doubleA = system('doubleA', A, { value: update(A.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const doubleB = system('doubleB', B, { value: update(B.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const doubleC = system('doubleC', C, { value: update(C.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const doubleD = system('doubleD', D, { value: update(D.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const doubleE = system('doubleE', E, { value: update(E.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const doubleZ = system('doubleZ', Z, { value: update(Z.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const doubleData = system('doubleData', Data, { value: update(Data.value) }, ({ value, count }) => {
  for (let i = 0; i < count; i++) value[i] <<= 1;
});
const swapAB = system('swapAB', A, { a: update(A.value), b: update(B.value) }, ({ a, b, count }) => {
  for (let i = 0; i < count; i++) {
    const held = a[i];
    a[i] = b[i];
    b[i] = held;
  }
});
const swapCD = system('swapCD', C, { a: update(C.value), b: update(D.value) }, ({ a, b, count }) => {
  for (let i = 0; i < count; i++) {
    const held = a[i];
    a[i] = b[i];
    b[i] = held;
  }
});
const swapCE = system('swapCE', C, { a: update(C.value), b: update(E.value) }, ({ a, b, count }) => {
  for (let i = 0; i < count; i++) {
    const held = a[i];
    a[i] = b[i];
    b[i] = held;
  }
});

const SYSTEMS = {
  open_packed: [doubleA, doubleB, doubleC, doubleD, doubleE],
  open_simple: [swapAB, swapCD, swapCE],
  open_fragmented: [doubleData, doubleZ],
};

export default game({ systems: typeof benchmarkCase === 'string' ? SYSTEMS[benchmarkCase] : [] });
