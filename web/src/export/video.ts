// Each frame is drawn and encoded in turn, so a video is smooth however slow the machine is.
import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec } from 'mediabunny';
import { Mp4OutputFormat, Output, QUALITY_HIGH, WebMOutputFormat } from 'mediabunny';
import type { Viewer } from '../viewer.js';
import { replay, type Exported, type Passage } from './passage.js';

const FRAME = 1 / 60; // s, the shortest.
const LONGEST_SIDE = 1920; // Pixels.

export async function exportVideo(passage: Passage, viewer: Viewer): Promise<Exported> {
  const view = viewer.stage.renderer.domElement;
  const [width, height] = sizeFor(view);
  const settings = { width, height, quality: QUALITY_HIGH };
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], settings);
  if (!codec) {
    throw new Error('This browser cannot encode video here. It needs WebCodecs, and https.');
  }
  const format = codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const canvas = new OffscreenCanvas(width, height);
  const picture = canvas.getContext('2d', { alpha: false })!;
  const source = new CanvasSource(canvas, { codec, quality: settings.quality });
  output.addVideoTrack(source);
  try {
    await output.start();
    let last: number | undefined; // s
    for await (const seconds of replay(passage)) {
      const passed = last === undefined ? undefined : seconds - last;
      if (passed !== undefined && passed < 0.99 * FRAME) continue;
      last = seconds;
      viewer.drawNow(passed);
      picture.drawImage(view, 0, 0, width, height);
      await source.add(seconds, passed ?? FRAME);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return { parts: [output.target.buffer!], extension: format.fileExtension.slice(1) };
}

/** H.264 needs even sides. */
function sizeFor({ width, height }: HTMLCanvasElement): number[] {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  return [width, height].map((side) => 2 * Math.ceil((scale * side) / 2));
}
