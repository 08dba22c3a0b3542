import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';
import { projectFor } from './project.ts';

const cli = useCli();
const refusal = (words: RegExp) => ({ status: 2, stderr: expect.stringMatching(words) });
const GENERATE = 'generate town --area 0,0,300,300';
const PICTURE = encode({ width: 2, height: 2, data: Uint8Array.of(0, 51, 102, 255), channels: 1 });

function project() {
  const own = projectFor(cli);
  return { ...own, run: (call: string) => own.run(...call.split(' ')) };
}

describe('a file that a command wrote', () => {
  it.each([
    ['import town.osm -o a.json', 'a.json', '"x": '],
    [`${GENERATE} -o a.json`, 'a.json', '"x": '],
    ['map world.json --no-check -o a.svg', 'a.svg', '<path'],
    ['map world.json --no-check --size 200 -o a.png', 'a.png', 'IEND'],
  ])('is replaced by "%s" until it is changed, and then only by force', (call, name, spot) => {
    const { run, read, write } = project();
    for (const _ of ['first', 'again']) expect(run(call).status).toBe(0);
    const written = read(name);
    const edited = Buffer.from(written.toString('latin1').replace(spot, `${spot} `), 'latin1');
    write(name, edited);
    expect(run(call)).toMatchObject(refusal(/changed since.*--force/));
    expect(read(name).equals(edited)).toBe(true);
    expect(run(`${call} --force`).status).toBe(0);
    expect(read(name).equals(written)).toBe(true);
  });

  it('is still known with the line ends that Git gives it on Windows, but not by another command', () => {
    const { run, read, write } = project();
    run('import town.osm -o a.json');
    expect(run(`${GENERATE} -o a.json`)).toMatchObject(refusal(/"generate" did not write it/));
    write('a.json', read('a.json').toString().replaceAll('\n', '\r\n'));
    expect(run('import town.osm -o a.json').status).toBe(0);
  });
});

it('a world or a graph written by hand is not replaced', () => {
  const { run, read, write } = project();
  const [world, graph] = ['"roads": {}', '"outputs": {}'].map(
    (rest) => `{\n  "version": 1,\n  "nodes": {},\n  ${rest}\n}`,
  );
  write('world.json', world);
  write('graph.json', graph);
  expect(run(GENERATE)).toMatchObject(refusal(/^world.json: .*in the way/));
  expect(run('import town.osm -o graph.json')).toMatchObject(refusal(/^graph.json: .*in the way/));
  expect([read('world.json'), read('graph.json')].map(String)).toEqual([world, graph]);
});

describe('an input', () => {
  it('stays when it is built into its own folder', () => {
    const { run, read } = project();
    run('build world.json -o x --opendrive');
    const xodr = read('x/world.xodr');
    expect(run('build x/world.xodr -o x --opendrive --force')).toMatchObject(refusal(/world.xodr: .*an input/));
    expect(run('build x/world.xodr -o x').status).toBe(0);
    expect(read('x/world.xodr').equals(xodr)).toBe(true);
  });

  it('is not replaced even by force, however it is named', () => {
    const { cwd, run, write, readJson } = project();
    symlinkSync('world.json', join(cwd, 'alias.json'));
    write('map.png', PICTURE);
    write('mine.json', JSON.stringify({ ...readJson('world.json'), materials: { asphalt: { colorFile: 'map.png' } } }));
    write('script.mjs', `import world from './world.json'; export default () => void console.error(world.version);`);
    for (const call of [
      'import alias.json -o world.json',
      'map mine.json --no-check -o map.png',
      'build mine.json -o .',
      'traffic world.json --trace world.json',
      'generate script.mjs -o world.json',
    ]) {
      expect(run(`${call} --force`), call).toMatchObject(refusal(/This file is an input/));
    }
  });
});

describe('a file outside the folder of the input that names it', () => {
  const graph = {
    version: 1,
    nodes: { land: { type: 'image', settings: { file: '../private.png', sizeM: 100, maxY: 5 } } },
    outputs: { height: 'land' },
  };

  function leaky() {
    const own = project();
    const materials = { asphalt: { colorFile: '../private.png' } };
    own.write('private.png', PICTURE);
    own.write('level/world.json', JSON.stringify({ ...own.readJson('world.json'), materials }));
    own.write('level/graph.json', JSON.stringify(graph));
    return own;
  }

  it.each([
    'build level/world.json -o out',
    'check level/world.json',
    'import level/world.json -o out.json',
    'map level/world.json -o out.svg',
    'traffic level/world.json --minutes 0.1',
    'generate level/graph.json --area 0,0,100,100 -o out.json',
    'bake level/graph.json --area 0,0,100,100 --workers 1 -o out',
  ])('is read by "%s" only with --root', (call) => {
    const { run } = leaky();
    expect(run(call)).toMatchObject(refusal(/private.png.*lies outside.*--root/));
    expect(run(`${call} --root .`)).toMatchObject({ status: 0 });
  });
});
