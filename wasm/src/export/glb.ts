// A clip as a glTF scene with one animation.
import type { Core } from '../core/core.js';
import { GltfFile } from './gltf-file.js';
import { Meshes, once } from './meshes.js';
import { AT, type Frame, type Track } from './track.js';

export function writeGlb(
  core: Core,
  frames: readonly Frame[],
  tracks: readonly Track[],
): Uint8Array<ArrayBuffer> {
  const file = new GltfFile();
  const meshes = new Meshes(core, file);
  const animation = new Animation(file, frames);
  const nodes = new Map<Track, { children?: number[] }>();
  const roots: number[] = [];
  for (const track of tracks) {
    const { subject, look, first, parent } = track;
    const start = track.get(0);
    const node = {
      name: look.name,
      mesh: meshes.of(look),
      translation: [...start.subarray(AT.position, AT.rotation)],
      // Rounding can leave a part just past 1, which a node may not have.
      rotation: Array.from(start.subarray(AT.rotation, AT.velocity), (part) =>
        Math.max(-1, Math.min(part, 1)),
      ),
      scale: first > 0 ? [0, 0, 0] : undefined,
      extras: 'id' in subject ? { id: subject.id } : undefined,
      children: undefined,
    };
    const index = file.add('nodes', node);
    nodes.set(track, node);
    (parent ? (nodes.get(parent)!.children ??= []) : roots).push(index);
    animation.addMotion(index, track);
    animation.addPresence(index, track);
  }
  animation.finish();
  return file.finish(roots);
}

class Animation {
  readonly #channels: object[] = [];
  readonly #samplers: object[] = [];
  /** Accessors of times, by their frames. Most bodies share one. */
  readonly #times = new Map<string, number>();

  constructor(
    private readonly file: GltfFile,
    private readonly frames: readonly Frame[],
  ) {}

  /** A pose that is held for several frames gets a key at both ends. */
  addMotion(node: number, track: Track): void {
    if (track.sampleCount < 2) return;
    const keys: number[] = [];
    const samples: Float64Array[] = [];
    for (let i = 0; i < track.sampleCount; i++) {
      for (const frame of new Set([track.frameOf(i), track.frameOf(i + 1) - 1])) {
        keys.push(frame);
        samples.push(track.get(i));
      }
    }
    this.#addChannel(node, 'translation', keys, gather(samples, AT.position, 3));
    this.#addChannel(node, 'rotation', keys, keepSign(gather(samples, AT.rotation, 4)));
  }

  /** Core glTF cannot hide a node, so one that is absent has no size. */
  addPresence(node: number, { first, last }: Track): void {
    const end = this.frames.length - 1;
    if (first === 0 && last === end) return;
    const keys = [...new Set([0, first, Math.min(last + 1, end), end])];
    const sizes = keys.flatMap((frame) =>
      frame >= first && frame <= last ? [1, 1, 1] : [0, 0, 0],
    );
    this.#addChannel(node, 'scale', keys, Float32Array.from(sizes));
  }

  finish(): void {
    const [channels, samplers] = [this.#channels, this.#samplers];
    if (channels.length > 0) this.file.add('animations', { name: 'Run', channels, samplers });
  }

  #addChannel(node: number, path: string, keys: readonly number[], values: Float32Array): void {
    const input = once(this.#times, keys.join(), () => {
      const times = Float32Array.from(keys, (frame) => this.frames[frame]!.time);
      return this.file.addArray(times, 'SCALAR', { hasBounds: true });
    });
    const output = this.file.addArray(values, path === 'rotation' ? 'VEC4' : 'VEC3');
    const interpolation = path === 'scale' ? 'STEP' : undefined;
    const sampler = this.#samplers.push({ input, output, interpolation }) - 1;
    this.#channels.push({ sampler, target: { node, path } });
  }
}

function gather(samples: readonly Float64Array[], at: number, width: number): Float32Array {
  const values = new Float32Array(width * samples.length);
  samples.forEach((sample, i) => values.set(sample.subarray(at, at + width), width * i));
  return values;
}

/** q and -q are one rotation, but a player that blends each part alone goes the long way round. */
function keepSign(rotations: Float32Array): Float32Array {
  for (let at = 4; at < rotations.length; at += 4) {
    let dot = 0;
    for (let i = at; i < at + 4; i++) dot += rotations[i]! * rotations[i - 4]!;
    if (dot < 0) for (let i = at; i < at + 4; i++) rotations[i]! *= -1;
  }
  return rotations;
}
