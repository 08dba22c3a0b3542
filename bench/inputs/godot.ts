import { join } from 'node:path';
import { GodotProject } from '../../test/support/godot.ts';
import { bundledCli, hasProgram, runNode, scratchFolder } from './programs.ts';

export const lacksGodot = () =>
  ['godot', 'xvfb-run'].every(hasProgram) ? undefined : 'It needs xvfb-run, and godot from scripts/godot/install.sh.';

/** A project with this input built into its folder `town`. */
export async function projectOf(input: string, ...flags: string[]): Promise<GodotProject> {
  const folder = scratchFolder();
  const project = new GodotProject(join(folder, 'game'));
  await runNode([
    await bundledCli(folder),
    'build',
    input,
    '-o',
    join(project.folder, 'town'),
    '--engine',
    'godot',
    ...flags,
  ]);
  project.import();
  return project;
}
