import {
  BufferAttribute,
  BufferGeometry,
  Group,
  Line,
  LineBasicMaterial,
  Points,
  PointsMaterial,
  type Vector3,
} from 'three';

// Transparent things are drawn last, so with no depth test these show through everything.
const ON_TOP = { color: '#22303a', depthTest: false, transparent: true };

/** A line from the grabbed point of a body to where the pointer wants it. */
export class Tether {
  readonly group = new Group();
  private readonly ends = new BufferAttribute(new Float32Array(6), 3);

  constructor() {
    const geometry = new BufferGeometry().setAttribute('position', this.ends);
    this.group.add(
      new Line(geometry, new LineBasicMaterial(ON_TOP)),
      new Points(geometry, new PointsMaterial({ ...ON_TOP, size: 6, sizeAttenuation: false })),
    );
    for (const child of this.group.children) child.frustumCulled = false;
    this.group.visible = false;
  }

  /** Returns whether the picture may have changed. */
  follow(grab: { point: Vector3; target: Vector3 } | undefined): boolean {
    const wasVisible = this.group.visible;
    this.group.visible = grab !== undefined;
    if (!grab) return wasVisible;
    this.ends.setXYZ(0, grab.point.x, grab.point.y, grab.point.z);
    this.ends.setXYZ(1, grab.target.x, grab.target.y, grab.target.z);
    this.ends.needsUpdate = true;
    return true;
  }
}
