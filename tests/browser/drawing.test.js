// What is drawn, read from the pixels and checked against the engine's own rays.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { encodeLink } from 'cairn-physics/replay';
import { nextFrames, useBrowser } from './browser.js';
import { distance, press, readDrawnPositions, toScreen } from './viewer.js';

const camera = { position: [0, 0, 12], target: [0, 0, 0] };
const linkTo = (...bodies) => `#${encodeLink({ camera, gravity: [0, 0, 0], bodies })}`;
const box = (...size) => ({ type: 'box', size });
const CORNERS = [-1, -1, -1, 2, -1, 0, 0, 2, 0, 0, 0, 1.5];

/** Each pixel of a grid over the picture: [red, green, blue], and the normal that a ray finds. */
async function sample(page, side) {
  await nextFrames(page);
  return page.evaluate((count) => {
    const { stage, orbit, simulation } = window.viewer;
    stage.render(orbit.camera, true); // A picture can be read only in the task that drew it.
    const gl = stage.renderer.getContext();
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const origin = orbit.camera.position;
    // The controls push the camera's target up the picture, and the grid's middle goes with it.
    const lift = orbit.camera.view.offsetY / orbit.camera.view.fullHeight;
    return Array.from({ length: count * count }, (_, i) => {
      const x = Math.floor((((i % count) + 0.5) / count) * width);
      const y = Math.floor((((Math.floor(i / count) + 0.5) / count + lift) % 1) * height);
      const direction = origin.clone().set((2 * x + 1) / width - 1, (2 * y + 1) / height - 1, 0.5);
      direction.unproject(orbit.camera).sub(origin);
      const start = 4 * (y * width + x);
      const normal = simulation.world.raycast({ origin, direction })?.normal;
      return { color: [...pixels.subarray(start, start + 3)], normal };
    });
  }, side);
}

const readMiddle = async (page) => (await sample(page, 1))[0].color;

/** Sky and pale patterns have little more red than green. */
const isRed = ({ color: [red, green] }) => red > 1.15 * green + 10;

const SHAPES = {
  box: box(2, 3, 1),
  sphere: { type: 'sphere', radius: 1.5 },
  bucket: { type: 'cylinder', radiusTop: 1.5, radiusBottom: 0.7, height: 3 },
  cone: { type: 'cone', radius: 1.5, height: 3 },
  pear: { type: 'capsule', radiusTop: 0.4, radiusBottom: 1.3, height: 2 },
  'swallowed pear': { type: 'capsule', radiusTop: 1.6, radiusBottom: 0.2, height: 1 },
  hull: { type: 'hull', points: CORNERS },
  mesh: { type: 'mesh', vertices: CORNERS, indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] },
  field: { type: 'heightField', heights: [0, 2, 0, 1, -1, 1], columns: 3, rows: 2, size: [4, 3] },
};

/** Shears and mirrors the only body's shape. */
function distort(page, shape) {
  return page.evaluate((inner) => {
    const children = [{ shape: inner, rotation: [2, 1, 1.5, 4], position: [0.3, 0, 0] }];
    window.viewer.simulation.world.bodies[0].setShape(
      { type: 'compound', children },
      [-1.4, 0.8, 1],
    );
  }, shape);
}

