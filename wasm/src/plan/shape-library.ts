import type { Shape } from '../format/shapes.js';
import { countTriangles, type Geometry } from './geometry.js';

/** The shapes that a world has: those that its bodies use, and those that its scene named. */
export class ShapeLibrary {
  readonly named: ReadonlyMap<string, Shape>;
  readonly inUse = new Map<string, Geometry>();
  triangleCount = 0;

  constructor(named: Readonly<Record<string, Shape>> = {}) {
    this.named = new Map(Object.entries(named));
  }

  addUser(geometry: Geometry): void {
    if (geometry.userCount++ > 0) return;
    this.inUse.set(geometry.key, geometry);
    this.triangleCount += countTriangles(geometry.source);
  }

  /** True when that was the last user. */
  removeUser(geometry: Geometry): boolean {
    if (--geometry.userCount > 0) return false;
    this.inUse.delete(geometry.key);
    this.triangleCount -= countTriangles(geometry.source);
    return true;
  }
}
