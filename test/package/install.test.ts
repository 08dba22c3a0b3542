import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { collectErrors, launchChromium } from '../../scripts/browser/chromium.ts';
import { TEXTURE_CACHE } from '../../scripts/package/build-textures.ts';
import { bundleSize } from '../../scripts/package/bundle-sizes.ts';
import { describeWith } from '../support/needs.ts';
import { ROOT } from '../support/paths.ts';
import { startServer } from '../support/server.ts';
import { playDelivery } from './courier.ts';

const QUIET = ['--prefer-offline', '--no-audit', '--no-fund'];
const WORLD = { version: 1, nodes: { a: { x: 0, z: 0 }, b: { x: 80, z: 0 } }, roads: { ab: { from: 'a', to: 'b' } } };

/** Valid as JavaScript and as TypeScript. */
const PROGRAM = `
import { buildWorld, parseWorld } from 'roadloom';
import { runScript } from 'roadloom/generate';
import { exportGlb } from 'roadloom/gltf';
import { exportOpenDrive } from 'roadloom/opendrive';
import { createSurfaceHit } from 'roadloom/query';
const built = buildWorld(parseWorld(${JSON.stringify(JSON.stringify(WORLD))}));
const magic = new TextDecoder().decode((await exportGlb(built)).subarray(0, 4));
console.log(built.lanes.filter((lane) => lane.road === 'ab').length, magic, typeof createSurfaceHit().y);
const drawn = await runScript(({ pen }) => void pen({ x: 0, z: 0 }).straight(80));
console.log(exportOpenDrive(drawn).includes('<OpenDRIVE>'));
`;

/** No frame comes by itself, or software rendering would take all the time that there is. Chance is the same each time. */
const STILL_PAGE = `window.requestAnimationFrame = () => 0;
  let chance = 1;
  Math.random = () => (chance = (chance * 16807) % 2147483647) / 2147483647;`;
const PLAY = `import('/src/main.ts').then((game) => {
  const news = (${playDelivery})(game, (keys) => {
    for (const [code, isDown] of Object.entries(keys)) dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }));
    game.advance(1 / 60);
    return document.getElementById('news').textContent;
  });
  game.draw(1);
  return news.filter((text) => !text.startsWith('Follow'));
})`;

// What `npm test` sets would otherwise steer the npm that these tests start.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^(npm_(package|lifecycle)|GIT_|NODE_ENV)/.test(key)),
);
env.ROADLOOM_TEXTURE_CACHE = TEXTURE_CACHE;
const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** The working tree as a fresh clone of it would be. */
function copyRepository(target: string): void {
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, file), join(target, file));
  run(target, 'git', 'init', '--quiet');
  run(target, 'git', 'add', '--all');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  run(target, 'git', ...author, 'commit', '--quiet', '--no-verify', '--message', 'Copy');
}

