import type { PanelName } from '../app.ts';
import { problemsOf } from '../editing/problems.ts';
import { IslandPanel } from '../island/island-panel.tsx';
import { useApp } from './context.ts';
import { Outliner } from './outliner.tsx';
import { ProblemPanel } from './problem-panel.tsx';
import { ProfilePanel } from './profile-panel.tsx';
import { SelectionPanel } from './selection-panel.tsx';
import { ToolPanel } from './tool-panel.tsx';
import { WorldPanel } from './world-panel.tsx';

const EditPanel = () => (
  <>
    <ToolPanel />
    <SelectionPanel />
  </>
);

const PANELS = {
  edit: { label: 'Details', Body: EditPanel },
  outliner: { label: 'Outliner', Body: Outliner },
  world: { label: 'World', Body: WorldPanel },
  island: { label: 'Island', Body: IslandPanel },
  profiles: { label: 'Profiles', Body: ProfilePanel },
  problems: { label: 'Problems', Body: ProblemPanel },
};

function ProblemCount() {
  const built = useApp().editor.built.value;
  const diagnostics = built ? problemsOf(built) : [];
  const severity = diagnostics.some((problem) => problem.severity === 'error') ? 'error' : 'warning';
  return diagnostics.length > 0 ? (
    <b id="problem-count" class={severity}>
      {diagnostics.length}
    </b>
  ) : null;
}

export function SidePanel() {
  const { panel } = useApp();
  const { Body, label } = PANELS[panel.value];
  const open = (name: PanelName) => {
    panel.value = name;
  };
  return (
    <aside>
      <div role="tablist">
        {(Object.keys(PANELS) as PanelName[]).map((name) => (
          <button key={name} type="button" role="tab" aria-selected={name === panel.value} onClick={() => open(name)}>
            {PANELS[name].label}
            {name === 'problems' && <ProblemCount />}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={label}>
        <Body />
      </div>
    </aside>
  );
}
