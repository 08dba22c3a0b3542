import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';
import { scratchFolder } from '../support/paths.ts';

const cli = useCli();

function generate(files: Record<string, string>, ...flags: string[]) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { status, stderr } = cli.run(['generate', Object.keys(files)[0], '-o', 'out.json', ...flags], cwd);
  const out = join(cwd, 'out.json');
  return { status, stderr, text: existsSync(out) ? readFileSync(out, 'utf8') : undefined };
}

const LANE = `import { insertNode } from 'roadloom';
import type { Script } from 'roadloom/generate';

export default function (script: Script): void {
  script.pen({ x: 0, z: 0 }).straight(script.setting('lengthM', 100) + script.random.int(50));
  script.edit(insertNode, Object.keys(script.world.roads)[0], 30);
}
`;

describe('roadloom generate with a script', () => {
  it('runs TypeScript with a seed and settings, in a folder without the package', () => {
    const { status, text = '' } = generate({ 'lane.ts': LANE }, '--seed', '7', '--set', 'lengthM=400');
    expect(status).toBe(0);
    const depthsM = Object.values<{ z: number }>(JSON.parse(text).nodes).map(({ z }) => -z);
    expect(depthsM).toHaveLength(3);
    expect(Math.max(...depthsM)).toBeGreaterThanOrEqual(400);
  });

  it('names the line of a bad call, and the calls that led there', () => {
    const { status, stderr, text } = generate({
      'main.ts': "import { lane } from './parts.ts';\n\nexport default (script: unknown) => {\n  lane(script);\n};\n",
      'parts.ts':
        'type Any = any;\nexport function lane(script: Any) {\n  script.pen({ x: 0, z: 0 })\n    .straight(-5);\n}',
    });
    expect([status, text]).toEqual([2, undefined]);
    expect(stderr).toMatch(/parts\.ts.*line 4, column 6.*lengthM is -5.*called from main\.ts:4:3/s);
  });

  it.each([
    ['a slip of syntax', 'export default () => {\n  const = 1;\n};', /line 2, column 9/],
    ['its own exception', 'export default async (s) => {\n  await 0;\n  s.pen.go.on();\n};', /line 3.*TypeError/s],
    ['a name that the library lacks', "\nimport { bild } from 'roadloom';\nexport default bild;", /line 2.*bild/s],
    ['a promise that never settles', 'export default () => new Promise(() => {});', /waits for ever/],
  ])('refuses %s', (_, code, message) => {
    const { status, stderr, text } = generate({ 'world.js': code });
    expect([status, text]).toEqual([2, undefined]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('node_modules');
  });

  it('refuses a setting that the script does not read', () => {
    expect(generate({ 'lane.ts': LANE }, '--set', 'lenghtM=4').stderr).toMatch(/no setting "lenghtM".*lengthM/s);
  });
});
