// A figure of eleven capsules, standing with its arms out and facing +z. Lengths here are shares
// of its height, from the ground between its feet.
import type { BodyDefinition } from '../format/bodies.js';
import type { RagdollGenerator } from '../format/generators.js';
import type { SceneJoint } from '../format/joints.js';
import { addScaled, isList, lengthOf, multiply, normalize, NO_ROTATION } from '../vectors.js';
import { rotate, toQuadruple, toTriple, toUnit, turnBetween, ZERO } from '../vectors.js';
import type { Quadruple, Triple } from '../vectors.js';
import { arrangeGrid } from './arrangements.js';
import { randomRotation, seededRandom } from './random.js';

interface Bone {
  name: string;
  /** The centres of its capsule's ends. */
  ends: [Triple, Triple];
  radius: number;
  /** Of the whole mass. */
  share: number;
  /** Which of the figure's colours it takes: skin, shirt or trousers. */
  cloth: number;
}

interface Socket {
  name: string;
  parent: string;
  child: string;
  at: Triple;
  /** Of the twist. */
  axis: Triple;
  /** The middle of the cone, if that is not the axis as it stands. */
  middle?: Triple;
  /** rad. With none it is a hinge. */
  swing?: number;
  twist: [number, number];
}

const [SKIN, SHIRT, TROUSERS] = [0, 1, 2];
const ACROSS: Triple = [1, 0, 0];
const UP: Triple = [0, 1, 0];

/** Its left is +x. */
const bothSides = <Item>(make: (side: string, x: number) => Item[]) => [
  ...make('left', 1),
  ...make('right', -1),
];

// prettier-ignore
const BONES: Bone[] = [
  { name: 'pelvis', ends: [[-0.03, 0.555, 0], [0.03, 0.555, 0]], radius: 0.072, share: 0.2, cloth: TROUSERS },
  { name: 'chest', ends: [[0, 0.68, 0], [0, 0.775, 0]], radius: 0.085, share: 0.3, cloth: SHIRT },
  { name: 'head', ends: [[0, 0.92, 0], [0, 0.938, 0]], radius: 0.062, share: 0.08, cloth: SKIN },
  ...bothSides((side, x): Bone[] => [
    { name: `${side}UpperArm`, ends: [[0.11 * x, 0.8, 0], [0.24 * x, 0.8, 0]], radius: 0.032, share: 0.028, cloth: SHIRT },
    { name: `${side}Forearm`, ends: [[0.28 * x, 0.8, 0], [0.44 * x, 0.8, 0]], radius: 0.027, share: 0.022, cloth: SKIN },
    { name: `${side}Thigh`, ends: [[0.055 * x, 0.31, 0], [0.055 * x, 0.48, 0]], radius: 0.045, share: 0.1, cloth: TROUSERS },
    { name: `${side}Shin`, ends: [[0.055 * x, 0.037, 0], [0.055 * x, 0.255, 0]], radius: 0.037, share: 0.06, cloth: TROUSERS },
  ]),
];

// prettier-ignore
const SOCKETS: Socket[] = [
  { name: 'waist', parent: 'pelvis', child: 'chest', at: [0, 0.62, 0], axis: UP, middle: [0, 1, 0.2], swing: 0.6, twist: [-0.6, 0.6] },
  { name: 'neck', parent: 'chest', child: 'head', at: [0, 0.86, 0], axis: UP, swing: 0.7, twist: [-1, 1] },
  ...bothSides((side, x): Socket[] => [
    { name: `${side}Shoulder`, parent: 'chest', child: `${side}UpperArm`, at: [0.11 * x, 0.8, 0], axis: [x, 0, 0], middle: [x, -0.2, 0.4], swing: 1.5, twist: [-1, 1] },
    { name: `${side}Elbow`, parent: `${side}UpperArm`, child: `${side}Forearm`, at: [0.26 * x, 0.8, 0], axis: [0, -x, 0], twist: [0, 2.4] },
    { name: `${side}Hip`, parent: 'pelvis', child: `${side}Thigh`, at: [0.055 * x, 0.5, 0], axis: [0, -1, 0], middle: [0.2 * x, -1, 0.8], swing: 1, twist: [-0.5, 0.5] },
    { name: `${side}Knee`, parent: `${side}Thigh`, child: `${side}Shin`, at: [0.055 * x, 0.283, 0], axis: ACROSS, twist: [0, 2.3] },
  ]),
];

