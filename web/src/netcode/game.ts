// Two players in a yard, who shove crates and throw balls at each other.
import type { BodyDefinition, Scene, World } from 'cairn-physics';

/** An input is the sum of those that are held. */
export const BUTTONS = { left: 1, right: 2, up: 4, down: 8, jump: 16, throw: 32 };

const COLORS = ['#d94f33', '#22868f'];
const RUN_SPEED = 5; // m/s
const THROW_SPEED = 14; // m/s
const STEPS_A_THROW = 10;
const MOST_BALLS = 12;

const slab = (size: number[], position: number[]): BodyDefinition => ({
  type: 'static',
  shape: { type: 'box', size },
  position,
});

export const YARD: Scene = {
  bodies: [
    slab([200, 1, 200], [0, -0.5, 0]),
    ...[-1, 1].flatMap((side) => [
      { ...slab([0.4, 1.6, 8.4], [6 * side, 0.8, 0]), color: '#cdbfa9' },
      { ...slab([11.6, 1.6, 0.4], [0, 0.8, 4 * side]), color: '#cdbfa9' },
    ]),
    ...[-2, 2].map((x): BodyDefinition => ({
      shape: { type: 'box', size: [0.15, 1.6, 1.6] },
      position: [x, 0.8, x / 2],
      color: '#6fbfa5',
      mass: 60,
      fracture: { strength: 30, pieces: 6 },
    })),
  ],
  generators: [
    {
      type: 'pyramid',
      base: 4,
      position: [0, 0.35, -1.5],
      body: { shape: { type: 'box', size: [0.7, 0.7, 0.7] }, mass: 8, color: '#f2b63c' },
    },
  ],
  characters: COLORS.map((color, player) => ({ position: [9 * player - 4.5, 0.9, 0], color })),
};

/** It keeps no state of its own, so a restore of the world is a restore of the game. */
export function play(world: World, inputs: readonly number[]): void {
  inputs.forEach((input, player) => {
    const held = (button: number) => (input & button ? 1 : 0);
    const x = held(BUTTONS.right) - held(BUTTONS.left);
    const z = held(BUTTONS.down) - held(BUTTONS.up);
    const speed = x && z ? RUN_SPEED * Math.SQRT1_2 : RUN_SPEED;
    const jump = held(BUTTONS.jump) === 1;
    world.characters[player].setInput({ velocity: [speed * x, 0, speed * z], jump });
    if (held(BUTTONS.throw) && world.stepCount % STEPS_A_THROW === 0) throwBall(world, player);
  });
}

function throwBall(world: World, player: number): void {
  const [from, to] = [player, 1 - player].map((i) => world.characters[i].body.getPosition());
  const [x, z] = [to.x - from.x, to.z - from.z];
  const length = Math.sqrt(x * x + z * z) || 1; // Math.hypot differs between browsers.
  const along = (amount: number) => [(amount * x) / length, (amount * z) / length];
  const [[aheadX, aheadZ], [speedX, speedZ]] = [along(0.6), along(THROW_SPEED)];
  const balls = world.bodies.filter(({ name }) => name === 'ball');
  if (balls.length >= MOST_BALLS) balls[0].remove();
  world.addBody({
    name: 'ball',
    shape: { type: 'sphere', radius: 0.2 },
    position: [from.x + aheadX, from.y + 0.3, from.z + aheadZ],
    velocity: [speedX, 1.5, speedZ],
    mass: 5,
    restitution: 0.4,
    color: COLORS[player],
  });
}

/** A player who changes their mind about three times a second, and keeps to the ground. */
export function createBot(random: () => number): () => number {
  let input = 0;
  return () => {
    if (random() < 0.05) input = Math.floor(random() * 64) & ~BUTTONS.jump;
    return input;
  };
}
