import { toLocal } from '../scenes/vectors.js';

function onHeap(H, array) {
  const address = H['_malloc'](array.byteLength);
  H.HEAPU8.set(new Uint8Array(array.buffer), address);
  return address;
}

const creatorsOf = (H) => ({
  box: (s) => H.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], s.size),
  sphere: (s) => H.HP_Shape_CreateSphere([0, 0, 0], s.radius),
  capsule: (s) => H.HP_Shape_CreateCapsule([0, -s.height / 2, 0], [0, s.height / 2, 0], s.radius),
  hull: (s) =>
    H.HP_Shape_CreateConvexHull(onHeap(H, new Float32Array(s.points)), s.points.length / 3),
  mesh: (s) =>
    H.HP_Shape_CreateMesh(
      onHeap(H, new Float32Array(s.vertices)),
      s.vertices.length / 3,
      onHeap(H, new Int32Array(s.indices)),
      s.indices.length / 3,
    ),
});

function addJoint(H, scene, bodies, j) {
  const [, joint] = H.HP_Constraint_Create();
  H.HP_Constraint_SetParentBody(joint, bodies[j.bodyA]);
  H.HP_Constraint_SetChildBody(joint, bodies[j.bodyB]);
  H.HP_Constraint_SetAnchorInParent(
    joint,
    toLocal(scene.bodies[j.bodyA], j.anchor),
    [1, 0, 0],
    [0, 1, 0],
  );
  H.HP_Constraint_SetAnchorInChild(
    joint,
    toLocal(scene.bodies[j.bodyB], j.anchor),
    [1, 0, 0],
    [0, 1, 0],
  );
  for (const axis of ['LINEAR_X', 'LINEAR_Y', 'LINEAR_Z'])
    H.HP_Constraint_SetAxisMode(joint, H.ConstraintAxis[axis], H.ConstraintAxisLimitMode.LOCKED);
  H.HP_Constraint_SetCollisionsEnabled(joint, 1);
  H.HP_Constraint_SetEnabled(joint, 1);
}

function open(H, scene) {
  const creators = creatorsOf(H);
  const [, world] = H.HP_World_Create();
  H.HP_World_SetGravity(world, scene.gravity);
  H.HP_World_SetIdealStepTime(world, scene.timeStep);
  const shapes = new Map(); // A material belongs to a shape, and all bodies here have the same one.
  const bodies = scene.bodies.map((b) => {
    if (!shapes.has(b.shape)) shapes.set(b.shape, creators[b.shape.type](b.shape)[1]);
    const shape = shapes.get(b.shape);
    H.HP_Shape_SetMaterial(shape, [
      b.friction,
      b.friction,
      b.restitution,
      H.MaterialCombine.MINIMUM,
      H.MaterialCombine.MAXIMUM,
    ]);
    const [, body] = H.HP_Body_Create();
    H.HP_Body_SetShape(body, shape);
    H.HP_Body_SetQTransform(body, [b.position, b.rotation]);
    H.HP_Body_SetMotionType(
      body,
      b.type === 'dynamic' ? H.MotionType.DYNAMIC : H.MotionType.STATIC,
    );
    H.HP_World_AddBody(world, body, false);
    if (b.type === 'dynamic') {
      H.HP_Body_SetMassProperties(body, H.HP_Shape_BuildMassProperties(shape)[1].with(1, b.mass));
      H.HP_Body_SetLinearDamping(body, 0);
      H.HP_Body_SetAngularDamping(body, 0);
      H.HP_Body_SetLinearVelocity(body, b.velocity);
      H.HP_Body_SetAngularVelocity(body, b.angularVelocity);
      if (!scene.sleep) H.HP_Body_SetActivationControl(body, H.ActivationControl.ALWAYS_ACTIVE);
    }
    return body;
  });
  for (const j of scene.joints) {
    addJoint(H, scene, bodies, j);
  }
  return {
    step: () => H.HP_World_Step(world, scene.timeStep),
    state: (i) => {
      const [position, rotation] = H.HP_Body_GetQTransform(bodies[i])[1];
      return { position, rotation };
    },
  };
}

export async function load(files) {
  const { default: start } = await files.module('@babylonjs/havok/lib/esm/HavokPhysics_es.js');
  const H = await start({
    wasmBinary: await files.bytes('@babylonjs/havok/lib/esm/HavokPhysics.wasm'),
  });
  return (scene) => open(H, scene);
}
