import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';
import { inspectFolder, validateGlb } from '../support/judges.ts';
import { scenePath } from '../support/paths.ts';
import { projectFor } from './project.ts';

const cli = useCli();

const project = () => projectFor(cli);

describe('roadloom', () => {
  it('prints help on stdout when asked', () => {
    expect(cli.run(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('build') });
    expect(cli.run(['help', 'map']).stdout).toContain('--area');
  });

  it.each([
    ['', /Usage/],
    ['biuld world.json', /Did you mean build/],
    ['build world.json', /--out/],
    ['build lost.json -o out', /lost.json: There is no such file/],
    ['build . -o out', /This is a folder/],
    ['build world.json -o town.osm', /town.osm: This is a file/],
    ['build world.json -o out --tracks', /--tracks is for maps/],
    ['build town.osm -o out --elevation lost.tif', /lost.tif: There is no such file/],
    ['import town.osm -o town.osm', /ends in .json/],
    ['map world.json -o map.png --layer rain', /world.json.*terrain is an island/s],
    ['map world.json -o map.png --layer rain --lanes', /cannot be used with/],
    ['map world.json -o map.jpg', /.png or .svg/],
    ['map world.json -o map.png --area 1,2,3', /two corners/],
  ])('refuses "%s" and writes nothing', (call, message) => {
    const { cwd, run } = project();
    expect(run(...call.split(' ').filter(Boolean))).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(readdirSync(cwd).sort()).toEqual(['town.osm', 'world.json']);
  });

  it('builds a map to the same bytes as the world imported from it, over its own earlier output', async () => {
    const { run, read, readJson } = project();
    const outputs = () => ['world.glb', 'lanes.json', 'map.png'].map((name) => read(`out/${name}`));
    expect(run('build', 'town.osm', '-o', 'out').status).toBe(0);
    const direct = outputs();
    for (const _ of ['first', 'again']) expect(run('import', 'town.osm', '-o', 'town.json').status).toBe(0);
    expect(run('build', 'town.json', '-o', 'out')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('0 errors'),
    });
    expect(outputs().map((bytes, i) => bytes.equals(direct[i]))).toEqual([true, true, true]);

    expect((await validateGlb(direct[0])).errors).toEqual([]);
    expect(decode(direct[2], { checkCrc: true }).text).toEqual({ Software: 'Roadloom' });
    expect(readJson('out/report.json')).toMatchObject({ geo: readJson('town.json').geo, counts: { roads: 4 } });
    for (const name of ['world.glb', 'lanes.json', 'report.json'])
      expect(read(`out/${name}`).includes('OpenStreetMap')).toBe(true);
  });

  it('replaces a file that it did not write only when forced', () => {
    const { cwd, run, read } = project();
    writeFileSync(join(cwd, 'plan.svg'), '<svg/>');
    writeFileSync(join(cwd, 'package.json'), '{\n  "version": 1,\n  "private": true\n}');
    expect(run('import', 'town.osm', '-o', 'package.json').status).toBe(2);
    expect(run('map', 'world.json', '-o', 'plan.svg').status).toBe(2);
    expect(read('plan.svg').toString()).toBe('<svg/>');
    expect(
      run('map', 'world.json', '-o', 'plan.svg', '--force', '--area', '-20,-10,20,10', '--size', '400').status,
    ).toBe(0);
    expect(read('plan.svg').toString()).toContain('width="400"');
  });

  it("keeps a world's files in reach when it is written somewhere else", () => {
    const { cwd, run, readJson } = project();
    mkdirSync(join(cwd, 'art'));
    writeFileSync(join(cwd, 'art/lamp.glb'), '');
    writeFileSync(
      join(cwd, 'lit.json'),
      JSON.stringify({ ...readJson('world.json'), models: { lamp: { file: 'art/lamp.glb' } } }),
    );
    run('import', 'lit.json', '-o', 'levels/one.json');
    expect(readJson('levels/one.json').models.lamp.file).toBe('../art/lamp.glb');
  });
});

describe('the faulty scenes', () => {
  const scene = (name: string) => scenePath(`faulty/${name}`);

  it.each([
    ['missing-node', [/"harbour"/, /Road "/]],
    ['misspelt-key', [/lanesFoward/, /Did you mean "lanesForward"/]],
    ['unknown-profile', [/"residental"/, /Did you mean "residential"/]],
    ['newer-version', [/version 99/, /newest .* version 1/]],
    ['cut-short', [/line \d+/]],
    ['endless-road', [/nodes\.b\b|node "b"/, /limit of [\d,]+/]],
  ])('%s is refused', (name, named) => {
    const { cwd, run } = project();
    for (const { status, stderr } of [run('build', scene(name), '-o', 'out'), run('check', scene(name))]) {
      expect(status).toBe(2);
      for (const words of named) expect(stderr).toMatch(words);
    }
    expect(existsSync(join(cwd, 'out'))).toBe(false);
  });

  it('a refusal leaves an existing output as it was', () => {
    const { cwd, run, read } = project();
    const contents = () => readdirSync(join(cwd, 'out')).map((name) => [name, read(`out/${name}`).toString('base64')]);
    run('build', 'world.json', '-o', 'out');
    const before = contents();
    expect(run('build', scene('missing-node'), '-o', 'out').status).toBe(2);
    expect(contents()).toEqual(before);
    expect(inspectFolder(join(cwd, 'out'), { colliders: true })).toMatchObject({ faults: [] });
  });

  it.each([
    ['crossing-without-a-junction', ['w-e', 'n-s'], /junction/, ['n-s', 'w-e']],
    ['bridge-too-low', ['west-east', 'top1-top2'], /\d m\b/, ['top1-top2', 'west-east']],
    ['road-of-no-length', ['c-d'], /length|long|same place/, ['a-b']],
  ])('%s builds, with an error that check reports too', (name, ids, words, builtRoads) => {
    const { run, readJson } = project();
    expect(run('build', scene(name), '-o', 'out').status).toBe(0);
    const { diagnostics } = readJson('out/report.json');
    const naming = new RegExp(`${ids.map((id) => `(?=.*${id})`).join('')}.*(${words.source})`);
    const expected = { severity: 'error', ids: expect.arrayContaining(ids), message: expect.stringMatching(naming) };
    expect(diagnostics).toContainEqual(expect.objectContaining(expected));
    const roads = readJson('out/lanes.json').lanes.map((lane: { road?: string }) => lane.road);
    expect(roads).toEqual(expect.arrayContaining(builtRoads));

    expect(run('check', scene(name))).toMatchObject({ status: 1, stdout: expect.stringMatching(naming) });
    const asJson = run('check', scene(name), '--json');
    expect([asJson.status, JSON.parse(asJson.stdout).diagnostics]).toEqual([1, diagnostics]);
  });
});
