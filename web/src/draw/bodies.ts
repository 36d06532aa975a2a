import { TRANSFORM_STRIDE, type Body, type World } from 'cairn-physics';
import { Box3, Color, Group, Matrix4, Quaternion, Vector3 } from 'three';
import { Batch, type Instance } from './batch.js';
import { addFlow, flowOf } from './belt.js';
import { finishOf } from './finish.js';
import { createGeometry, fitOf } from './geometry.js';
import { CLOCK, isSensor } from './materials.js';
import { SensorWatch } from './sensors.js';

/** For bodies that have no colour of their own. */
const MOVING_COLORS = ['#d94f33', '#22868f', '#f2b63c', '#27496d', '#6fbfa5', '#ee8434'];
const STATIC_COLOR = '#e4dccd';
const SENSOR_COLOR = '#5fa8d3';
const LIT_SENSOR = new Color('#ff8000').multiplyScalar(3); // Over white, to glow though faint.

const UNIT_SCALE = new Vector3(1, 1, 1);
const position = new Vector3();
const rotation = new Quaternion();
const pose = new Matrix4();
const placed = new Matrix4();

/** One collider, as an instance of a batch. */
interface Part {
  batch: Batch;
  instance: Instance;
  /** From the batch's geometry to the body's frame. */
  offset: Matrix4;
  color: Color;
}

interface Drawn {
  body: Body;
  revision: number;
  parts: Part[];
}

/** Draws a world's bodies from its transform buffer, with no call into the engine per body. */
export class BodyDrawing {
  readonly group = new Group();
  private readonly batches = new Map<string, Batch>();
  private readonly drawnBySlot: (Drawn | undefined)[] = [];
  /** Of pieces: the colour that their whole was drawn in. */
  private readonly inherited = new WeakMap<Body, Color>();
  private readonly sensors = new SensorWatch();
  private revision = -1;
  private changed = true;

  constructor(private readonly world: World) {
    CLOCK.value = 0;
    this.catchUp();
  }

  /** Rewrites the slots that the world's last `advance` moved. */
  follow(): void {
    const { interpolatedTransforms, movedSlots } = this.world;
    for (const slot of movedSlots) this.place(slot, interpolatedTransforms);
  }

  /** Rewrites every slot with its exact pose, for a world that is not advancing. */
  settle(): void {
    const { transforms } = this.world;
    for (let slot = 0; slot < this.drawnBySlot.length; slot++) this.place(slot, transforms);
  }

  /** Moves the pattern on belts by so much simulated time. */
  runBelts(seconds: number): void {
    CLOCK.value += seconds;
    for (const { finish } of this.batches.values()) this.changed ||= finish === 'belt';
  }

  /** Call before drawing. Returns whether anything was rewritten since the last flush. */
  flush(): boolean {
    this.catchUp();
    for (const [body, child, isOccupied] of this.sensors.takeChanges()) {
      const { batch, instance, color } = this.drawnBySlot[body.slot]!.parts[child];
      batch.paint(instance, isOccupied ? LIT_SENSOR : color);
      this.changed = true;
    }
    if (!this.changed) return false;
    for (const batch of this.batches.values()) batch.flush();
    this.changed = false;
    return true;
  }

  /** Follows the bodies that were added, removed or changed, by whatever means. */
  catchUp(): void {
    if (this.revision === this.world.revision) return;
    this.revision = this.world.revision;
    for (const drawn of this.drawnBySlot) {
      if (drawn && (drawn.body.isRemoved() || drawn.body.revision !== drawn.revision))
        this.erase(drawn);
    }
    for (const body of this.world.bodies) {
      if (!this.drawnBySlot[body.slot] && body.isEnabled()) this.add(body);
    }
    for (const [key, batch] of this.batches) {
      if (!batch.isEmpty) continue;
      batch.dispose();
      this.batches.delete(key);
    }
  }

  /** For when the world has gone to another time, which sends no events. */
  noteJump(): void {
    this.sensors.stirAll();
  }

  /** The box around one body as it is now (m). */
  boundsOf(body: Body, target = new Box3()): Box3 {
    target.makeEmpty();
    readPose(this.world.transforms, body.slot);
    for (const { batch, offset } of this.drawnBySlot[body.slot]?.parts ?? []) {
      target.union(batch.bounds.clone().applyMatrix4(placed.multiplyMatrices(pose, offset)));
    }
    return target;
  }

  dispose(): void {
    for (const batch of this.batches.values()) batch.dispose();
    this.group.removeFromParent();
  }

  private add(body: Body): void {
    const parts = body.colliders.map((_, child) => this.addPart(body, child));
    this.drawnBySlot[body.slot] = { body, revision: body.revision, parts };
    this.place(body.slot, this.world.transforms);
    if (parts.some(({ batch }) => isSensor(batch.finish))) this.sensors.add(body);
  }

  private addPart(body: Body, child: number): Part {
    const collider = body.colliders[child];
    const finish = finishOf(body, child);
    const { kind, offset, isMirrored } = fitOf(collider);
    const flow = finish === 'belt' ? flowOf(body.getSurface(child), offset) : undefined;
    const key = `${finish} ${kind} ${flow?.toArray().join()}`;
    let batch = this.batches.get(key);
    if (!batch) {
      const geometry = createGeometry(collider.shape, isMirrored);
      batch = new Batch(this.group, flow ? addFlow(geometry, flow) : geometry, finish);
      this.batches.set(key, batch);
    }
    const color = new Color(
      collider.color ??
        body.color ??
        this.inherited.get(body) ??
        (isSensor(finish) ? SENSOR_COLOR : usualColorOf(body)),
    );
    return { batch, instance: batch.add(color), offset, color };
  }

  private erase({ body, parts }: Drawn): void {
    for (const { batch, instance } of parts) batch.remove(instance);
    this.bequeath(body, parts[0].color);
    this.sensors.delete(body);
    this.drawnBySlot[body.slot] = undefined;
    this.changed = true;
  }

  private bequeath({ pieces }: Body, color: Color): void {
    for (const piece of pieces) {
      this.inherited.set(piece, color);
      this.bequeath(piece, color);
    }
  }

  private place(slot: number, transforms: Float32Array): void {
    const drawn = this.drawnBySlot[slot];
    if (!drawn) return;
    readPose(transforms, slot);
    for (const { batch, instance, offset } of drawn.parts) {
      batch.place(instance, placed.multiplyMatrices(pose, offset));
    }
    this.changed = true;
  }
}

export function usualColorOf({ type, slot }: Body): string {
  return type === 'static' ? STATIC_COLOR : MOVING_COLORS[slot % MOVING_COLORS.length];
}

function readPose(transforms: Float32Array, slot: number): void {
  const start = slot * TRANSFORM_STRIDE;
  pose.compose(
    position.fromArray(transforms, start),
    rotation.fromArray(transforms, start + 3),
    UNIT_SCALE,
  );
}
