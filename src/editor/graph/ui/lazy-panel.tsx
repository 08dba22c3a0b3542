import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useApp } from '../../ui/context.ts';

/** Loads the graph panel when it is first opened. */
export function LazyGraphPanel() {
  const app = useApp();
  const [loaded, setLoaded] = useState<{ Panel: FunctionComponent } | undefined>(undefined);
  const isWanted = app.dialog.value === 'graph' && !loaded;
  useEffect(() => {
    if (!isWanted) return;
    import('./graph-panel.tsx')
      .then(async ({ createGraphPanel }) => setLoaded({ Panel: await createGraphPanel(app) }))
      .catch((error) => app.editor.fail(error));
  }, [app, isWanted]);
  return loaded ? <loaded.Panel /> : null;
}
