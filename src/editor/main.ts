import { App } from './app.ts';
import { Builder } from './builder.ts';
import { byId } from './dom.ts';
import { fetchWorld } from './fetch-world.ts';
import { PLUGINS } from './plugins.ts';
import { Stage } from './stage.ts';

const EMPTY_WORLD = 'This world is empty. Add two nodes and a road to its file, then press Reload.';

/** The page's state is also on the body, for style sheets and for tests. */
function announce(state: 'building' | 'ready' | 'failed', notice: string): void {
  document.body.dataset.state = state;
  byId('notice').textContent = notice;
}

const fail = (error: unknown) => announce('failed', error instanceof Error ? error.message : String(error));

/** A world that cannot be read leaves the one on show alone. */
async function load(app: App, builder: Builder): Promise<void> {
  announce('building', 'Loading…');
  const built = await builder.build(await fetchWorld(), (stage) => announce('building', `Building: ${stage}…`));
  if (!built) return;
  await app.show(built);
  // The first frame compiles the shaders, which can take a while.
  await new Promise(requestAnimationFrame);
  announce('ready', built.parts.length === 0 ? EMPTY_WORLD : '');
}

async function start(): Promise<void> {
  const canvas = byId<HTMLCanvasElement>('view');
  const stage = new Stage({ canvas, forceWebGL: new URLSearchParams(location.search).has('webgl') });
  await stage.renderer.init().catch((cause) => {
    throw new Error('This browser has neither WebGPU nor WebGL2. Turn on its graphics acceleration.', { cause });
  });
  document.body.dataset.backend = stage.backend;
  const app = new App(stage);
  const builder = new Builder();
  app.addButton({ label: 'Reload', onPress: () => load(app, builder).catch(fail) });
  for (const plugin of PLUGINS) plugin(app);
  canvas.focus();
  await load(app, builder);
}

start().catch(fail);
