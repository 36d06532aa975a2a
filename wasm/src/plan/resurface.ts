// Writes changes of surface into an outline, so that they outlast a new scale and are saved.
import { copyFields } from '../format/copy.js';
import { CHILD_KEYS } from '../format/shapes.js';
import type { SurfaceChanges } from '../format/surface.js';
import { invert } from './axes.js';
import { Form } from './geometry.js';
import { childToBody, mapVectors, placeChild, type Placement } from './layout.js';
import { countOf, type Compound, type Outline } from './outline.js';

/** The outline in which no child sets what `changes` does, so that all take it from the body. */
export function withInherited(whole: Outline, changes: SurfaceChanges): Outline {
  const kept = CHILD_KEYS.filter((key) => !(key in changes));
  const done = new Map<Outline, Outline>();
  const strip = (outline: Outline): Outline => {
    if (outline instanceof Form) return outline;
    if (!done.has(outline)) {
      const branches = outline.branches.map((branch) => {
        const inner = strip(branch.outline);
        const isSet = Object.keys(changes).some((key) => key in branch.fields);
        if (!isSet && inner === branch.outline) return branch;
        return { ...branch, outline: inner, fields: copyFields(branch.fields, kept) };
      });
      const isSame = branches.every((branch, i) => branch === outline.branches[i]);
      done.set(outline, isSame ? outline : { ...outline, branches });
    }
    return done.get(outline)!;
  };
  return strip(whole);
}

/** The outline in which one collider has `changes`, whose vectors are in the body's frame. */
export function withChanged(
  compound: Compound,
  placement: Placement,
  child: number,
  changes: SurfaceChanges,
): Compound {
  let next = 0;
  const branches = compound.branches.map((branch) => {
    const { outline, fields } = branch;
    const within = child - next;
    next += countOf(outline);
    if (within < 0 || child >= next) return branch;
    if (outline instanceof Form) {
      const own = mapVectors(changes, () => invert(childToBody(placement, fields)));
      return { ...branch, fields: { ...fields, ...own } };
    }
    return {
      ...branch,
      outline: withChanged(outline, placeChild(placement, fields), within, changes),
    };
  });
  return { ...compound, branches };
}
