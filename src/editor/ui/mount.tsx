import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from '../app.ts';
import { LazyGraphPanel } from '../graph/ui/lazy-panel.tsx';
import { IslandMap } from '../island/island-map.tsx';
import { loadOwnNodes } from '../own-nodes.ts';
import { openStage } from '../stage.ts';
import { AppContext } from './context.ts';
import { Dialogs } from './dialogs.tsx';
import { HeightChart } from './height-chart.tsx';
import { Messages, StatusBar } from './messages.tsx';
import { SidePanel } from './side-panel.tsx';
import { ToolRail, TopBar } from './top-bar.tsx';

const canvasOf = (id: string) => document.getElementById(id) as HTMLCanvasElement;

function acceptDrops({ desk }: App): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    desk.take([...(event.dataTransfer?.files ?? [])]);
  });
}

/** After a click on a button, keys such as Space and Enter should reach the world again. */
function returnFocus(view: HTMLElement): void {
  addEventListener('click', ({ target, detail }) => {
    const button = target instanceof Element ? target.closest('button') : null;
    if (detail > 0 && button && !button.matches('[popovertarget], dialog *')) view.focus();
  });
}

export async function mount(): Promise<void> {
  const view = canvasOf('view');
  const stage = await openStage(view).catch((cause) => {
    throw new Error('This browser has neither WebGPU nor WebGL2. Turn on its graphics acceleration.', { cause });
  });
  await loadOwnNodes();
  const app = new App(stage, canvasOf('gizmos'));
  await app.start();
  render(
    <AppContext.Provider value={app}>
      <TopBar />
      <ToolRail />
      <SidePanel />
      <HeightChart />
      <IslandMap />
      <Messages />
      <StatusBar />
      <LazyGraphPanel />
      <Dialogs />
    </AppContext.Provider>,
    document.getElementById('page') as HTMLElement,
  );
  document.getElementById('boot')?.remove();
  acceptDrops(app);
  returnFocus(view);
  view.focus();
  // The page's state is on the body too, for style sheets and for tests.
  effect(() => {
    const { world, fileName } = app.editor.doc.value;
    document.title = `${app.keeper.isDirty.value ? '• ' : ''}${world.name ?? fileName} – Roadloom`;
    Object.assign(document.body.dataset, {
      state: app.builder.stage.value ? 'building' : 'ready',
      backend: stage.backend,
    });
    document.body.classList.toggle('driving', app.viewport.isLent.value);
  });
}
