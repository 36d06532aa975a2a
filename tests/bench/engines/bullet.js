// Bullet as ammo.js. It multiplies the two bodies' coefficients, so each gets the square root.
import { toLocal } from '../scenes/vectors.js';

const list = (v) => [v.x(), v.y(), v.z()];
const NEVER_SLEEP = 4;

function createShape(A, s) {
  const point = (flat, i) => new A.btVector3(flat[3 * i], flat[3 * i + 1], flat[3 * i + 2]);
  if (s.type === 'box') return new A.btBoxShape(new A.btVector3(...s.size.map((v) => v / 2)));
  if (s.type === 'sphere') return new A.btSphereShape(s.radius);
  if (s.type === 'capsule') return new A.btCapsuleShape(s.radius, s.height);
  if (s.type === 'hull') {
    const hull = new A.btConvexHullShape();
    for (let i = 0; i < s.points.length / 3; i++) hull.addPoint(point(s.points, i), true);
    return hull;
  }
  const mesh = new A.btTriangleMesh();
  for (let i = 0; i < s.indices.length; i += 3)
    mesh.addTriangle(...s.indices.slice(i, i + 3).map((v) => point(s.vertices, v)), false);
  return new A.btBvhTriangleMeshShape(mesh, true, true);
}

function open(A, scene) {
  const config = new A.btDefaultCollisionConfiguration();
  const world = new A.btDiscreteDynamicsWorld(
    new A.btCollisionDispatcher(config),
    new A.btDbvtBroadphase(),
    new A.btSequentialImpulseConstraintSolver(),
    config,
  );
  world.setGravity(new A.btVector3(...scene.gravity));
  const shapes = new Map();
  const bodies = scene.bodies.map((b) => {
    if (!shapes.has(b.shape)) shapes.set(b.shape, createShape(A, b.shape));
    const inertia = new A.btVector3(0, 0, 0);
    if (b.mass) shapes.get(b.shape).calculateLocalInertia(b.mass, inertia);
    const motion = new A.btDefaultMotionState(
      new A.btTransform(new A.btQuaternion(...b.rotation), new A.btVector3(...b.position)),
    );
    const body = new A.btRigidBody(
      new A.btRigidBodyConstructionInfo(b.mass ?? 0, motion, shapes.get(b.shape), inertia),
    );
    body.setFriction(Math.sqrt(b.friction));
    body.setRestitution(Math.sqrt(b.restitution));
    if (b.type === 'dynamic') {
      body.setLinearVelocity(new A.btVector3(...b.velocity));
      body.setAngularVelocity(new A.btVector3(...b.angularVelocity));
      if (!scene.sleep) body.setActivationState(NEVER_SLEEP);
    }
    world.addRigidBody(body);
    return body;
  });
  for (const j of scene.joints) {
    const [a, b] = [j.bodyA, j.bodyB].map(
      (i) => new A.btVector3(...toLocal(scene.bodies[i], j.anchor)),
    );
    world.addConstraint(
      new A.btPoint2PointConstraint(bodies[j.bodyA], bodies[j.bodyB], a, b),
      false,
    );
  }
  return {
    step: () => world.stepSimulation(scene.timeStep, 0),
    state: (i) => {
      const transform = bodies[i].getWorldTransform();
      const q = transform.getRotation();
      return {
        position: list(transform.getOrigin()),
        rotation: [...list(q), q.w()],
      };
    },
  };
}

export async function load(files) {
  const { default: start } = await files.module('ammojs-typed/ammo/ammo.wasm.js');
  const wasmBinary = await files.bytes('ammojs-typed/ammo/ammo.wasm.wasm');
  return async (scene) => open(await start.call({}, { wasmBinary }), scene);
}