describeWith(['git', 'npm'], 'the package', () => {
  const scratch = mkdtempSync(join(tmpdir(), 'roadloom-install-'));
  const clone = join(scratch, 'clone');
  beforeAll(() => copyRepository(clone));
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));

  it('sets itself up on a fresh clone with "npm start", builds the example and serves it', async () => {
    const url = await startServer('npm', ['start', '--', '--no-open', '--port', '0'], { cwd: clone, env });
    expect(await (await fetch(url)).text()).toContain('<script');
    expect(await (await fetch(`${url}world.json`)).json()).toHaveProperty('roads');
    expect(JSON.parse(readFileSync(join(clone, 'out/example/report.json'), 'utf8')).diagnostics).toEqual([]);
  });

  function packed(): string {
    run(clone, process.execPath, 'scripts/setup.mjs');
    run(clone, 'npm', 'pack', '--pack-destination', scratch);
    return join(scratch, readdirSync(scratch).filter((name) => name.endsWith('.tgz'))[0]);
  }

  describe.each([
    ['npm pack', packed],
    ['a git URL', () => `git+${pathToFileURL(clone)}`],
  ])('installed from %s', (name, source) => {
    const project = join(scratch, name);
    beforeAll(() => {
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
      writeFileSync(join(project, 'world.json'), JSON.stringify(WORLD));
      run(project, 'npm', 'install', ...QUIET, source());
    });

    it('builds a world from the command line, and serves the editor', async () => {
      const bin = join(project, 'node_modules/.bin/roadloom');
      run(project, bin, 'build', 'world.json', '-o', 'out');
      expect(readdirSync(join(project, 'out')).sort()).toEqual([
        'lanes.json',
        'map.png',
        'report.json',
        'world.details',
        'world.glb',
      ]);
      const url = await startServer(bin, ['edit', 'world.json', '--no-open', '--port', '0'], { cwd: project });
      expect((await fetch(`${url}main.js`)).status).toBe(200);
    });

    it('works as a library, without three.js', () => {
      writeFileSync(join(project, 'program.js'), PROGRAM);
      expect(run(project, process.execPath, 'program.js')).toBe('2 glTF number\ntrue\n');
      expect(existsSync(join(project, 'node_modules/three'))).toBe(false);
    });

    // Both ways run the same build, and checking all its types is slow.
    if (source !== packed) return;
    describeWith(['chromium'], 'a newcomer', () => {
      it('goes from their own map to a game, plays a delivery with a crash, and sees an edit', async () => {
        const game = join(project, 'game');
        cpSync(join(ROOT, 'test/docs/fixtures/town.osm'), join(project, 'town.osm'));
        run(project, 'npx', 'roadloom', 'import', 'town.osm', '-o', 'town.json');
        run(project, 'npx', 'roadloom', 'new', 'game', '--world', 'town.json');
        run(game, 'npm', 'install', ...QUIET);
        run(game, 'npx', 'tsc');
        const url = await startServer('npm', ['run', 'dev', '--', '--port', '0'], {
          cwd: game,
          env: { ...env, NO_COLOR: '1' },
        });
        const browser = await launchChromium();
        onTestFinished(() => browser.close());
        const page = await browser.newPage({ viewport: { width: 240, height: 135 } });
        const errors = collectErrors(page);
        await page.addInitScript(STILL_PAGE);
        await page.goto(url, { timeout: 0 });

        const news = await page.evaluate<string[]>(PLAY);
        expect([errors, news]).toEqual([
          [],
          expect.arrayContaining(['Parcel on board', expect.stringMatching(/^Crash.*parcel/)]),
        ]);
        expect(news.at(-1)).toMatch(/^Delivered/);
        expect(await page.textContent('#job')).toMatch(/^Pick up at (High Street|Mill Lane)/);
        expect(Number(await page.textContent('#earned'))).toBeGreaterThan(0);

        const file = join(game, 'world/world.json');
        const reloaded = page.waitForEvent('load', { timeout: 120_000 });
        writeFileSync(file, readFileSync(file, 'utf8').replaceAll(/High Street|Mill Lane/g, 'New Road'));
        await reloaded;
        expect(await page.evaluate(`import('/src/main.ts').then(({ deliveries }) => deliveries.job.to.name)`)).toBe(
          'New Road',
        );
      });
    });

    it('passes publint', async () => {
      const { messages } = await publint({ pkgDir: join(project, 'node_modules/roadloom'), pack: false });
      expect(messages).toEqual([]);
    });

    it.each([
      ["{ Spline, buildRibbon } from 'roadloom'", 20],
      ["{ colliderSurface, Vehicle } from 'roadloom/query'", 20],
    ])('lets a bundler drop all but %s', async (imported, mostKb) => {
      expect((await bundleSize(imported, project)).atOnceKb).toBeLessThan(mostKb);
    });

    it.each([
      ['node16', ['--module', 'node16']],
      // The first run checks the declarations themselves.
      ['bundler', ['--module', 'esnext', '--moduleResolution', 'bundler', '--skipLibCheck']],
    ])('has declarations that resolve under %s', (_, resolution) => {
      writeFileSync(join(project, 'typed.ts'), `${PROGRAM}\n// @ts-expect-error\nbuilt.lanes[0].widthM.length;`);
      const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
      const flags = ['--noEmit', '--strict', '--target', 'es2023', ...resolution];
      expect(run(project, process.execPath, tsc, ...flags, 'typed.ts')).toBe('');
    });
  });
});
