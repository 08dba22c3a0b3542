import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from '../../scripts/package/root.ts';

export type Renderer = 'forward_plus' | 'gl_compatibility';

export interface ProbeOptions {
  /** Draws on a virtual screen. Without one, Godot runs headless. */
  renderer?: Renderer;
  size?: string;
}

/** A script that fails leaves Godot running. A sweep of a whole city needs longer than a test. */
const LONGEST_S = process.env.ROADLOOM_GODOT_S ?? '280';
const COMPLAINT = /^\s*(SCRIPT |SHADER |USER )?(ERROR|WARNING)\b.*/gm;
/** A virtual screen has no V-Sync. */
const OF_THE_SCREEN = /V-Sync/;

/** A Godot project in a folder, with the scripts of `test/godot/probes` in it. Godot's own settings stay in there too. */
export class GodotProject {
  readonly folder: string;

  constructor(folder: string, from?: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
    if (from) cpSync(from, folder, { recursive: true });
    else writeFileSync(join(folder, 'project.godot'), 'config_version=5\n');
    cpSync(inRoot('test/godot/probes'), join(folder, 'probes'), { recursive: true });
  }

  /** Adds lines to `project.godot`. A later line wins. */
  configure(section: string, ...lines: string[]): void {
    appendFileSync(join(this.folder, 'project.godot'), `\n[${section}]\n${lines.join('\n')}\n`);
  }

  /** Runs Godot, and gives what it printed. It throws at any error or warning. */
  run(args: string[], { renderer, size = '480x270' }: ProbeOptions = {}): string {
    const drawn = ['--rendering-method', `${renderer}`, '--resolution', size, '--audio-driver', 'Dummy'];
    const godot = ['timeout', LONGEST_S, 'godot', '--path', this.folder];
    const [program, ...words] = renderer ? ['xvfb-run', '-a', ...godot, ...drawn] : [...godot, '--headless'];
    const home = join(this.folder, '.home');
    // Mesa's software renderer would spend longer optimizing the shaders than drawing a few small frames.
    const env = {
      ...process.env,
      GALLIVM_PERF: 'nopt',
      XDG_CONFIG_HOME: home,
      XDG_DATA_HOME: home,
      XDG_CACHE_HOME: home,
    };
    const { status, stdout, stderr } = spawnSync(program, [...words, ...args], {
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const complaints = `${stdout}\n${stderr}`.match(COMPLAINT)?.filter((line) => !OF_THE_SCREEN.test(line)) ?? [];
    if (status !== 0 || complaints.length > 0)
      throw new Error(`Godot ended with status ${status}:\n${stderr.slice(0, 3000)}\n${stdout.slice(-1000)}`);
    return stdout;
  }

  /** Gives the names of all that Godot has imported so far. */
  import(): string[] {
    this.run(['--import']);
    return [
      ...new Set(readdirSync(join(this.folder, '.godot/imported')).map((name) => name.replace(/-\w{32}\..*/, ''))),
    ];
  }

  /** Runs a probe at 60 frames for each second of the game, as fast as it can, and gives what it found. */
  probe<Found>(name: string, options: object, how?: ProbeOptions): Found {
    return foundIn(this.run(['--fixed-fps', '60', '-s', `probes/${name}.gd`, '--', JSON.stringify(options)], how));
  }
}

export function foundIn<Found>(printed: string): Found {
  const [, json] = /^FOUND (.*)$/m.exec(printed) ?? [];
  if (json === undefined) throw new Error(`The probe found nothing:\n${printed}`);
  return JSON.parse(json);
}
