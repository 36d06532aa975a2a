import type { World } from 'cairn-physics';
import { playedIn } from '../play/control.js';
import { element, setText } from './elements.js';

const WALKING = 'W A S D walk · Shift runs · Space jumps · R starts again';
const DRIVING =
  'W drives · S brakes and reverses · A D steer · Space is the handbrake · R starts again';

/** Shows the keys that play a scene, if any do. */
export function showKeys(world: World): void {
  const played = playedIn(world);
  element('keys').hidden = !played;
  if (played) setText('keys', 'wheels' in played ? DRIVING : WALKING);
}
