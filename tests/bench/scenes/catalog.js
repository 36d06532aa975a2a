// The timed scenes. `build` makes one, of `count` bodies where it takes that, and `fault` judges its end.
import {
  all,
  joined,
  landed,
  piled,
  rolled,
  solid,
  standing,
  stirred,
  taut,
  upright,
} from './faults.js';
import {
  bin,
  chains,
  grid,
  heap,
  hills,
  loadedChain,
  net,
  PRIMITIVES,
  pyramid,
  rain,
  rocks,
  sleepers,
  stack,
} from './layouts.js';
import { box, fixed, floor, gridMesh, scene } from './pieces.js';
import { ragdolls } from './ragdolls.js';

export const SPEED_SCENES = {
  pyramid: { steps: 200, fault: standing, build: () => scene([floor(), ...pyramid(40)]) },
  pyramids: {
    steps: 100,
    fault: standing,
    build: () => scene([floor(), ...grid(8, (i, j) => pyramid(10, 12 * i - 42, 4 * j))]),
  },
  pile: {
    steps: 240,
    fault: piled(9),
    build: () => scene([...bin(19), ...rain(3000, 12, PRIMITIVES)]),
  },
  hulls: {
    steps: 240,
    fault: piled(6),
    build: () => scene([...bin(16), ...rain(1000, 10, rocks(8, 24))]),
  },
  terrain: {
    steps: 240,
    fault: all(landed(hills, 4), solid),
    build: () =>
      scene([
        fixed(gridMesh(128, 1, hills), [0, 0, 0]),
        ...rain(1200, 20, [...PRIMITIVES, ...rocks(1, 16)], { spacing: 2, height: 4 }),
      ]),
  },
  net: { steps: 200, fault: all(joined, stirred), build: () => net(50) },
  chains: { steps: 240, fault: all(joined, piled(6)), build: () => chains(150) },
  'mostly-asleep': {
    untimedSteps: 180,
    steps: 200,
    fault: all(
      landed(() => 0, 0.6),
      rolled(380 / 60),
    ),
    build: () => sleepers(100, 600),
  },
  game: {
    steps: 600,
    fault: all(joined, piled(3)),
    build: () => {
      const { bodies, joints } = chains(2);
      return scene([...bodies, ...rain(130, 6, [...PRIMITIVES, ...rocks(2, 16)], { height: 3 })], {
        joints,
      });
    },
  },
};

/** Heaps that are timed once they have landed. */
const landedHeap = (shapes) => ({
  untimedSteps: 90,
  steps: 40,
  fault: piled(6),
  build: (count) => heap(count, 6, shapes),
});

export const SCENES = {
  ...SPEED_SCENES,
  'stack-100': { steps: 600, fault: upright, build: () => stack(100) },
  'chain-1000': { steps: 480, fault: taut, build: () => loadedChain(1000) },
  'ragdolls-200': {
    steps: 600,
    fault: all(
      joined,
      landed(() => 0, 3),
    ),
    build: () => ragdolls(200),
  },
  'wide-pile': { ...SPEED_SCENES.pile, build: (count) => heap(count, 21, PRIMITIVES) },
  sleepers: {
    untimedSteps: 60,
    steps: 2000,
    fault: all(
      landed(() => 0, 0.6),
      rolled(2060 / 60),
    ),
    build: (count) => sleepers(Math.ceil(Math.sqrt(count)), 1400),
  },
  'cube-heap': landedHeap([box(0.8)]),
  'hull-heap': landedHeap(rocks(8, 24)),
};
