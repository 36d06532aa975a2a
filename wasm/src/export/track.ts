// One body or wheel, through an unbroken run of frames in which it looks the same.
import type { Wheel } from '../actors/vehicle.js';
import type { Collider } from '../plan/layout.js';
import type { Body } from '../world/body.js';

/** Where each value is in a sample. A wheel's pose is in its chassis's frame. */
export const AT = { frame: 0, position: 1, rotation: 4, velocity: 8, angularVelocity: 11 };
export const SAMPLE_LENGTH = 14;

export interface Look {
  readonly name: string;
  readonly colliders: readonly Collider[];
  /** '#rrggbb', of the colliders that have none of their own. */
  readonly color: string;
  /** One for each collider. */
  readonly sensors: readonly boolean[];
}

export interface Frame {
  readonly step: number;
  /** s, since the first frame. */
  readonly time: number;
}

export class Track {
  /** The last frame that it is in. */
  last: number;
  /** Only changes are kept, so what sleeps costs nothing. */
  sampleCount = 0;
  #samples = new Float64Array(SAMPLE_LENGTH);

  constructor(
    readonly subject: Body | Wheel,
    readonly look: Look,
    readonly first: number,
    /** A wheel's chassis. */
    readonly parent?: Track,
  ) {
    this.last = first;
  }

  get(index: number): Float64Array {
    return this.#samples.subarray(SAMPLE_LENGTH * index, SAMPLE_LENGTH * (index + 1));
  }

  /** The frame from which a sample holds. Past the last sample, the frame after the track. */
  frameOf(index: number): number {
    return index < this.sampleCount ? this.#samples[SAMPLE_LENGTH * index]! : this.last + 1;
  }

  add(sample: Float64Array): void {
    this.last = sample[AT.frame]!;
    const end = SAMPLE_LENGTH * this.sampleCount;
    const isAsBefore = (value: number, i: number) =>
      i === AT.frame || value === this.#samples[end - SAMPLE_LENGTH + i];
    if (end > 0 && sample.every(isAsBefore)) return;
    if (end === this.#samples.length) {
      const full = this.#samples;
      this.#samples = new Float64Array(2 * end);
      this.#samples.set(full);
    }
    this.#samples.set(sample, end);
    this.sampleCount++;
  }

  /** Forgets this frame and those after it. */
  cut(frame: number): void {
    while (this.sampleCount > 0 && this.frameOf(this.sampleCount - 1) >= frame) this.sampleCount--;
    this.last = Math.min(this.last, frame - 1);
  }
}
