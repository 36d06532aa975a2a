import {
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Box3,
  type BufferGeometry,
  Color,
  Matrix4,
  type Object3D,
} from 'three';
import { MATERIALS, type Finish } from './materials.js';

const MATRIX_FLOATS = 16;

/** A place in a batch. The index changes when another is removed. */
export interface Instance {
  index: number;
}

/** Every collider of one geometry and finish, drawn in one call. It grows as they are added. */
export class Batch {
  /** Of the geometry, before any instance's matrix. */
  readonly bounds: Box3;
  private mesh: InstancedMesh;
  private readonly instances: Instance[] = [];
  private firstChanged = Infinity;
  private lastChanged = -1;

  /** Takes ownership of `geometry`. */
  constructor(
    private readonly parent: Object3D,
    private readonly geometry: BufferGeometry,
    readonly finish: Finish,
  ) {
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    this.bounds = geometry.boundingBox!;
    this.mesh = this.createMesh(1);
  }

  get isEmpty(): boolean {
    return this.instances.length === 0;
  }

  add(color: Color): Instance {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const instance = { index: this.mesh.count++ };
    this.instances.push(instance);
    this.paint(instance, color);
    return instance;
  }

  /** The last instance takes its place. */
  remove(instance: Instance): void {
    const last = this.instances.pop()!;
    this.mesh.count--;
    if (last === instance) return;
    this.paint(instance, new Color().fromBufferAttribute(this.mesh.instanceColor!, last.index));
    this.place(
      instance,
      new Matrix4().fromArray(this.mesh.instanceMatrix.array, MATRIX_FLOATS * last.index),
    );
    last.index = instance.index;
    this.instances[last.index] = last;
  }

  paint({ index }: Instance, color: Color): void {
    this.mesh.setColorAt(index, color);
    this.mesh.instanceColor!.needsUpdate = true;
  }

  place({ index }: Instance, matrix: Matrix4): void {
    this.mesh.setMatrixAt(index, matrix);
    this.firstChanged = Math.min(this.firstChanged, index);
    this.lastChanged = Math.max(this.lastChanged, index);
  }

  /** Marks the span of matrices placed since the last flush for upload. */
  flush(): void {
    const count = this.lastChanged + 1 - this.firstChanged;
    if (count <= 0) return;
    const matrices = this.mesh.instanceMatrix;
    matrices.addUpdateRange(this.firstChanged * MATRIX_FLOATS, count * MATRIX_FLOATS);
    matrices.needsUpdate = true;
    this.firstChanged = Infinity;
    this.lastChanged = -1;
  }

  dispose(): void {
    this.mesh.removeFromParent().dispose();
    this.geometry.dispose();
  }

  private grow(): void {
    const old = this.mesh;
    this.mesh = this.createMesh(2 * old.count);
    this.mesh.count = old.count;
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.mesh.instanceColor!.array.set(old.instanceColor!.array);
    old.removeFromParent().dispose();
  }

  private createMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.geometry, MATERIALS[this.finish], capacity);
    mesh.count = 0;
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    mesh.frustumCulled = false; // Its bounds would have to be found again every frame.
    mesh.receiveShadow = !MATERIALS[this.finish].transparent;
    mesh.castShadow = mesh.receiveShadow && this.finish !== 'floor';
    // A floor goes last, so that the pixels which bodies cover are not shaded twice.
    mesh.renderOrder = this.finish === 'floor' ? 1 : 0;
    this.parent.add(mesh);
    return mesh;
  }
}
