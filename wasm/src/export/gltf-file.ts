// The container of a binary glTF 2.0 file, and the arrays in it.

const MAGIC = 0x46546c67; // "glTF"
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const FLOAT = 5126;
const UNSIGNED_INT = 5125;
const TARGETS = { vertices: 34962, indices: 34963 };
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 };

type List = 'nodes' | 'meshes' | 'materials' | 'animations' | 'accessors' | 'bufferViews';

export class GltfFile {
  /** glTF allows no empty list, so each appears with its first item. */
  readonly #lists: Partial<Record<List, object[]>> = {};
  readonly #arrays: Uint8Array[] = [];
  #byteLength = 0;

  /** Returns its index. */
  add(list: List, item: object): number {
    return (this.#lists[list] ??= []).push(item) - 1;
  }

  /** Returns the index of its accessor. Positions and times need their bounds. */
  addArray(
    values: Float32Array | Uint32Array,
    type: keyof typeof WIDTHS,
    { use, hasBounds }: { use?: keyof typeof TARGETS; hasBounds?: boolean } = {},
  ): number {
    const { buffer, byteOffset, byteLength } = values;
    const view = {
      buffer: 0,
      byteOffset: this.#byteLength,
      byteLength,
      target: use && TARGETS[use],
    };
    this.#arrays.push(new Uint8Array(buffer, byteOffset, byteLength));
    this.#byteLength += byteLength;
    return this.add('accessors', {
      bufferView: this.add('bufferViews', view),
      componentType: values instanceof Float32Array ? FLOAT : UNSIGNED_INT,
      count: values.length / WIDTHS[type],
      type,
      ...(hasBounds && boundsOf(values, WIDTHS[type])),
    });
  }

  finish(roots: readonly number[]): Uint8Array<ArrayBuffer> {
    const byteLength = this.#byteLength;
    const json = new TextEncoder().encode(
      JSON.stringify({
        asset: { version: '2.0', generator: 'Cairn' },
        scene: 0,
        scenes: [roots.length > 0 ? { nodes: roots } : {}],
        ...this.#lists,
        ...(byteLength > 0 && { buffers: [{ byteLength }] }),
      }),
    );
    const jsonLength = 4 * Math.ceil(json.length / 4);
    const jsonEnd = 20 + jsonLength;
    const bytes = new Uint8Array(jsonEnd + (byteLength && 8 + byteLength));
    const words = new Uint32Array(bytes.buffer);
    words.set([MAGIC, 2, bytes.length, jsonLength, JSON_CHUNK]);
    bytes.fill(' '.charCodeAt(0), 20, jsonEnd).set(json, 20);
    if (byteLength > 0) words.set([byteLength, BINARY_CHUNK], jsonEnd / 4);
    let end = jsonEnd + 8;
    for (const array of this.#arrays) {
      bytes.set(array, end);
      end += array.length;
    }
    return bytes;
  }
}

function boundsOf(values: ArrayLike<number>, width: number) {
  const min = Array.from({ length: width }, () => Infinity);
  const max = min.map(() => -Infinity);
  for (let i = 0; i < values.length; i++) {
    min[i % width] = Math.min(min[i % width]!, values[i]!);
    max[i % width] = Math.max(max[i % width]!, values[i]!);
  }
  return { min, max };
}
