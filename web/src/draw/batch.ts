import {
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Box3,
  type BufferGeometry,
  type Color,
  type Matrix4,
  type Object3D,
} from 'three';
import { MATERIALS, type Finish } from './materials.js';

const MATRIX_FLOATS = 16;

/** Every collider of one geometry and finish, drawn in one call. It grows as they are added. */
export class Batch {
  /** Of the geometry, before any instance's matrix. */
  readonly bounds: Box3;
  private mesh: InstancedMesh;
  private firstChanged = Infinity;
  private lastChanged = -1;

  /** Takes ownership of `geometry`. */
  constructor(
    private readonly parent: Object3D,
    private readonly geometry: BufferGeometry,
    private readonly finish: Finish,
  ) {
    geometry.computeBoundingBox();
    this.bounds = geometry.boundingBox!;
    this.mesh = this.createMesh(1);
  }

  /** Returns the new instance's index. */
  add(color: Color): number {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const index = this.mesh.count++;
    this.mesh.setColorAt(index, color);
    this.mesh.instanceColor!.needsUpdate = true;
    return index;
  }

  place(index: number, matrix: Matrix4): void {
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
    mesh.castShadow = this.finish !== 'floor' && this.finish !== 'glass';
    mesh.receiveShadow = this.finish !== 'glass';
    // A floor goes last, so that the pixels which bodies cover are not shaded twice.
    mesh.renderOrder = this.finish === 'floor' ? 1 : 0;
    this.parent.add(mesh);
    return mesh;
  }
}
