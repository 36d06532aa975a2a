// Every query against brute force, near the origin and 10 km from it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HIT_STRIDE } from 'cairn-physics';
import { add, bestGapOf, distanceOf, dot, gapAlong, length, piecesOf } from './geometry.js';
import { pointPiece, scale, sub, swept } from './geometry.js';
import { Dice, randomFilter, randomWorld } from './random-world.js';
import { assertNear, toList } from './support.js';

const WORLDS = Number(process.env.WORLDS ?? 4);
const EXACT = 2e-4; // m
const DEEP = 2e-3; // m, for the depth of an overlap.
const ORIGIN = [0, 0, 0];

/** `check` returns how many hits it saw, so that no test passes on misses alone. */
function inRandomWorlds(name, rounds, check) {
  test(name, async (t) => {
    let hitCount = 0;
    for (let seed = 0; seed < WORLDS; seed++) {
      const dice = new Dice(seed, seed % 2 ? [10_000, -7000, 10_000] : ORIGIN);
      const { world, things } = await randomWorld(t, dice);
      const hash = world.hash();
      for (let round = 0; round < rounds; round++) {
        try {
          hitCount += check({ world, things, dice, ...randomFilter(dice, things) });
        } catch (error) {
          assert.fail(`World ${seed}, round ${round}: ${error.stack}`);
        }
      }
      assert.equal(world.hash(), hash);
    }
    assert.ok(hitCount > (WORLDS * rounds) / 10, `only ${hitCount} hits`);
  });
}

const pairsOf = (as, bs) => as.flatMap((a) => bs.map((b) => [a, b]));

function leastDistance(as, bs, cutoff = Infinity) {
  let least = Infinity;
  for (const [a, b] of pairsOf(as, bs)) {
    least = Math.min(least, distanceOf(a, b, Math.min(cutoff, least)));
  }
  return least;
}

const isOn = (point, pieces, margin = EXACT) =>
  leastDistance([pointPiece(toList(point))], pieces) <= margin;

/** Checks that the hits are in order, each of its own child, and pairs every child with its hit. */
function match(hits, children) {
  const order = (a, b) => a.distance - b.distance || a.body.slot - b.body.slot || a.child - b.child;
  hits.forEach((hit, i) => assert.ok(i === 0 || order(hits[i - 1], hit) < 0, 'out of order'));
  const matches = children.map(({ body, child, pieces }) => ({
    pieces,
    hit: hits.find((hit) => hit.body === body && hit.child === child),
  }));
  assert.equal(matches.filter(({ hit }) => hit).length, hits.length, 'a hit is not admitted');
  return matches;
}

/** Until its hit the way is clear. There the mover is `skin` off, and the normal parts the two. */
function checkPath(movers, { direction, maxDistance, skin = 0 }, pieces, hit) {
  const end = scale(direction, hit?.distance ?? maxDistance);
  const way = movers.map((mover) => swept(mover, ORIGIN, end));
  for (const [a, b] of pairsOf(way, pieces)) {
    const distance = distanceOf(a, b, skin);
    const gap = distance > 0 ? distance : -depthOf(a, b, hit);
    assert.ok(gap >= skin - EXACT, `it goes ${skin - gap} m too deep`);
  }
  if (!hit) return;
  const stopped = movers.map((mover) => swept(mover, end, end));
  const normal = toList(hit.normal);
  const gaps = pairsOf(pieces, stopped).filter(([a, b]) => distanceOf(a, b, 1) < skin + EXACT);
  assert.ok(
    gaps.some(([a, b]) => Math.abs(gapAlong(a, b, normal) - skin) < 2 * EXACT),
    'normal',
  );
  assert.ok(dot(normal, direction) < 0 && Math.abs(length(normal) - 1) < 1e-5);
  assert.ok(isOn(hit.point, pieces, 5 * EXACT), 'the point is off the body');
  assert.ok(isOn(hit.point, stopped, skin + 5 * EXACT), 'the point is off the mover');
}

