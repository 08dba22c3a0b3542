import { bearing, DEG, distance, planOf, positiveAngle } from '../../core/geometry/vector.ts';
import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { RoadSettings } from '../../world/edits/add.ts';
import { tidied } from '../../world/edits/entries.ts';
import { type Laid, layRoad } from '../../world/edits/lay-road.ts';
import { hasFitting } from '../../world/edits/profiles.ts';
import { figureOf } from '../editing/figures.ts';
import { locally } from '../editing/locally.ts';
import { type Mark, metres, percent } from '../editing/marks.ts';
import { armBearings, type NodePort } from '../editing/ports.ts';
import { type Pointer, pixelsApart } from '../editing/view.ts';
import { isJoined, type Pivot, type Snap, snapEnd, snapMark } from './snapping.ts';
import { type Bench, builtHeightOf, CLICK_PX, layoutOf, shownLayout, type Tool, type ToolSettings } from './tool.ts';

const LAYERS = { junction: undefined, over: 1, under: -1 };
/** Nearer to its start than this, a road is not yet worth showing, and a click ends the drawing. */
const SHORTEST_PX = 12;

const roadOf = ({ shape, crossings }: ToolSettings, profile: string): RoadSettings =>
  tidied({
    profile: profile === 'plain' ? undefined : profile,
    fit: shape === 'straight' ? ('traced' as const) : undefined,
    layer: LAYERS[crossings],
  });

/** Each click lays one road from the last, until one ends on something or the user stops. A drag lays one too. */
export class RoadTool implements Tool {
  readonly cursor = 'crosshair';
  readonly #bench: Bench;
  #start: Snap | undefined;
  #aim: Snap | undefined;
  #pointer: Pointer | undefined;
  /** Where the press that began the road was, while it lasts. */
  #pressedAt: Pointer | undefined;
  /** The height of the points to come, once the user has set one. */
  #levelY: number | undefined;
  #previewed: string[] = [];

  /** The roads that have been laid since the drawing began. */
  #stroke: string[] = [];
  readonly #profileKey: 'profile' | 'wayProfile';

  constructor(bench: Bench, profileKey: 'profile' | 'wayProfile' = 'profile') {
    this.#bench = bench;
    this.#profileKey = profileKey;
  }

