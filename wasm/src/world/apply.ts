// Runs a plan in the core, and makes the handles of what it added.
import { runStream, type Outcome } from '../core/stream.js';
import type { BodyDefinition } from '../format/bodies.js';
import type { Plan, PlannedBody, PlannedJoint } from '../plan/plan.js';
import { Body } from './body.js';
import { Joint } from './joint.js';
import type { BodyProperties, WorldState } from './state.js';

/**
 * `bodies` has, by command, the existing bodies that the plan names. On failure only shapes are
 * taken back: so a plan either adds one body or joint, last, or fills a world that is then dropped.
 */
export function applyPlan(
  world: WorldState,
  plan: Plan,
  bodies: Body[] = [],
): { bodies: Body[]; joints: Joint[] } {
  const outcome = runStream(world.core, world.pointer, plan.stream);
  if (plan.bodies.length > 0) world.buffers.noteNewBodies();
  for (const [geometry, command] of plan.shapes.commands) {
    if (geometry.handle || command >= outcome.finished) continue;
    geometry.handle = outcome.handle(command);
    if (outcome.error) world.releaseShape(geometry.handle);
  }
  if (outcome.error) throw outcome.error;
  return {
    bodies: plan.bodies.map((body) => (bodies[body.command] = adoptBody(world, body, outcome))),
    joints: plan.joints.map((joint, i) => adoptJoint(world, joint, i, bodies, outcome)),
  };
}

function adoptBody(world: WorldState, planned: PlannedBody, outcome: Outcome): Body {
  const { command, definition, layout } = planned;
  const { index, generation } = outcome.handle(command);
  const body = new Body(world.nextBodyId++, {
    world,
    index,
    generation,
    layout,
    properties: copyProperties(definition),
    joints: undefined,
    isRemoved: false,
  });
  for (const { geometry } of layout.parts) world.library.addUser(geometry);
  world.bodies.add(body);
  world.bodiesBySlot[index] = body;
  return body;
}

function copyProperties(body: BodyDefinition): BodyProperties {
  return {
    type: body.type,
    name: body.name,
    color: body.color,
    mass: body.mass,
    density: body.density,
    friction: body.friction,
    restitution: body.restitution,
    rollingResistance: body.rollingResistance,
    linearDamping: body.linearDamping,
    angularDamping: body.angularDamping,
    gravityScale: body.gravityScale,
  };
}

function adoptJoint(
  world: WorldState,
  { command, definition }: PlannedJoint,
  number: number,
  bodies: readonly Body[],
  outcome: Outcome,
): Joint {
  const joint = new Joint(world, outcome.handle(command), {
    type: definition.type,
    bodyA: bodies[definition.bodyA]!,
    bodyB: bodies[definition.bodyB]!,
    frameA: outcome.frame(2 * number),
    frameB: outcome.frame(2 * number + 1),
    collideConnected: definition.collideConnected ?? false,
  });
  for (const { record } of [joint.bodyA, joint.bodyB]) (record.joints ??= new Set()).add(joint);
  world.joints.add(joint);
  return joint;
}
