import { JOINT_TYPES, type SceneJoint } from '../../format/joints.js';
import { toQuadruple, toTriple } from '../../vectors.js';
import type { Stream } from '../stream.js';

/** Here `bodyA` and `bodyB` are the numbers of commands. */
export function writeJoint(stream: Stream, joint: SceneJoint, place: string): number {
  const command = stream.begin('joint', place);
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
  stream.floats(toTriple(frame?.position));
  stream.floats(toQuadruple(frame?.rotation));
}
