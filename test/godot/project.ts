import { join } from 'node:path';
import { expect } from 'vitest';
import { useCli } from '../support/cli.ts';
import { GodotProject } from '../support/godot.ts';

/** A project that lasts for the suite, and a way to build into a folder of it. */
export function useProject(from?: string) {
  const cli = useCli();
  const project = new GodotProject(join(cli.folder, 'game'), from);
  const tryBuild = (input: string, folder: string, ...flags: string[]) =>
    cli.run(['build', input, '-o', join(project.folder, folder), '--engine', 'godot', ...flags]);
  function build(input: string, folder: string, ...flags: string[]) {
    const { status, stdout, stderr } = tryBuild(input, folder, ...flags);
    expect(status, stderr).toBe(0);
    return stdout + stderr;
  }
  return { cli, project, build, tryBuild, inProject: (...parts: string[]) => join(project.folder, ...parts) };
}