export const RAGDOLL = { bodies: BONES.length, joints: SOCKETS.length };

const USUAL = { height: 1.75, mass: 70, colors: ['#e0a982', '#d94f33', '#27496d'] };
/** N m of a joint's friction, for each kg of the figure and each metre of its height. */
const FRICTION = 0.005;

const scaled = (vector: Triple, factor: number) => addScaled(ZERO, vector, factor);

function poseOf({ ends: [a, b] }: Bone): { middle: Triple; turn: Quadruple } {
  const turn = turnBetween(UP, toUnit(addScaled(b, a, -1)), ACROSS);
  return { middle: scaled(addScaled(a, b, 1), 0.5), turn };
}

function measure({ height = USUAL.height, mass }: RagdollGenerator) {
  const size = height / USUAL.height;
  return { height, mass: mass ?? USUAL.mass * size * size * size };
}

export function countRagdolls({ count = [1, 1, 1] }: RagdollGenerator): number {
  const [x, y, z] = toTriple(count);
  return x * y * z;
}

export function* ragdollBodies(ragdoll: RagdollGenerator): Iterable<BodyDefinition> {
  const { height, mass } = measure(ragdoll);
  const { count = [1, 1, 1], spacing = scaled([1, 1, 1], 1.2 * height), body, seed } = ragdoll;
  const [origin, heading] = [toTriple(ragdoll.position), normalize(toQuadruple(ragdoll.rotation))];
  const colors = isList(body?.color) ? body.color : body?.color ? [body.color] : USUAL.colors;
  const shapes = BONES.map(({ ends: [a, b], radius }) => ({
    type: 'capsule' as const,
    radius: radius * height,
    height: lengthOf(addScaled(b, a, -1)) * height,
  }));
  const random = seededRandom(seed);
  let firstColor = 0;
  for (const { position: feet } of arrangeGrid({ count, spacing })) {
    const tumble = seed === undefined ? NO_ROTATION : randomRotation(random);
    const center = addScaled(feet, UP, height / 2);
    for (const [i, bone] of BONES.entries()) {
      const { middle, turn } = poseOf(bone);
      const inGrid = addScaled(center, rotate(tumble, addScaled(middle, UP, -0.5)), height);
      yield {
        ...body,
        name: body?.name === undefined ? bone.name : `${body.name}.${bone.name}`,
        shape: shapes[i]!,
        mass: bone.share * mass,
        color: colors[(firstColor + bone.cloth) % colors.length],
        position: addScaled(origin, rotate(heading, inGrid), 1),
        rotation: multiply(heading, multiply(tumble, turn)),
      };
    }
    firstColor += USUAL.colors.length;
  }
}

/** `first` is the index of the first figure's first body. */
export function* ragdollJoints(ragdoll: RagdollGenerator, first: number): Iterable<SceneJoint> {
  const { height, mass } = measure(ragdoll);
  const { breakForce, jointFriction: friction = FRICTION * mass * height } = ragdoll;
  const joints = SOCKETS.map((socket) => jointOf(socket, height));
  for (let figure = 0; figure < countRagdolls(ragdoll); figure++) {
    const base = first + figure * BONES.length;
    for (const joint of joints) {
      yield {
        ...joint,
        bodyA: base + joint.bodyA,
        bodyB: base + joint.bodyB,
        friction,
        breakForce,
      };
    }
  }
}

function jointOf(socket: Socket, height: number) {
  const { name, at, axis, middle = axis, swing, twist } = socket;
  const indexOf = (bone: string) => BONES.findIndex((each) => each.name === bone);
  const frameOn = (bone: number, heading: Quadruple) => {
    const { middle: center, turn } = poseOf(BONES[bone]!);
    const back: Quadruple = [-turn[0], -turn[1], -turn[2], turn[3]];
    const position = scaled(rotate(back, addScaled(at, center, -1)), height);
    return { position, rotation: multiply(back, heading) };
  };
  const [bodyA, bodyB] = [indexOf(socket.parent), indexOf(socket.child)];
  const heading = turnBetween(ACROSS, axis, UP);
  const frameA = frameOn(bodyA, multiply(turnBetween(axis, toUnit(middle), UP), heading));
  const common = { name, bodyA, bodyB, frameA, frameB: frameOn(bodyB, heading) };
  return swing === undefined
    ? { type: 'hinge' as const, ...common, limits: twist }
    : { type: 'ball' as const, ...common, swingLimit: swing, twistLimits: twist };
}
