// Writes checked definitions as commands. c/commands.c reads them, field for field.
import { BODY_TYPES, type BodyDefinition } from '../format/bodies.js';
import { JOINT_TYPES, type SceneJoint } from '../format/joints.js';
import { BROAD_PHASES, CONTINUOUS_MODES, type WorldSettings } from '../format/settings.js';
import type { CompoundChild, ResolvedShape } from '../format/shapes.js';
import { toQuadruple, toTriple, ZERO } from '../vectors.js';
import type { Handle } from './exports.js';
import type { Stream } from './stream.js';

const OPERATION = { settings: 1, existing: 2, shape: 3, body: 4, joint: 5 };

/** In the order of the core's `cairn_shape_type`. */
const SHAPE_TYPES = ['sphere', 'capsule', 'box', 'hull', 'mesh'];

const NO_NUMBERS = new Float32Array(0);

/** Only what is given is written, so the solver's defaults live in the core alone. */
export function writeSettings(stream: Stream, settings: WorldSettings, place: string): void {
  const { gravity, continuous, broadPhase, solver } = settings;
  const values = [
    ...(gravity ? toTriple(gravity) : [undefined, undefined, undefined]),
    settings.timeStep,
    settings.maxStepsPerAdvance,
    settings.sleep,
    continuous && CONTINUOUS_MODES.indexOf(continuous),
    broadPhase && BROAD_PHASES.indexOf(broadPhase),
    solver?.substeps,
    solver?.iterations,
    solver?.adaptive,
    solver?.warmStarting,
    solver?.contactFrequency,
    solver?.contactDampingRatio,
    solver?.baumgarte,
  ];
  stream.begin(OPERATION.settings, place);
  stream.doubles(...values.map((value) => Number(value ?? NaN)));
}

export function writeExisting(stream: Stream, handle: Handle, place: string): number {
  const command = stream.begin(OPERATION.existing, place);
  stream.word(handle.index);
  stream.word(handle.generation);
  return command;
}

export function writeShape(stream: Stream, shape: ResolvedShape, place: string): number {
  const command = stream.begin(OPERATION.shape, place);
  const points =
    'points' in shape ? shape.points : 'vertices' in shape ? shape.vertices : NO_NUMBERS;
  const indices = 'indices' in shape ? shape.indices : NO_NUMBERS;
  stream.word(SHAPE_TYPES.indexOf(shape.type));
  stream.floats('radius' in shape ? shape.radius : 0, 'height' in shape ? shape.height : 0);
  stream.floats(...('size' in shape ? shape.size : ZERO));
  stream.word(points.length / 3);
  stream.word(indices.length / 3);
  stream.array(points);
  stream.array(indices);
  return command;
}

/** To be followed by `colliderCount` calls of `writeCollider`. */
export function writeBody(
  stream: Stream,
  body: BodyDefinition,
  colliderCount: number,
  place: string,
): number {
  const command = stream.begin(OPERATION.body, place);
  const type = body.type ?? 'dynamic';
  stream.word(BODY_TYPES.indexOf(type));
  stream.doubles(...toTriple(body.position));
  stream.floats(...toQuadruple(body.rotation));
  stream.floats(...toTriple(body.velocity));
  stream.floats(...toTriple(body.angularVelocity));
  stream.floats(type === 'dynamic' ? (body.mass ?? 0) : 0);
  stream.floats(body.linearDamping ?? 0, body.angularDamping ?? 0, body.gravityScale ?? 1);
  stream.word(body.enabled ?? true);
  stream.word(colliderCount);
  return command;
}

export function writeCollider(
  stream: Stream,
  shapeCommand: number,
  child: Omit<CompoundChild, 'shape'>,
  body: BodyDefinition,
): void {
  stream.word(shapeCommand);
  writeFrame(stream, child);
  stream.floats(
    child.density ?? body.density ?? 1000,
    child.friction ?? body.friction ?? 0.5,
    child.restitution ?? body.restitution ?? 0,
    child.rollingResistance ?? body.rollingResistance ?? 0,
  );
}

/** Here `bodyA` and `bodyB` are the numbers of commands. */
export function writeJoint(stream: Stream, joint: SceneJoint, place: string): number {
  const command = stream.begin(OPERATION.joint, place);
  stream.jointCount++;
  stream.word(JOINT_TYPES.indexOf(joint.type));
  stream.word(joint.bodyA);
  stream.word(joint.bodyB);
  stream.word(joint.collideConnected ?? false);
  stream.word(joint.anchor !== undefined);
  if (joint.anchor) {
    stream.doubles(...toTriple(joint.anchor));
  } else {
    writeFrame(stream, joint.frameA);
    writeFrame(stream, joint.frameB);
  }
  return command;
}

function writeFrame(stream: Stream, frame: SceneJoint['frameA']): void {
  stream.floats(...toTriple(frame?.position));
  stream.floats(...toQuadruple(frame?.rotation));
}
