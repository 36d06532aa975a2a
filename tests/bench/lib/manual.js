// Puts figures in their places in the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, type } from 'node:os';
import { join } from 'node:path';
import { Failure, ROOT } from '../../../scripts/lib/process.js';

const PAGE = join(ROOT, 'docs/performance.md');

/** Parts can be measured apart, so each says where it was. */
function provenance(command) {
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()}`;
  return `Measured by \`${command}\` on ${machine}, Node ${process.versions.node}.`;
}

export function writeFigures(part, text, command) {
  const page = readFileSync(PAGE, 'utf8');
  const [opening, closing] = [`<!-- figures: ${part} -->`, '<!-- end of figures -->'];
  const start = page.indexOf(opening);
  const end = page.indexOf(closing, start);
  if (start < 0 || end < 0) throw new Failure(`${PAGE} needs ${opening}, and ${closing} after it.`);
  writeFileSync(
    PAGE,
    [page.slice(0, start) + opening, text, provenance(command), page.slice(end)].join('\n\n'),
  );
}
