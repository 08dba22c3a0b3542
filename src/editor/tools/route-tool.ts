import { distance, planOf } from '../../core/geometry/vector.ts';
import { routeRoad } from '../../generate/route-road/route-road.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { tidied } from '../../world/edits/entries.ts';
import { shapesOf } from '../../world/edits/shapes.ts';
import { draped } from '../editing/figures.ts';
import { locally } from '../editing/locally.ts';
import { type Mark, percent } from '../editing/marks.ts';
import { type Pointer, pixelsApart } from '../editing/view.ts';
import { type Snap, snapEnd, snapMark } from './snapping.ts';
import { type Bench, builtHeightOf, CLICK_PX, type Tool } from './tool.ts';

const ONE_OR_MANY = { bridge: ['a bridge', 'bridges'], tunnel: ['a tunnel', 'tunnels'] };

function summaryOf(world: World, roads: string[]): string {
  const lengthM = [...shapesOf(world, roads).values()].reduce((sumM, path) => sumM + path.lengthM, 0);
  const structures = Object.entries(ONE_OR_MANY).flatMap(([kind, [one, many]]) => {
    const count = roads.filter((id) => world.roads[id].structure === kind).length;
    return count === 0 ? [] : count === 1 ? one : `${count} ${many}`;
  });
  return `Found ${Math.round(lengthM)} m of road${structures.length > 0 ? `, with ${structures.join(' and ')}` : ''}.`;
}

/** Two clicks, or one drag, and the pathfinder lays the road between them. */
export class RouteTool implements Tool {
  readonly cursor = 'crosshair';
  readonly #bench: Bench;
  #start: Snap | undefined;
  #aim: Snap | undefined;
  /** Where the press that set the start was, while it lasts. */
  #pressedAt: Pointer | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get hint(): string {
    return this.#start
      ? 'Click where it should end, and it finds its own way there. Esc stops.'
      : 'Click where the road should start: on open ground, on a road, or at a node.';
  }

  down(pointer: Pointer): void {
    if (this.#start) return;
    this.#start = snapEnd(this.#bench, pointer);
    this.#pressedAt = pointer;
  }

  move(pointer: Pointer): void {
    this.#aim = snapEnd(this.#bench, pointer);
  }

  up(pointer: Pointer): void {
    const isFirstClick = pixelsApart(pointer, this.#pressedAt) < CLICK_PX;
    this.#pressedAt = undefined;
    // After a refusal the start stays, so that another end or other limits can be tried.
    if (this.#start && !isFirstClick && this.#route(this.#start, snapEnd(this.#bench, pointer))) this.cancel();
  }

  cancel(): boolean {
    const hadStart = this.#start !== undefined;
    this.#start = this.#pressedAt = undefined;
    return hadStart;
  }

  marks(): Mark[] {
    const [start, aim] = [this.#start, this.#aim];
    const ends = [start, aim].flatMap((snap) => (snap ? snapMark(snap) : []));
    const apartM = start && aim ? distance(planOf(start.at), planOf(aim.at)) : 0;
    if (!start || !aim || apartM < 1) return ends;
    const line = draped(this.#bench.editor.builtHeights.value, [planOf(start.at), planOf(aim.at)]);
    const text = `${Math.round(apartM)} m · ${percent((aim.at[1] - start.at[1]) / apartM)} in a straight line`;
    return [{ line, tone: 'selected', isDashed: true }, ...ends, { text, tone: 'plain', at: aim.at, upPx: 26 }];
  }

  #route(from: Snap, to: Snap): boolean {
    const { editor, settings } = this.#bench;
    const { routeProfile, routeGrade, routeRadiusM, allowsBridges, allowsTunnels } = settings.value;
    let summary = '';
    const isLaid = editor.commit('route road', (world) => {
      const laid = routeRoad(world, from.end, to.end, {
        road: tidied({ profile: routeProfile === 'plain' ? undefined : routeProfile }),
        maxGrade: routeGrade,
        minRadiusM: Math.max(routeRadiusM, findProfile(world.profiles, routeProfile)?.minRadiusM ?? 0),
        bridgeCost: allowsBridges ? undefined : Infinity,
        tunnelCost: allowsTunnels ? undefined : Infinity,
        files: editor.doc.value.files,
        heightOf: builtHeightOf(this.#bench),
      });
      summary = summaryOf(laid.world, laid.roads);
      return locally(editor.builtHeights.value, world, laid.world);
    });
    if (isLaid) editor.say(summary);
    return isLaid;
  }
}
