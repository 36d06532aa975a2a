export { Clip, type ClipOptions } from './clip.js';