  get #road(): RoadSettings {
    const settings = this.#bench.settings.value;
    return roadOf(settings, settings[this.#profileKey]);
  }

  #snap(pointer: Pointer): Snap {
    const isWay = wayProfileOf(this.#bench.editor.world, { ...this.#road, from: '', to: '' }) !== undefined;
    return snapEnd(this.#bench, pointer, this.#pivot(), this.#levelY, isWay);
  }

  get hint(): string {
    if (!this.#start) return 'Click to start a road: on open ground, on a road, or at a node or one of its ports.';
    return 'Click to lay the road. + and − set its height, Shift locks the angle, Alt turns snapping off, Esc stops.';
  }

  startAt({ node, portDeg }: Pick<NodePort, 'node'> & Partial<NodePort>, pressedAt?: Pointer): void {
    this.#start = { end: { node, portDeg }, at: figureOf(layoutOf(this.#bench), { kind: 'node', id: node })[0] };
    this.#pressedAt = pressedAt;
  }

  down(pointer: Pointer): void {
    if (this.#start) return;
    this.#start = this.#snap(pointer);
    this.#pressedAt = pointer;
  }

  move(pointer: Pointer): void {
    const { editor } = this.#bench;
    const lastEnd = JSON.stringify(this.#aim?.end);
    this.#pointer = pointer;
    this.#aim = this.#snap(pointer);
    if (!this.#start || this.#isAtStart()) editor.dropPreview();
    else if (lastEnd !== JSON.stringify(this.#aim.end)) editor.preview((world) => this.#lay(world).world);
  }

  up(pointer: Pointer): void {
    const isFirstClick = pixelsApart(pointer, this.#pressedAt) < CLICK_PX;
    this.#pressedAt = undefined;
    if (!this.#start || isFirstClick) return;
    this.#aim = this.#snap(pointer);
    if (this.#isAtStart()) this.confirm();
    else this.#layTo(this.#aim);
  }

  #layTo(aim: Snap): void {
    let last: string | undefined;
    this.#bench.editor.commit('draw road', (world) => {
      const laid = this.#lay(world);
      last = laid.node;
      return { world: laid.world, select: [] };
    });
    if (last === undefined) return;
    this.#stroke.push(...this.#previewed);
    if (isJoined(aim)) this.cancel();
    else this.startAt({ node: last });
  }

  confirm(): void {
    this.cancel();
  }

  cancel(): boolean {
    const wasDrawing = this.#start !== undefined;
    this.#start = this.#aim = this.#levelY = this.#pressedAt = undefined;
    this.#stroke = [];
    this.#bench.editor.dropPreview();
    return wasDrawing;
  }

  raise(byM: number): boolean {
    const from = this.#start ?? (this.#pointer && this.#snap(this.#pointer));
    this.#levelY = Math.round(this.#levelY ?? from?.at[1] ?? this.#bench.view.focusY) + byM;
    if (this.#pointer) this.move(this.#pointer);
    return true;
  }

  marks(): Mark[] {
    const [start, aim] = [this.#start, this.#aim];
    const from: Mark[] = start ? [{ glyph: 'dot', tone: 'selected', at: start.at }] : [];
    if (!aim) return from;
    const isLit = (port: NodePort) => 'node' in aim.end && aim.end.portDeg === port.portDeg;
    const ports = (aim.ports ?? []).map(
      (port): Mark => ({ glyph: 'plus', tone: 'port', at: port.at, isLit: isLit(port) }),
    );
    const cursor: Mark = { ...snapMark(aim), isLit: isJoined(aim) };
    if (!start || !this.#bench.editor.draft.value) return [...from, ...ports, cursor];
    const layout = shownLayout(this.#bench);
    const pieces = this.#previewed.filter((id) => layout.plan.axes.has(id));
    const lines = pieces.map((id): Mark => ({ line: figureOf(layout, { kind: 'road', id }), tone: 'selected' }));
    return [
      ...lines,
      ...from,
      ...ports,
      cursor,
      { text: this.#measures(start, aim), tone: 'plain', at: aim.at, upPx: 26 },
    ];
  }

  #measures(start: Snap, aim: Snap): string {
    const [from, to] = [planOf(start.at), planOf(aim.at)];
    const lengthM = distance(from, to);
    const plan = `${Math.round(lengthM)} m · ${Math.round(positiveAngle(bearing(from, to)) / DEG) % 360}°`;
    return !('y' in aim.end) && this.#levelY === undefined
      ? plan
      : `${plan} · height ${metres(aim.at[1])} · ${percent((aim.at[1] - start.at[1]) / lengthM)}`;
  }

  #isAtStart(): boolean {
    const [start, aim] = [this.#start, this.#aim];
    if (!start || !aim) return true;
    const isLoop =
      'node' in start.end &&
      'node' in aim.end &&
      start.end.portDeg !== undefined &&
      (aim.end.portDeg ?? start.end.portDeg) !== start.end.portDeg;
    return (
      !isLoop && distance(planOf(start.at), planOf(aim.at)) < SHORTEST_PX * this.#bench.view.metresPerPixel(start.at)
    );
  }

  #pivot(): Pivot | undefined {
    if (!this.#start) return undefined;
    const { end, at } = this.#start;
    const { plan } = layoutOf(this.#bench);
    const path = 'road' in end ? plan.axes.get(end.road)?.path : undefined;
    const onRoad = path ? [path.at(path.nearest(planOf(at))).headingRad] : [];
    return { at: planOf(at), y: at[1], bearingsRad: 'node' in end ? armBearings(plan, end.node) : onRoad };
  }

  #lay(world: World): Laid {
    const [from, to] = [this.#start, this.#aim].map((snap) => snap?.end ?? { x: 0, z: 0 });
    const [road, builtHeights] = [this.#road, this.#bench.editor.builtHeights.value];
    const laid = layRoad(world, from, to, {
      road,
      heightOf: builtHeightOf(this.#bench),
      groundY: (at) => builtHeights.groundY(at),
    });
    this.#previewed = laid.roads;
    // A country road is drawn as one sweep through the clicks. A street stays as it was laid.
    const free = hasFitting(world, road.profile, 'curbs') ? [] : this.#stroke;
    return { ...laid, world: locally(builtHeights, world, laid.world, free) };
  }
}
