// Describes a world's present state as a scene of plain JSON values.
import type { BodyDefinition } from '../format/bodies.js';
import type { SceneJoint } from '../format/joints.js';
import type { Scene } from '../format/scene.js';
import type { Shape, SimpleShape } from '../format/shapes.js';
import type { Geometry } from '../plan/geometry.js';
import { copyChild, type Layout } from '../plan/layout.js';
import { toQuadruple, toTriple, type Frame, type Vector } from '../vectors.js';
import type { Body } from './body.js';
import type { Joint } from './joint.js';
import { mergeSettings, withoutUndefined, type Settings } from './settings.js';
import type { WorldState } from './state.js';

/** Writes each shape once, under a name made from its type. */
class ShapeNames {
  readonly shapes: Record<string, Shape> = {};
  readonly #names = new Map<Geometry | Layout, string>();

  ofLayout(layout: Layout): string {
    const { parts } = layout;
    if (!parts[0]!.child) return this.#ofGeometry(parts[0]!.geometry);
    return this.#name(layout, () => ({
      type: 'compound',
      children: parts.map(({ geometry, child }) =>
        withoutUndefined({ shape: this.#ofGeometry(geometry), ...copyChild(child!) }),
      ),
    }));
  }

  #ofGeometry(geometry: Geometry): string {
    return this.#name(geometry, () => saveShape(geometry.source));
  }

  #name(owner: Geometry | Layout, describe: () => Shape): string {
    let name = this.#names.get(owner);
    if (name !== undefined) return name;
    const shape = describe();
    name = `${shape.type}${this.#names.size + 1}`;
    this.#names.set(owner, name);
    this.shapes[name] = shape;
    return name;
  }
}

export function saveScene(world: WorldState, settings: Settings): Scene {
  world.checkAlive();
  const names = new ShapeNames();
  const indices = new Map(world.bodies.list.map((body, i) => [body, i]));
  return {
    version: 1,
    ...mergeSettings(settings, {}),
    shapes: names.shapes,
    bodies: world.bodies.list.map((body) => saveBody(body, names)),
    joints: world.joints.list.map((joint) => saveJoint(joint, indices)),
  };
}

function saveShape(source: SimpleShape): SimpleShape {
  const entries = Object.entries(source).map(([key, value]) => [
    key,
    typeof value === 'object' ? Array.from(value as ArrayLike<number>) : value,
  ]);
  return Object.fromEntries(entries) as SimpleShape;
}

function unlessZero(vector: Vector) {
  return vector.x === 0 && vector.y === 0 && vector.z === 0 ? undefined : toTriple(vector);
}

function saveBody(body: Body, names: ShapeNames): BodyDefinition {
  return withoutUndefined({
    ...body.record.properties,
    type: body.type,
    shape: names.ofLayout(body.record.layout),
    position: toTriple(body.getPosition()),
    rotation: toQuadruple(body.getRotation()),
    velocity: unlessZero(body.getVelocity()),
    angularVelocity: unlessZero(body.getAngularVelocity()),
    enabled: body.isEnabled() ? undefined : false,
  });
}

function saveFrame({ position, rotation }: Frame) {
  return { position: toTriple(position), rotation: toQuadruple(rotation) };
}

function saveJoint(joint: Joint, indices: ReadonlyMap<Body, number>): SceneJoint {
  return {
    type: joint.type,
    bodyA: indices.get(joint.bodyA)!,
    bodyB: indices.get(joint.bodyB)!,
    frameA: saveFrame(joint.frameA),
    frameB: saveFrame(joint.frameB),
    collideConnected: joint.collideConnected,
  };
}
