import { openExport } from '../export/dialog.js';
import type { Tool } from '../play/pointer.js';
import type { Viewer } from '../viewer.js';
import { element, setText } from './elements.js';
import { acceptOffer, hideMessage } from './messages.js';
import type { Picker } from './picker.js';
import { share } from './share.js';

const HINTS: Record<Tool, string> = matchMedia('(pointer: coarse)').matches
  ? {
      drag: 'Drag a body to throw it, or the ground to look around.',
      shoot: 'Tap to shoot a ball. Drag to look around.',
      probe: 'Tap to cast a ball and a bouncing ray, which move nothing.',
      slice: 'Draw a line through bodies to cut them, or tap one to shatter it.',
      blast: 'Tap to set off an explosion. Drag to look around.',
    }
  : {
      drag: 'Drag a body to throw it, or the ground to look around. Scroll to zoom. B shoots a ball.',
      shoot: 'Click to shoot a ball. Drag to look around. Scroll to zoom.',
      probe: 'Point to cast a ball, and a ray that bounces on from it. Neither moves anything.',
      slice: 'Draw a line through bodies to cut them, or click one to shatter it.',
      blast: 'Click to set off an explosion. Drag to look around. Scroll to zoom.',
    };

/** Connects the dock's buttons and the keyboard to the viewer. */
export function connectControls(viewer: Viewer, picker: Picker): void {
  const buttons: Record<string, () => void> = {
    pause: () => viewer.setPaused(!viewer.paused),
    step: () => viewer.step(),
    reset: () => viewer.reset(),
    drag: () => chooseTool(viewer, 'drag'),
    shoot: () => chooseTool(viewer, 'shoot'),
    probe: () => chooseTool(viewer, 'probe'),
    slice: () => chooseTool(viewer, 'slice'),
    blast: () => chooseTool(viewer, 'blast'),
    share: () => void share(viewer),
    'take-over': () => viewer.takeOver(),
    watch: () => viewer.watchAgain(),
    offer: acceptOffer,
    dismiss: hideMessage,
  };
  for (const [id, action] of Object.entries(buttons)) {
    element(id).addEventListener('click', action);
  }

  const keys = new Map(
    Object.entries({
      ' ': buttons.pause,
      '.': buttons.step,
      ',': () => viewer.stepBack(),
      v: () => openExport(viewer),
      r: buttons.reset,
      d: buttons.drag,
      s: buttons.shoot,
      p: buttons.probe,
      k: buttons.slice,
      e: buttons.blast,
      x: () => viewer.pointer.blast(),
      l: buttons.share,
      o: () => element('file').click(),
      escape: buttons.dismiss,
      b: () => viewer.pointer.shoot(),
      f: () => viewer.frame(),
      arrowleft: () => picker.turn(-1),
      arrowright: () => picker.turn(1),
    }),
  );
  addEventListener('keydown', (event) => {
    const action = keys.get(event.key.toLowerCase());
    if (!action || belongsToBrowser(event)) return;
    event.preventDefault();
    if (!event.repeat || ['.', ',', 'b'].includes(event.key)) action();
  });

  // A mouse leaves no focus on a button, or Space would press it again instead of pausing.
  for (const id of ['dock', 'replay', 'export']) {
    element(id).addEventListener('mousedown', (event) => event.preventDefault());
  }
  chooseTool(viewer, 'drag');
}

export function showPaused(paused: boolean): void {
  element('pause').classList.toggle('paused', paused);
  setText('pause-label', paused ? 'Play' : 'Pause');
}

function chooseTool(viewer: Viewer, tool: Tool): void {
  viewer.pointer.setTool(tool);
  for (const id of Object.keys(HINTS)) element(id).ariaPressed = String(id === tool);
  setText('hint', HINTS[tool]);
}

function belongsToBrowser(event: KeyboardEvent): boolean {
  const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
  return pressesButton || event.ctrlKey || event.metaKey || event.altKey;
}
