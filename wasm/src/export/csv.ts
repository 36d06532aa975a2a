// A clip as RFC 4180 text.
import { AT, type Frame, type Track } from './track.js';

const HEADER = 'step,time,id,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\r\n';

/** Where a spreadsheet would start a formula. Some split at these marks even within quotes. */
const FORMULA = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

export function* writeCsv(
  frames: readonly Frame[],
  tracks: readonly Track[],
): Generator<string, void> {
  const rows = tracks.flatMap((track) => {
    if (!('id' in track.subject)) return [];
    const { id, name = '' } = track.subject;
    return { track, id, label: `${id},${quote(name)}`, nextSample: 0, values: '' };
  });
  rows.sort((a, b) => a.id - b.id);
  yield HEADER;
  for (const [frame, { step, time }] of frames.entries()) {
    const start = `${step},${round(time)}`;
    let chunk = '';
    for (const row of rows) {
      const { track } = row;
      if (frame < track.first || frame > track.last) continue;
      if (frame === track.frameOf(row.nextSample)) row.values = spell(track.get(row.nextSample++));
      chunk += `${start},${row.label},${row.values}\r\n`;
    }
    yield chunk;
  }
}

function quote(name: string): string {
  return `"${name.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
}

/** Positions are doubles. The rest are 32-bit floats, which nine digits give back exactly. */
function spell(sample: Float64Array): string {
  return [
    ...sample.subarray(AT.position, AT.rotation),
    ...sample.subarray(AT.rotation).map(round),
  ].join();
}

function round(value: number): number {
  return Number(value.toPrecision(9));
}