/** At most how deep two pieces overlap. */
function depthOf(a, b, hit) {
  const along = hit ? gapAlong(b, a, toList(hit.normal)) : -Infinity;
  return -(along > -EXACT ? along : bestGapOf(a, b));
}

inRandomWorlds('rays', 60, ({ world, dice, filter, children }) => {
  const ray = { origin: dice.place(6), direction: dice.direction(), maxDistance: 12, filter };
  const hits = world.raycastAll(ray);
  const start = [pointPiece(ray.origin)];
  for (const { pieces, hit } of match(hits, children)) {
    if (leastDistance(start, pieces, 0) === 0) assert.equal(hit, undefined);
    else checkPath(start, ray, pieces, hit);
    // A line through a triangle is no deeper in it than one that touches it.
    if (!hit || pieces.length === 1) continue;
    const early = swept(start[0], ORIGIN, scale(ray.direction, hit.distance - 0.01));
    assert.ok(leastDistance([early], pieces, 0) > 0);
  }
  for (const { pieces } of match(hits, children).filter((m) => !m.hit && m.pieces.length > 1)) {
    assert.ok(leastDistance([swept(start[0], ORIGIN, scale(ray.direction, 12))], pieces, 0) > 0);
  }
  const [first = null] = hits;
  assert.deepEqual(world.raycast(ray), first);
  assert.equal(world.raycastAny(ray), first !== null);

  const flat = new Float64Array(HIT_STRIDE);
  const rays = new Float64Array([...ray.origin, ...ray.direction, 12]);
  assert.equal(world.raycastBatch(rays, flat, filter), first ? 1 : 0);
  const expected = first
    ? [first.body.slot, first.child, first.distance, ...[first.point, first.normal].flatMap(toList)]
    : [-1, 0, 0, 0, 0, 0, 0, 0, 0];
  assert.deepEqual([...flat], expected);
  return hits.length;
});

inRandomWorlds('shape casts', 12, ({ world, dice, filter, children }) => {
  const probe = dice.solid();
  const skin = dice.pick([0, 0, 0.01, 0.2]);
  const cast = { ...probe, direction: dice.direction(), maxDistance: 6, skin, filter };
  const movers = piecesOf(probe);
  const hits = world.shapeCastAll(cast);
  assert.deepEqual(world.shapeCast(cast), hits[0] ?? null);
  const matches = match(hits, children);
  const startsClear = ({ pieces }) => leastDistance(movers, pieces, 1) > skin + 2e-3;
  // What it starts on may hide a shallow hit on something else.
  if (!matches.every(startsClear)) {
    const clear = children.filter(startsClear).map(({ body }) => body);
    const touched = children.filter((child) => !startsClear(child)).map(({ body }) => body);
    const predicate = (body) => clear.includes(body) && !touched.includes(body);
    const rest = world.shapeCastAll({ ...cast, filter: { sensors: filter?.sensors, predicate } });
    matches.splice(
      0,
      Infinity,
      ...match(
        rest,
        children.filter(({ body }) => predicate(body)),
      ),
    );
  }
  for (const { pieces, hit } of matches) checkPath(movers, cast, pieces, hit);
  return matches.filter(({ hit }) => hit).length;
});

function checkOverlaps(hits, children, probePieces) {
  for (const { pieces, hit } of match(hits, children)) {
    const distance = leastDistance(probePieces, pieces, EXACT);
    assert.ok(hit ? distance <= EXACT : distance > 0, `${distance} m apart`);
  }
  return hits.length;
}

inRandomWorlds('overlaps of a shape', 25, ({ world, dice, filter, children }) => {
  const probe = dice.chance(0.1) ? dice.surface('mesh') : dice.solid();
  return checkOverlaps(world.overlap({ ...probe, filter }), children, piecesOf(probe));
});

