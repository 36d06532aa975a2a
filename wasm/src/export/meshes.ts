// The meshes and materials of a glTF file. What looks the same is written once.
import type { Core } from '../core/core.js';
import type { ResolvedShape } from '../format/simple-shapes.js';
import type { Collider } from '../plan/layout.js';
import type { GltfFile } from './gltf-file.js';
import type { Look } from './track.js';
import { isRound, trianglesOf } from './triangles.js';

const SENSOR_OPACITY = 0.25;

export class Meshes {
  readonly #shapes = new Map<ResolvedShape, number>();
  readonly #geometries = new Map<string, object>();
  readonly #materials = new Map<string, number>();
  readonly #meshes = new Map<string, number>();

  constructor(
    private readonly core: Core,
    private readonly file: GltfFile,
  ) {}

  /** The index of a mesh, with one primitive for the colliders of each material and shading. */
  of({ colliders, color, sensors }: Look): number {
    const groups = new Map<string, { material: number; members: Collider[] }>();
    colliders.forEach((collider, child) => {
      const material = this.#materialOf(collider.color ?? color, sensors[child]!);
      const key = `${material} ${isRound(collider.shape)}`;
      once(groups, key, () => ({ material, members: [] })).members.push(collider);
    });
    const primitives = [...groups.values()].map(({ material, members }) => ({
      material,
      ...once(this.#geometries, this.#keyOf(members), () => this.#addGeometry(members)),
    }));
    return once(this.#meshes, JSON.stringify(primitives), () =>
      this.file.add('meshes', { primitives }),
    );
  }

  #keyOf(colliders: readonly Collider[]): string {
    const numberOf = (shape: ResolvedShape) => once(this.#shapes, shape, () => this.#shapes.size);
    return JSON.stringify(
      colliders.map(({ shape, position, rotation, axes }) => [
        numberOf(shape),
        position,
        rotation,
        axes,
      ]),
    );
  }

  #addGeometry(colliders: readonly Collider[]): object {
    let vertexCount = 0;
    const parts = colliders.map((collider) => trianglesOf(this.core, collider));
    const indices = parts.map((part) => {
      const first = vertexCount;
      vertexCount += part.positions.length / 3;
      return Uint32Array.from(part.indices, (index) => first + index);
    });
    const addVectors = (lists: ArrayLike<number>[], hasBounds: boolean) =>
      this.file.addArray(join(Float32Array, lists), 'VEC3', { use: 'vertices', hasBounds });
    return {
      attributes: {
        POSITION: addVectors(
          parts.map(({ positions }) => positions),
          true,
        ),
        NORMAL:
          parts[0]!.normals &&
          addVectors(
            parts.map(({ normals }) => normals!),
            false,
          ),
      },
      indices: this.file.addArray(join(Uint32Array, indices), 'SCALAR', { use: 'indices' }),
    };
  }

  #materialOf(color: string, isSensor: boolean): number {
    const name = isSensor ? `${color} sensor` : color;
    return once(this.#materials, name, () =>
      this.file.add('materials', {
        name,
        pbrMetallicRoughness: {
          baseColorFactor: [...toLinear(color), isSensor ? SENSOR_OPACITY : 1],
          metallicFactor: 0,
          roughnessFactor: 0.7,
        },
        alphaMode: isSensor ? 'BLEND' : undefined,
        doubleSided: true, // A mesh shape may be wound either way.
      }),
    );
  }
}

export function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

function join(Type: typeof Float32Array | typeof Uint32Array, lists: ArrayLike<number>[]) {
  const joined = new Type(lists.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const list of lists) {
    joined.set(list, end);
    end += list.length;
  }
  return joined;
}

/** From sRGB, by IEC 61966-2-1. */
function toLinear(color: string): number[] {
  return [1, 3, 5].map((at) => {
    const value = Number.parseInt(color.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
}
