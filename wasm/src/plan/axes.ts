// Linear maps: scales, mirrors, and the shear that a scale makes of a turned child.
import { addScaled, cross, dot, lengthOf, rotate, toTriple, toUnit, ZERO } from '../vectors.js';
import type { Quadruple, ScaleInput, Triple } from '../vectors.js';

/** Where the x, y and z unit vectors go. */
export type Axes = readonly [Triple, Triple, Triple];

export const UNSCALED = axesOf(1);

/** Of an axis's length. A part below this is what rounding left of a right angle. */
const NOISE = 1e-9;

export function axesOf(scale: ScaleInput): Axes {
  const [x, y, z] = typeof scale === 'number' ? [scale, scale, scale] : toTriple(scale);
  return [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ];
}

export function eachAxis([x, y, z]: Axes, change: (axis: Triple) => Triple): Axes {
  return [change(x), change(y), change(z)];
}

export function transform([x, y, z]: Axes, vector: Triple): Triple {
  return addScaled(addScaled(addScaled(ZERO, x, vector[0]), y, vector[1]), z, vector[2]);
}

export function transpose([x, y, z]: Axes): Axes {
  return [
    [x[0], y[0], z[0]],
    [x[1], y[1], z[1]],
    [x[2], y[2], z[2]],
  ];
}

/** The rows of the inverse are the cross products of the axes, over the determinant. */
export function invert([x, y, z]: Axes): Axes {
  const determinant = dot(x, cross(y, z));
  const rows: Axes = [cross(y, z), cross(z, x), cross(x, y)];
  return transpose(eachAxis(rows, (row) => addScaled(ZERO, row, 1 / determinant)));
}

/** The same map A as seen from a frame turned by the unit quaternion R: R⁻¹ A R. */
export function seenFrom(rotation: Quadruple, axes: Axes): Axes {
  if (isUniform(axes, axes[0][0])) return axes;
  const back: Quadruple = [-rotation[0], -rotation[1], -rotation[2], rotation[3]];
  return eachAxis(UNSCALED, (axis) => rotate(back, transform(axes, rotate(rotation, axis))));
}

/** As the floats that the core gets, so that equal maps are equal. Undefined for no change. */
export function settle(axes: Axes): Axes | undefined {
  if (axes === UNSCALED) return undefined;
  const rounded = eachAxis(axes, (axis) => {
    const least = NOISE * lengthOf(axis);
    const round = (part: number) => (Math.abs(part) < least ? 0 : Math.fround(part));
    return Object.freeze([round(axis[0]), round(axis[1]), round(axis[2])] as const);
  });
  return isUniform(rounded, 1) ? undefined : Object.freeze(rounded);
}

/** Turned as the map turns it, but of the same length. */
export function redirect(axes: Axes, vector: Triple): Triple {
  return addScaled(ZERO, toUnit(transform(axes, vector)), lengthOf(vector));
}

function isUniform(axes: Axes, factor: number): boolean {
  return axes.every((axis, i) => axis.every((part, j) => part === (i === j ? factor : 0)));
}
