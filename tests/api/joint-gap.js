import { add, between, positionOf, rotate, rotationOf } from './mechanics.js';
import { toList } from './support.js';

function inWorld(body, { position }) {
  const point = toList(position);
  return body ? add(positionOf(body), rotate(rotationOf(body), point)) : point;
}

/** m, between the origins of a joint's frames, from its bodies' poses. */
export const gapOf = ({ bodyA, bodyB, frameA, frameB }) =>
  between(inWorld(bodyA, frameA), inWorld(bodyB, frameB));
