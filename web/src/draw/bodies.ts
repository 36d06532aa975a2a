import { TRANSFORM_STRIDE, type Body, type Collider, type World } from 'cairn-physics';
import { Box3, Color, Group, Matrix4, Quaternion, Vector3 } from 'three';
import { Batch } from './batch.js';
import { finishOf } from './finish.js';
import { createGeometry, fitOf, type Fit } from './geometry.js';
import type { Finish } from './materials.js';

/** For bodies that have no colour of their own. */
const MOVING_COLORS = ['#d94f33', '#22868f', '#f2b63c', '#27496d', '#6fbfa5', '#ee8434'];
const STATIC_COLOR = '#e4dccd';

const UNIT_SCALE = new Vector3(1, 1, 1);
const position = new Vector3();
const rotation = new Quaternion();
const pose = new Matrix4();
const placed = new Matrix4();

/** One collider, as an instance of a batch. */
interface Part {
  batch: Batch;
  index: number;
  /** From the batch's geometry to the body's frame. */
  offset: Matrix4;
}

/** Draws a world's bodies from its transform buffer, with no call into the engine per body. */
export class BodyDrawing {
  readonly group = new Group();
  private readonly batches = new Map<unknown, Batch>();
  private readonly partsBySlot: (Part[] | undefined)[] = [];
  private changed = true;

  constructor(private readonly world: World) {
    for (const body of world.bodies) if (body.isEnabled()) this.add(body);
  }

  add(body: Body): void {
    const fallback =
      body.type === 'static' ? STATIC_COLOR : MOVING_COLORS[body.slot % MOVING_COLORS.length];
    const color = new Color(body.color ?? fallback);
    this.partsBySlot[body.slot] = body.colliders.map((collider) => {
      const fit = fitOf(collider);
      const batch = this.batchFor(collider, fit, finishOf(body, collider));
      return { batch, index: batch.add(color), offset: fit.offset };
    });
    this.place(body.slot, this.world.transforms);
  }

  /** Rewrites the slots that the world's last `advance` moved. */
  follow(): void {
    const { interpolatedTransforms, movedSlots } = this.world;
    for (const slot of movedSlots) this.place(slot, interpolatedTransforms);
  }

  /** Rewrites every slot with its exact pose, for a world that is not advancing. */
  settle(): void {
    const { transforms } = this.world;
    for (let slot = 0; slot < this.partsBySlot.length; slot++) this.place(slot, transforms);
  }

  /** Call before drawing. Returns whether anything was rewritten since the last flush. */
  flush(): boolean {
    if (!this.changed) return false;
    for (const batch of this.batches.values()) batch.flush();
    this.changed = false;
    return true;
  }

  /** The box around one body as it is now (m). */
  boundsOf(body: Body, target = new Box3()): Box3 {
    target.makeEmpty();
    readPose(this.world.transforms, body.slot);
    for (const { batch, offset } of this.partsBySlot[body.slot] ?? []) {
      target.union(batch.bounds.clone().applyMatrix4(placed.multiplyMatrices(pose, offset)));
    }
    return target;
  }

  dispose(): void {
    for (const batch of this.batches.values()) batch.dispose();
    this.group.removeFromParent();
  }

  private place(slot: number, transforms: Float32Array): void {
    const parts = this.partsBySlot[slot];
    if (!parts) return;
    readPose(transforms, slot);
    for (const { batch, index, offset } of parts) {
      batch.place(index, placed.multiplyMatrices(pose, offset));
    }
    this.changed = true;
  }

  private batchFor({ shape }: Collider, fit: Fit, finish: Finish): Batch {
    const kind = `${finish} ${fit.kind}`;
    let batch = this.batches.get(kind);
    if (!batch) {
      batch = new Batch(this.group, createGeometry(shape, fit.isMirrored), finish);
      this.batches.set(kind, batch);
    }
    return batch;
  }
}

function readPose(transforms: Float32Array, slot: number): void {
  const start = slot * TRANSFORM_STRIDE;
  pose.compose(
    position.fromArray(transforms, start),
    rotation.fromArray(transforms, start + 3),
    UNIT_SCALE,
  );
}
