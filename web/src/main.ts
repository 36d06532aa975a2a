import { loadCairn, loadThreads } from 'cairn-physics';
import type { Viewport } from './draw/orbit.js';
import { Stage } from './draw/stage.js';
import { connectExport } from './export/dialog.js';
import { connectControls, showPaused } from './page/controls.js';
import { element } from './page/elements.js';
import { showMark } from './page/mark.js';
import { hideMessage, reasonOf, showFailure, showMessage } from './page/messages.js';
import { Opener } from './page/open.js';
import { Picker } from './page/picker.js';
import { showStats } from './page/stats.js';
import { connectTimeline, showTimeline } from './page/timeline.js';
import { THREADS } from './play/threads.js';
import { Viewer } from './viewer.js';

declare global {
  /** For the browser's console, and for tests. */
  var viewer: Viewer | undefined;
}

const CONTEXT_LOST = 'The browser has taken the graphics away. The scene goes on when they return.';

async function start(): Promise<void> {
  const stage = Stage.create(element('view') as HTMLCanvasElement);
  if (!stage) {
    showFailure(
      'Cairn draws with WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.',
    );
    return;
  }
  try {
    const isThreaded = THREADS > 1 && (await loadThreads());
    if (!isThreaded) await loadCairn();
  } catch (error) {
    showFailure(`The physics engine could not be loaded. ${reasonOf(error)}`);
    return;
  }

  const viewer = new Viewer(stage, {
    onPause: showPaused,
    onProgress(simulation) {
      showStats(simulation);
      showMark(simulation);
    },
    onFrame: showTimeline,
    onError: (error) => showMessage(`The simulation has stopped. ${reasonOf(error)}`),
    onContext: (lost) => (lost ? showMessage(CONTEXT_LOST) : hideMessage()),
  });
  const picker = new Picker();
  connectControls(viewer, picker);
  connectTimeline(viewer);
  connectExport(viewer);
  viewer.setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);

  await new Opener(viewer, picker).openAddress();
  const resizes = new ResizeObserver(() => viewer.resize(measureViewport()));
  for (const id of ['view', 'description', 'replay']) resizes.observe(element(id));

  globalThis.viewer = viewer;
  document.body.dataset.state = 'ready';
}

function measureViewport(): Viewport {
  const { width, height } = element('view').getBoundingClientRect();
  // The figures lie across the top of a phone, but beside the scene in a wide window.
  const stats = element('stats').getBoundingClientRect();
  const above = stats.left < width / 2 ? stats : element('scenes').getBoundingClientRect();
  const below = element('timeline').getBoundingClientRect();
  return { width, height, top: above.bottom, bottom: height - below.top };
}

start().catch((error: unknown) => showFailure(`Cairn could not start. ${reasonOf(error)}`));
