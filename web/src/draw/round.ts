// Shapes turned about y, with a greatest radius of 1.
import type { ResolvedShape } from 'cairn-physics';
import { CapsuleGeometry, CylinderGeometry, LatheGeometry, MathUtils, Vector2 } from 'three';
import type { BufferGeometry } from 'three';

type Round = Extract<ResolvedShape, { height: number }>;

const SIDES = 24;
const ARC_STEPS = 6;

/** m, at the bottom and at the top. */
export function radiiOf(shape: Round): [number, number] {
  if ('radiusTop' in shape) return [shape.radiusBottom, shape.radiusTop];
  return [shape.radius, shape.type === 'cone' ? 0 : shape.radius];
}

/** Of height 1. */
export function createCylinderGeometry(shape: Round): BufferGeometry {
  const [bottom, top] = radiiOf(shape);
  const widest = Math.max(bottom, top);
  return new CylinderGeometry(top / widest, bottom / widest, 1, SIDES);
}

export function createCapsuleGeometry(shape: Round): BufferGeometry {
  const [bottom, top] = radiiOf(shape);
  const widest = Math.max(bottom, top);
  if (bottom === top) return new CapsuleGeometry(1, shape.height / widest, 3, 10);

  // The side touches both spheres at one latitude. At a pole, one sphere holds the other.
  const latitude = Math.asin(MathUtils.clamp((bottom - top) / shape.height, -1, 1));
  const arc = (radius: number, y: number, from: number, to: number) =>
    Array.from({ length: from === to ? 0 : ARC_STEPS + 1 }, (_, step) => {
      const angle = MathUtils.lerp(from, to, step / ARC_STEPS);
      const point = new Vector2(radius * Math.cos(angle), y + radius * Math.sin(angle));
      return point.divideScalar(widest);
    });
  const outline = [
    ...arc(bottom, -shape.height / 2, -Math.PI / 2, latitude),
    ...arc(top, shape.height / 2, latitude, Math.PI / 2),
  ];
  const distinct = outline.filter((point, i) => i === 0 || !point.equals(outline[i - 1]));
  return new LatheGeometry(distinct, SIDES);
}
