/**
 * Carries out a job: `task` names a file in tasks/, `engine` one in engines/, and the rest is for
 * the task. The result has a `value`, of which less is better, and perhaps a `fault`.
 */
export async function perform(job, files) {
  const { task = 'steps', engine = 'Cairn' } = job;
  const { load } = await import(`../engines/${engine.toLowerCase()}.js`);
  const { measure } = await import(`../tasks/${task}.js`);
  return measure(job, await load(files));
}
