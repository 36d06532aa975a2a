import {
  encodeLink,
  SHORT_LINK_LENGTH,
  stringifyRecording,
  type Recording,
} from 'cairn-physics/replay';
import type { Viewer } from '../viewer.js';
import { download } from './download.js';
import { reasonOf, showBriefMessage, showMessage, type Offer } from './messages.js';

const counts = new Intl.NumberFormat('en');

/** Puts a link to the run in the address bar, and on the clipboard where the browser allows it. */
export async function share({ simulation, orbit }: Viewer): Promise<void> {
  if (!simulation) return;
  const recording = simulation.playback.seal();
  recording.camera = orbit.describe();
  const url = new URL(location.href);
  try {
    url.hash = encodeLink(recording);
    // Unlike setting location.hash, this does not open the scene again.
    history.replaceState(null, '', url);
  } catch (error) {
    showMessage(`This run could not be put in a link. ${reasonOf(error)}`, offerFile(recording));
    return;
  }
  const { length } = url.href;
  const offer = length > SHORT_LINK_LENGTH ? offerFile(recording) : undefined;
  const isCopied = await copy(url.href);
  const where = isCopied ? 'Link copied.' : 'The link is in the address bar, ready to copy.';
  if (offer) {
    const warning = `It has ${counts.format(length)} characters, and some apps cut off a link that long.`;
    showMessage(`${where} ${warning}`, offer);
  } else (isCopied ? showBriefMessage : showMessage)(`${where} It replays this run exactly.`);
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Of the run as it is now, though it goes on. */
function offerFile(recording: Recording): Offer {
  const file = new Blob([stringifyRecording(recording)], { type: 'application/json' });
  return {
    label: 'Save as a file',
    accept() {
      download(file, `${recording.scene.name?.slice(0, 60) || 'Scene'}.cairn.json`);
      showMessage('Saved. To replay the file, drop it on this page, or press O.');
    },
  };
}