inRandomWorlds('overlaps of a point', 60, ({ world, dice, things, filter, children }) => {
  const point = add(dice.pick(things.slice(1)).pieces[0].center, dice.vector(-0.4, 0.4));
  return checkOverlaps(world.overlapPoint({ point, filter }), children, [pointPiece(point)]);
});

inRandomWorlds('overlaps of a box', 25, ({ world, dice, filter, children }) => {
  const [position, size] = [dice.place(), dice.vector(0, 5)];
  size[dice.pick([0, 1, 2])] *= dice.pick([0, 1, 1, 100]);
  const [min, max] = [-0.5, 0.5].map((side) => add(position, scale(size, side)));
  const pieces = piecesOf({ shape: { type: 'box', size }, position });
  return checkOverlaps(world.overlapBox({ min, max, filter }), children, pieces);
});

/** The normal runs from a to b. */
function checkSeparation(as, bs, { distance, pointA, normal }) {
  const overlapping = pairsOf(as, bs).filter(([a, b]) => distanceOf(a, b, 0) === 0);
  const margin = overlapping.length > 0 ? DEEP : EXACT;
  if (overlapping.length === 0) assertNear(distance, leastDistance(as, bs), EXACT);
  const along = ([a, b]) => gapAlong(a, b, toList(normal));
  const fits = (pair) => Math.abs(along(pair) - distance) < 2 * margin;
  const pair = (overlapping.length > 0 ? overlapping : pairsOf(as, bs)).filter(fits);
  assert.ok(pair.length > 0, 'the normal does not part them by the distance');
  if (overlapping.length > 0) {
    const trials = pair.map(([a, b]) => bestGapOf(a, b));
    assert.ok(Math.min(...trials) < distance + DEEP, `${trials} is a shorter way than ${distance}`);
  }
  const pointB = add(toList(pointA), scale(toList(normal), distance));
  assert.ok(isOn(pointA, as, 5 * margin), 'the first point is off its shape');
  assert.ok(leastDistance([pointPiece(pointB)], bs) < 5 * margin, 'the second point is off');
}

inRandomWorlds('the nearest bodies', 12, ({ world, dice, filter, children }) => {
  const probe = dice.chance(0.4) ? { point: dice.place() } : dice.solid();
  const own = probe.point ? [pointPiece(probe.point)] : piecesOf(probe);
  const hits = world.nearestAll({ ...probe, maxDistance: 1.5, filter });
  for (const { pieces, hit } of match(hits, children)) {
    if (hit) checkSeparation(pieces, own, { ...hit, pointA: hit.point });
    else assert.ok(leastDistance(own, pieces, 1.5) > 1.5 - EXACT);
  }
  assert.deepEqual(world.nearest({ ...probe, maxDistance: 1.5, filter }), hits[0] ?? null);
  if (hits.length > 0) assert.deepEqual(world.nearest({ ...probe, filter }), hits[0]);
  return hits.length;
});

inRandomWorlds('closest points', 25, ({ world, dice, things }) => {
  const a = dice.pick(dice.chance(0.3) ? things.slice(0, 3) : things);
  const other = dice.pick(things.slice(1).filter((thing) => thing !== a));
  const probe = dice.chance(0.2) ? dice.surface('mesh') : dice.solid();
  if (!a.pieces[0].up && dice.chance(0.7))
    probe.position = add(a.pieces[0].center, dice.vector(-1, 1));
  const [b, bs] = dice.chance(0.3) ? [other.body, other.pieces] : [probe, piecesOf(probe)];
  const found = world.closestPoints({ a: a.body, b });
  checkSeparation(a.pieces, bs, found);
  const ofChild = (pieces, number) => pieces.filter(({ child }) => child === number);
  checkSeparation(ofChild(a.pieces, found.childA), ofChild(bs, found.childB), found);
  const between = sub(toList(found.pointB), toList(found.pointA));
  assertNear(between, scale(toList(found.normal), found.distance), 1e-5);
  assertNear(world.closestPoints({ a: b, b: a.body }).distance, found.distance, DEEP);
  return 1;
});
