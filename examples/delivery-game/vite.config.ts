// Builds the world before the page is served, and again whenever it is saved.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { defineConfig, type Plugin, type ViteDevServer } from 'vite';

/** A world file, or any map that `roadloom build` reads. Add `--split` for a large one. */
const BUILD = ['build', 'world/world.json', '-o', 'public/build'];
const CLI = join(dirname(createRequire(import.meta.url).resolve('roadloom/package.json')), 'dist/cli/main.js');

function roadloom(): Plugin {
  let server: ViteDevServer | undefined;
  const build = (flags: string[]) =>
    new Promise<void>((resolve, reject) => {
      const child = spawn(process.execPath, [CLI, ...BUILD, ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
      let isFirst = true;
      child.on('close', (status) => status !== 0 && reject(new Error('The world could not be built.')));
      child.stdout.on('data', (text) => {
        process.stdout.write(text);
        if (!/^Wrote /m.test(text)) return;
        if (!isFirst) server?.ws.send({ type: 'full-reload' });
        isFirst = false;
        resolve();
      });
      server?.httpServer?.once('close', () => child.kill());
      process.once('exit', () => child.kill());
    });
  return {
    name: 'roadloom',
    configureServer(started) {
      server = started;
      return build(['--watch']);
    },
    buildStart: () => (server ? undefined : build(['--compress', '--no-ktx2'])),
  };
}

export default defineConfig({
  base: './',
  plugins: [roadloom()],
  server: { host: '127.0.0.1' },
  build: { target: 'es2023' },
});
