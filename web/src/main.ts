import { loadCairn, loadThreads } from 'cairn-physics';
import { Recording } from 'cairn-physics/replay';
import type { Viewport } from './draw/orbit.js';
import { Stage } from './draw/stage.js';
import { OPENING, readFragment, type Choice } from './page/address.js';
import { connectControls, showPaused } from './page/controls.js';
import { element, setText } from './page/elements.js';
import { showKeys } from './page/keys.js';
import { hideMessage, reasonOf, showFailure, showMessage } from './page/messages.js';
import { Picker } from './page/picker.js';
import { showStats } from './page/stats.js';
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
    onProgress: showStats,
    onError: (error) => showMessage(`The simulation has stopped. ${reasonOf(error)}`),
    onContext: (lost) => (lost ? showMessage(CONTEXT_LOST) : hideMessage()),
  });
  const picker = new Picker();
  connectControls(viewer, picker);
  viewer.setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);

  openAddress(viewer, picker);
  addEventListener('hashchange', () => openAddress(viewer, picker));
  const resizes = new ResizeObserver(() => viewer.resize(measureViewport()));
  for (const id of ['view', 'description']) resizes.observe(element(id));

  globalThis.viewer = viewer;
  document.body.dataset.state = 'ready';
}

/** A link that fails leaves the scene that was open, or else the opening one. */
function openAddress(viewer: Viewer, picker: Picker): void {
  try {
    open(readFragment(location.hash), viewer, picker);
    hideMessage();
  } catch (error) {
    showMessage(`This link could not be opened. ${reasonOf(error)}`);
    if (!viewer.simulation) open(OPENING, viewer, picker);
  }
}

function open({ scene, id }: Choice, viewer: Viewer, picker: Picker): void {
  viewer.open(new Recording(scene));
  picker.mark(id);
  showKeys(viewer.simulation!.world);
  const title = scene.name || id || 'Shared scene';
  document.title = `${title} · Cairn`;
  setText('title', title);
  setText('description', scene.description ?? '');
}

function measureViewport(): Viewport {
  const { width, height } = element('view').getBoundingClientRect();
  // The figures lie across the top of a phone, but beside the scene in a wide window.
  const stats = element('stats').getBoundingClientRect();
  const above = stats.left < width / 2 ? stats : element('scenes').getBoundingClientRect();
  const dock = element('dock').getBoundingClientRect();
  return { width, height, top: above.bottom, bottom: height - dock.top };
}

start().catch((error: unknown) => showFailure(`Cairn could not start. ${reasonOf(error)}`));