describe('drawing', () => {
  const visit = useBrowser();
  const red = { type: 'kinematic', shape: box(1, 1, 1), color: '#d00000' };

  test('every shape covers the pixels that rays hit, when sheared and mirrored', () =>
    visit(linkTo({ ...red, shape: box(9, 9, 9) }), {}, async (page) => {
      for (const [name, shape] of Object.entries(SHAPES)) {
        await distort(page, shape);
        const samples = await sample(page, 60);
        const hits = samples.filter(({ normal }) => normal).length;
        const wrong = samples.filter((each) => isRed(each) !== Boolean(each.normal)).length;
        assert.ok(hits > 80 && wrong < 0.1 * hits, `${name}: ${wrong} wrong, of ${hits}`);
        assert.equal((await readDrawnPositions(page)).length, 1);
      }
    }));

  test('a sheared and mirrored shape is lit by its true normals', () =>
    visit(linkTo({ ...red, shape: box(9, 9, 9) }), {}, async (page) => {
      const pill = { type: 'capsule', radius: 2, height: 0 };
      await page.evaluate(
        (shape) => window.viewer.simulation.world.bodies[0].setShape(shape),
        pill,
      );
      const plain = (await sample(page, 60)).filter(({ normal }) => normal);
      await distort(page, pill);
      const gaps = (await sample(page, 30))
        .filter(({ normal }) => normal?.z > 0.5)
        .map(({ normal, color }) => {
          const like = plain.reduce((a, b) =>
            distance(a.normal, normal) < distance(b.normal, normal) ? a : b,
          );
          return Math.abs(like.color[0] - color[0]);
        });
      const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
      assert.ok(mean < 3, `${mean} levels from a plain ball`);
    }));

  test('a mirrored plane is drawn where it collides', () => {
    const shape = { type: 'plane', normal: [1, 1, 0] };
    const slope = { ...red, shape, scale: [-2, 1, 1], position: [0, -0.3, 0] };
    return visit(
      linkTo(slope, { shape: box(0.01, 0.01, 0.01), position: [-5, 0, 0] }),
      {},
      async (page) => {
        const painted = (await sample(page, 30)).filter(isRed);
        assert.ok(painted.length > 200 && painted.every(({ normal }) => normal));
      },
    );
  });

  test('a sensor is lit while something is inside', () => {
    const zone = { type: 'static', shape: box(4, 4, 4), sensor: true };
    const visitor = { shape: box(0.2, 0.2, 0.2), position: [-3, 1.5, 0], velocity: [180, 0, 0] };
    return visit(linkTo(zone, visitor), {}, async (page) => {
      const isWarm = [];
      for (let step = 0; step < 3; step++) {
        const [redness, , blueness] = await readMiddle(page);
        isWarm.push(redness > blueness + 30);
        await press(page, 'Step');
      }
      assert.deepEqual(isWarm, [false, true, false]);
    });
  });

  test("a belt's pattern travels with its surface, though nothing moves", () => {
    const belt = { type: 'static', shape: box(9, 9, 1), color: '#202020' };
    // One step is half the distance from arrow to arrow.
    return visit(linkTo({ ...belt, surfaceVelocity: [24, 0, 0] }), {}, async (page) => {
      const frames = [];
      for (let step = 0; step < 3; step++) {
        frames.push((await sample(page, 12)).map(({ color }) => color[0]));
        await press(page, 'Step');
      }
      const changes = (frame) => frame.filter((level, i) => Math.abs(level - frames[0][i]) > 20);
      assert.ok(changes(frames[1]).length > 15);
      assert.deepEqual(changes(frames[2]), []);
    });
  });

  test('follows removal and a change of type', () => {
    const row = [-3, 0, 3].map((x) => ({ shape: box(1, 1, 1), position: [x, 0, 0] }));
    return visit(linkTo(...row), {}, async (page) => {
      const before = await readMiddle(page);
      await page.evaluate(() => {
        const [first, middle] = window.viewer.simulation.world.bodies;
        first.remove();
        middle.setType('static');
      });
      assert.ok((await readMiddle(page))[0] > before[0] + 50);
      assert.deepEqual((await readDrawnPositions(page)).map(({ x }) => x).toSorted(), [0, 3]);
    });
  });

  test('the probe rests its ball on what the pointer is over', () =>
    visit(linkTo({ ...red, shape: box(6, 6, 2) }), {}, async (page) => {
      await press(page, 'Probe');
      await page.mouse.move(...(await toScreen(page, { x: 1, y: 0.5, z: 1 })));
      await nextFrames(page);
      const { center, radius } = await page.evaluate(() => window.viewer.pointer.probe());
      assert.ok(distance(center, { x: 1, y: 0.5, z: 1 + radius }) < 0.05);
      const isShown = () => page.evaluate(() => window.viewer.probe.group.visible);
      assert.ok(await isShown());
      await press(page, 'Drag');
      await nextFrames(page);
      assert.ok(!(await isShown()));
    }));
});
