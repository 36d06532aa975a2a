// Only Jolt's threaded build has SIMD, so that build runs here, with no worker threads.

const list = (v) => [v.GetX(), v.GetY(), v.GetZ()];
const triples = (flat, each) => {
  for (let i = 0; i < flat.length; i += 3) each(flat[i], flat[i + 1], flat[i + 2]);
};

function createShape(J, s) {
  if (s.type === 'box')
    return new J.BoxShape(
      new J.Vec3(...s.size.map((v) => v / 2)),
      Math.min(0.05, Math.min(...s.size) / 4),
    );
  if (s.type === 'sphere') return new J.SphereShape(s.radius);
  if (s.type === 'capsule') return new J.CapsuleShape(s.height / 2, s.radius);
  if (s.type === 'hull') {
    const settings = new J.ConvexHullShapeSettings();
    triples(s.points, (...p) => settings.mPoints.push_back(new J.Vec3(...p)));
    return settings.Create().Get();
  }
  const [vertices, triangles] = [new J.VertexList(), new J.IndexedTriangleList()];
  triples(s.vertices, (...p) => vertices.push_back(new J.Float3(...p)));
  triples(s.indices, (...t) => triangles.push_back(new J.IndexedTriangle(...t, 0)));
  return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList()).Create().Get();
}

function createEngine(J) {
  const [pairs, layers, settings] = [
    new J.ObjectLayerPairFilterTable(2),
    new J.BroadPhaseLayerInterfaceTable(2, 2),
    new J.JoltSettings(),
  ];
  for (const layer of [0, 1]) {
    pairs.EnableCollision(layer, 1);
    layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  }
  settings.mMaxWorkerThreads = 0;
  settings.mMaxBodies = 16384;
  settings.mMaxContactConstraints = 16384;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    2,
    pairs,
    2,
  );
  return new J.JoltInterface(settings);
}

function open(J, scene) {
  const engine = createEngine(J);
  const system = engine.GetPhysicsSystem();
  system.SetGravity(new J.Vec3(...scene.gravity));
  const shapes = new Map();
  const bodies = scene.bodies.map((b) => {
    if (!shapes.has(b.shape)) shapes.set(b.shape, createShape(J, b.shape));
    const dynamic = b.type === 'dynamic';
    const motion = dynamic ? J.EMotionType_Dynamic : J.EMotionType_Static;
    const s = new J.BodyCreationSettings(
      shapes.get(b.shape),
      new J.RVec3(...b.position),
      new J.Quat(...b.rotation),
      motion,
      Number(dynamic),
    );
    Object.assign(s, {
      mFriction: b.friction,
      mRestitution: b.restitution,
      mLinearDamping: 0,
      mAngularDamping: 0,
      mAllowSleeping: scene.sleep,
    });
    if (dynamic) {
      s.mLinearVelocity = new J.Vec3(...b.velocity);
      s.mAngularVelocity = new J.Vec3(...b.angularVelocity);
      s.mOverrideMassProperties = J.EOverrideMassProperties_CalculateInertia;
      s.mMassPropertiesOverride.mMass = b.mass;
    }
    const body = system.GetBodyInterface().CreateBody(s);
    system.GetBodyInterface().AddBody(body.GetID(), J.EActivation_Activate);
    J.destroy(s);
    return body;
  });
  for (const j of scene.joints) {
    const s = new J.PointConstraintSettings();
    s.mPoint1 = s.mPoint2 = new J.RVec3(...j.anchor);
    system.AddConstraint(s.Create(bodies[j.bodyA], bodies[j.bodyB]));
  }
  system.OptimizeBroadPhase();
  const quaternion = (q) => [...list(q), q.GetW()];
  return {
    step: () => engine.Step(scene.timeStep, 1),
    state: (i) => ({
      position: list(bodies[i].GetPosition()),
      rotation: quaternion(bodies[i].GetRotation()),
    }),
  };
}

export async function load(files) {
  const { default: start } = await files.module(
    'jolt-physics/dist/jolt-physics.multithread.wasm.js',
  );
  // A fresh instance each time, since its heap does not grow.
  return async (scene) => open(await start(), scene);
}
