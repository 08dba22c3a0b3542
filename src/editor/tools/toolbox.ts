import { computed, effect, signal } from '@preact/signals';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { DEFAULT_PROFILE, wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { profileNames } from '../../world/edits/profiles.ts';
import type { Thing, ThingKind } from '../../world/edits/things.ts';
import type { Editor } from '../editing/editor.ts';
import type { Mark } from '../editing/marks.ts';
import { modelNames } from '../editing/models.ts';
import type { NodePort } from '../editing/ports.ts';
import type { Pointer, View } from '../editing/view.ts';
import { worldMarks } from '../editing/world-marks.ts';
import { blockTool, markerTool, roundaboutTool, spotTool } from './click-tools.ts';
import { JunctionTool } from './junction-tool.ts';
import { areaTool, buildingTool, cliffTool, placeTool, ribbonTool, rowTool } from './line-tools.ts';
import { ObjectTool } from './object-tool.ts';
import { RoadTool } from './road-tool.ts';
import { RouteTool } from './route-tool.ts';
import { SelectTool } from './select-tool.ts';
import { holeTool, stripTool } from './span-tools.ts';
import { type Bench, DEFAULT_SETTINGS, shownLayout, type Tool } from './tool.ts';
import { UnderlayTool } from './underlay-tool.ts';

/** In the order of their buttons. */
export const TOOLS = {
  select: { label: 'Select', key: 'v', make: (bench: Bench): Tool => new SelectTool(bench) },
  road: { label: 'Road', key: 'd', make: (bench: Bench): Tool => new RoadTool(bench) },
  route: { label: 'Route', key: 'p', make: (bench: Bench): Tool => new RouteTool(bench) },
  roundabout: { label: 'Roundabout', key: 'o', make: roundaboutTool },
  junction: { label: 'Junction', key: '1', make: (bench: Bench): Tool => new JunctionTool(bench) },
  way: { label: 'Footway', key: '8', make: (bench: Bench): Tool => new RoadTool(bench, 'wayProfile') },
  strip: { label: 'Trackside', key: '9', make: stripTool },
  building: { label: 'Building', key: '4', make: buildingTool },
  object: { label: 'Object', key: '5', make: (bench: Bench): Tool => new ObjectTool(bench) },
  place: { label: 'Paving', key: '6', make: placeTool },
  row: { label: 'Fence', key: '7', make: rowTool },
  cliff: { label: 'Cliff', key: 'k', make: cliffTool },
  spot: { label: 'Height', key: 'h', make: spotTool },
  area: { label: 'Lake, wood', key: 'w', make: areaTool },
  block: { label: 'Block', key: 'b', make: blockTool },
  ribbon: { label: 'Ribbon', key: 'r', make: ribbonTool },
  hole: { label: 'Hole', key: 'u', make: holeTool },
  marker: { label: 'Marker', key: 'm', make: markerTool },
  underlay: { label: 'Underlay', key: 'y', make: (bench: Bench): Tool => new UnderlayTool(bench) },
};

const SCENERY: ThingKind[] = ['building', 'object', 'tree', 'furniture'];

export type ToolName = keyof typeof TOOLS;

/** The tool in hand. All input reaches it through `use`, so that whoever shows its state hears of each change. */
export class Toolbox implements Bench {
  readonly editor: Editor;
  readonly view: View;
  readonly settings = signal(DEFAULT_SETTINGS);
  readonly name = signal<ToolName>('select');
  /** Whether buildings and props are left out of the picture. */
  readonly isBare = signal(false);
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
    effect(() => this.#keepTo(editor.doc.value.world));
  }

  /** A profile or a model that a tool has chosen may be renamed, removed or undone. */
  #keepTo(world: World): void {
    const [settings, profiles] = [this.settings.peek(), profileNames(world)];
    const known = { profile: profiles, routeProfile: profiles, wayProfile: profiles, model: modelNames(world) };
    const lost = (Object.keys(known) as (keyof typeof known)[]).filter((key) => !known[key].includes(settings[key]));
    if (lost.length > 0)
      this.settings.value = { ...settings, ...Object.fromEntries(lost.map((key) => [key, DEFAULT_SETTINGS[key]])) };
  }

  canPick(thing: Thing): boolean {
    return this.editor.veils.isFree(this.editor.world, thing) && !(this.isBare.value && SCENERY.includes(thing.kind));
  }

  showJunction(node: string): void {
    this.choose('junction');
    this.use((tool) => Object.assign(tool, { node }));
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
    const isWay = road !== undefined && wayProfileOf(world, world.roads[road]) !== undefined;
    if (profile) this.settings.value = { ...this.settings.value, [isWay ? 'wayProfile' : 'profile']: profile };
    this.choose(isWay ? 'way' : 'road');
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
    const { selection, veils } = this.editor;
    const isInJunction = this.tool instanceof JunctionTool && this.tool.junction;
    return [
      ...(isInJunction ? [] : worldMarks(shownLayout(this), this.view, selection.value, veils)),
      ...this.tool.marks(),
    ];
  }
}
