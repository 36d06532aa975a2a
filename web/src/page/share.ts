import type { Scene } from 'cairn-physics';
import { fragmentOfScene } from './address.js';
import { reasonOf, showBriefMessage, showMessage } from './messages.js';

/** Puts the scene in the address bar, and on the clipboard where the browser allows it. */
export async function share(scene: Scene): Promise<void> {
  try {
    // Unlike setting location.hash, this does not open the scene again.
    history.replaceState(null, '', fragmentOfScene(scene));
  } catch (error) {
    showMessage(`This scene could not be put in a link. ${reasonOf(error)}`);
    return;
  }
  try {
    await navigator.clipboard.writeText(location.href);
    showBriefMessage('Link copied. It opens this scene from its start.');
  } catch {
    showMessage('The link to this scene is in the address bar, ready to copy.');
  }
}
