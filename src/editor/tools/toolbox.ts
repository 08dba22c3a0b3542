import { computed, signal } from '@preact/signals';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { DEFAULT_PROFILE } from '../../world/document/resolve-profile.ts';
import type { Editor } from '../editing/editor.ts';
import type { Mark } from '../editing/marks.ts';
import type { NodePort } from '../editing/ports.ts';
import type { Pointer, View } from '../editing/view.ts';
import { worldMarks } from '../editing/world-marks.ts';
import { areaTool, cliffTool, ribbonTool } from './line-tools.ts';
import { blockTool, markerTool, roundaboutTool, spotTool } from './place-tools.ts';
import { RoadTool } from './road-tool.ts';
import { RouteTool } from './route-tool.ts';
import { SelectTool } from './select-tool.ts';
import { holeTool, UnderlayTool } from './span-tools.ts';
import { type Bench, DEFAULT_SETTINGS, shownLayout, type Tool } from './tool.ts';

/** In the order of their buttons. */
export const TOOLS = {
  select: { label: 'Select', key: 'v', make: (bench: Bench): Tool => new SelectTool(bench) },
  road: { label: 'Road', key: 'd', make: (bench: Bench): Tool => new RoadTool(bench) },
  route: { label: 'Route', key: 'p', make: (bench: Bench): Tool => new RouteTool(bench) },
  roundabout: { label: 'Roundabout', key: 'o', make: roundaboutTool },
  cliff: { label: 'Cliff', key: 'k', make: cliffTool },
  spot: { label: 'Height', key: 'h', make: spotTool },
  area: { label: 'Lake, wood', key: 'w', make: areaTool },
  block: { label: 'Block', key: 'b', make: blockTool },
  ribbon: { label: 'Ribbon', key: 'r', make: ribbonTool },
  hole: { label: 'Hole', key: 'u', make: holeTool },
  marker: { label: 'Marker', key: 'm', make: markerTool },
  underlay: { label: 'Underlay', key: 'y', make: (bench: Bench): Tool => new UnderlayTool(bench) },
};

export type ToolName = keyof typeof TOOLS;

/** The tool in hand. All input reaches it through `use`, so that whoever shows its state hears of each change. */
export class Toolbox implements Bench {
  readonly editor: Editor;
  readonly view: View;
  readonly settings = signal(DEFAULT_SETTINGS);
  readonly name = signal<ToolName>('select');
  /** Counts what has been done with the tool. */
  readonly uses = signal(0);
  readonly hint = computed(() => this.tool.hint);
  /** Where the pointer last was, while it is over the view. */
  pointer: Pointer | undefined;
  #tool: Tool;

  constructor(editor: Editor, view: View) {
    this.editor = editor;
    this.view = view;
    this.#tool = TOOLS.select.make(this);
  }

  /** Reading it subscribes to its state. */
  get tool(): Tool {
    this.uses.value;
    return this.#tool;
  }

  use<T>(action: (tool: Tool) => T): T {
    const result = action(this.#tool);
    this.uses.value++;
    return result;
  }

  choose(name: ToolName): void {
    this.use((tool) => {
      tool.cancel?.();
      this.#tool = TOOLS[name].make(this);
      this.name.value = name;
      if (name !== 'select') this.editor.select([]);
    });
  }

  drawFrom(port: Pick<NodePort, 'node'> & Partial<NodePort>, pointer?: Pointer): void {
    const { world } = this.editor;
    const [road, other] = roadsByNode(world).get(port.node) ?? [];
    // A dead end is carried on as the same kind of road.
    const profile = road !== undefined && other === undefined && (world.roads[road].profile ?? DEFAULT_PROFILE);
    if (profile) this.settings.value = { ...this.settings.value, profile };
    this.choose('road');
    this.use((tool) => tool instanceof RoadTool && tool.startAt(port, pointer));
  }

  finish(): void {
    this.choose('select');
  }

  /** One step out: of the gesture, then of the tool, then of the selection. */
  escape(): void {
    if (this.use((tool) => tool.cancel?.())) return;
    if (this.name.value === 'select') this.editor.select([]);
    else this.finish();
  }

  marks(): Mark[] {
    return [...worldMarks(shownLayout(this), this.view, this.editor.selection.value), ...this.tool.marks()];
  }
}
