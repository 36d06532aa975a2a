export { applyInput } from './apply.js';
export { findGrab } from './grab.js';
export type { Input, InputOf, TimedInput } from './inputs.js';
export { Playback, type PlaybackOptions, type Verdict } from './playback.js';
export { Recording, type Checkpoint } from './recording.js';
export { roundInput } from './round.js';
export { SIMULATION_VERSION } from './version.js';
