import type { Shape } from '../format/shapes.js';
import type { Form, Geometry } from './geometry.js';
import { countTriangles } from './source.js';

/** The shapes that a world has: those that its bodies use, and those that its scene named. */
export class ShapeLibrary {
  named: ReadonlyMap<string, Shape>;
  readonly forms = new Map<string, Form>();
  readonly inUse = new Map<string, Geometry>();
  triangleCount = 0;
  colliderCount = 0;

  constructor(named: Readonly<Record<string, Shape>> = {}) {
    this.named = new Map(Object.entries(named));
  }

  addUser(geometry: Geometry): void {
    const { form } = geometry;
    this.colliderCount++;
    if (geometry.userCount++ > 0) return;
    this.inUse.set(geometry.key, geometry);
    this.triangleCount += countTriangles(form.source);
    if (form.userCount++ === 0) this.forms.set(form.key, form);
  }

  /** True when that was the last user. */
  removeUser(geometry: Geometry): boolean {
    const { form } = geometry;
    this.colliderCount--;
    if (--geometry.userCount > 0) return false;
    this.inUse.delete(geometry.key);
    this.triangleCount -= countTriangles(form.source);
    if (--form.userCount === 0) this.forms.delete(form.key);
    return true;
  }
}
