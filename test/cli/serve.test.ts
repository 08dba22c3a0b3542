import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { type OutgoingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { loadInput } from '../../src/cli/load-input.ts';
import { serveEditor } from '../../src/cli/serve.ts';
import { scratchFolder } from '../support/paths.ts';

/** A project with a world that names `modelFile`, a server for it, and files that must stay private. */
async function serveProject(modelFile: string) {
  const folder = scratchFolder();
  const [editorFolder, project] = [join(folder, 'editor'), join(folder, 'project')];
  for (const path of [editorFolder, project]) mkdirSync(path);
  for (const name of [
    'editor/index.html',
    'project/a b.glb',
    'project/other.glb',
    'project/notes.txt',
    'private.glb',
  ]) {
    writeFileSync(join(folder, name), name);
  }
  symlinkSync(join(folder, 'private.glb'), join(project, 'link.glb'));
  const worldFile = join(project, 'world.json');
  writeFileSync(worldFile, JSON.stringify({ version: 1, nodes: {}, roads: {}, models: { m: { file: modelFile } } }));
  const { url, close } = await serveEditor({ editorFolder, load: () => loadInput(worldFile, { root: project }) });
  onTestFinished(close);

  // `fetch` would tidy the path and set the Host itself.
  const ask = (path: string, headers: OutgoingHttpHeaders = {}, method = 'GET') =>
    new Promise<[status: number | undefined, body: string]>((resolve, reject) => {
      request(url, { path, headers, method }, async (reply) =>
        resolve([reply.statusCode, (await reply.toArray()).join('')]),
      )
        .on('error', reject)
        .end();
    });
  return { url, ask, worldFile };
}

describe('the editor’s server', () => {
  it('serves the page, the world and the files that it names, on loopback', async () => {
    const { url, ask } = await serveProject('a b.glb');
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await ask('/?view=top')).toEqual([200, 'editor/index.html']);
    expect(await ask('/files/a%20b.glb')).toEqual([200, 'project/a b.glb']);
    expect(JSON.parse((await ask('/world.json'))[1]).models).toEqual({ m: { file: 'a b.glb' } });
  });

  it('serves nothing else', async () => {
    const { ask } = await serveProject('a b.glb');
    for (const path of ['/files/other.glb', '/files/..%2Fprivate.glb', '/../private.glb', '/%2e%2e/private.glb']) {
      expect((await ask(path))[0], path).toBe(404);
    }
    expect((await ask('/%'))[0]).toBe(400);
    expect((await ask('/world.json', {}, 'PUT'))[0]).toBe(405);
  });

  it('answers only its own page', async () => {
    const { url, ask } = await serveProject('a b.glb');
    const { port, origin } = new URL(url);
    const statusWith = async (headers: OutgoingHttpHeaders) => (await ask('/world.json', headers))[0];
    expect(await statusWith({ origin })).toBe(200);
    expect(await statusWith({ host: `localhost:${port}` })).toBe(200);
    expect(await statusWith({ host: `elsewhere.invalid:${port}` })).toBe(403);
    expect(await statusWith({ origin: 'http://elsewhere.invalid' })).toBe(403);
    expect(await statusWith({ origin: 'null' })).toBe(403);
  });

  it.each([
    ['../private.glb', /lies outside/],
    ['link.glb', /lies outside/],
    ['notes.txt', /cannot use this kind of file/],
    ['lost.glb', /models.m.file: "lost.glb": There is no such file/],
  ])('refuses a world that names %s', async (name, message) => {
    const { ask } = await serveProject(name);
    expect(await ask(`/files/${encodeURIComponent(name)}`)).toEqual([422, expect.stringMatching(message)]);
  });

  it('reads the world again for each page, and says what is wrong with it', async () => {
    const { ask, worldFile } = await serveProject('a b.glb');
    await ask('/world.json');
    writeFileSync(worldFile, '{\n"version": 1,');
    expect(await ask('/world.json')).toEqual([422, expect.stringContaining('line 2')]);
  });
});
