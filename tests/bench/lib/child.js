// One job in a process of its own. The result is the last line of its output.
import { perform } from './perform.js';
import { installedFiles } from './rivals.js';

const result = await perform(JSON.parse(process.argv[2]), installedFiles);
process.stdout.write(`\n${JSON.stringify(result)}\n`, () => process.exit(0));
