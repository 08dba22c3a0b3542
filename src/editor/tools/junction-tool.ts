import { CubicBezierCurve3, Vector3 } from 'three/webgpu';
import { groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { polylineLength } from '../../core/geometry/polyline.ts';
import { distance, planOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import { type Passage, passagesOf, togglePassage } from '../../world/edits/lanes.ts';
import type { Mark } from '../editing/marks.ts';
import {
  isGreen,
  type Phase,
  phasesOf,
  type Stream,
  streamOf,
  streamsOf,
  toggled,
  withPhases,
} from '../editing/phases.ts';
import { GRAB_PX, least, pixelsToFigure } from '../editing/picking.ts';
import { onGround, type Pointer, pixelsApart, raised } from '../editing/view.ts';
import type { Bench, Tool } from './tool.ts';

const JUNCTION_REACH_M = 20;
const JUNCTION_REACH_PX = 30;
const CURVE_STEPS = 16;
const TURNS_BACK = 0.9;
/** A passage that is not built is drawn leaving and meeting its lanes straight, for this share of the gap and at least so far. */
const LEAD = { share: 0.45, leastM: 5 };

const lanesOf = weaklyMemoized(({ lanes }: BuiltWorld) => new Map(lanes.map((lane) => [lane.id, lane])));

/** The id of the lane that a passage comes from. */
export const entryOf = ({ from, fromLane }: Passage) => from.incoming[fromLane];

function lineOf(passage: Passage, lanes: ReadonlyMap<string, Lane>): Vec3[] {
  if (passage.path) return passage.path.points;
  const [entry, exit] = [entryOf(passage), passage.to.outgoing[passage.toLane]].map(
    (id) => lanes.get(id)?.points ?? [],
  );
  const [before, start, end, after] = [...entry.slice(-2), ...exit.slice(0, 2)].map((at) => new Vector3(...at));
  const leadM = Math.max(LEAD.leastM, LEAD.share * start.distanceTo(end));
  const lead = (at: Vector3, behind: Vector3) => at.clone().sub(behind).setLength(leadM).add(at);
  return new CubicBezierCurve3(start, lead(start, before), lead(end, after), end)
    .getPoints(CURVE_STEPS)
    .map((at) => at.toArray());
}

/** Shows which lane leads to which at one junction. A click opens or closes an arrow, or in a signal phase gives it green or red. */
export class JunctionTool implements Tool {
  readonly #bench: Bench;
  /** A node of the junction, since its id may change with a build. */
  node: string | undefined;
  /** The incoming lane whose closed passages are shown too. */
  lane: string | undefined;
  /** The index of the signal phase that is being edited. */
  phaseIndex: number | undefined;
  #pointer: Pointer | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get hint(): string {
    if (!this.junction) return 'Click a junction to see which lane leads to which.';
    if (this.phase) return 'Click an arrow to give it green or red in this phase.';
    return 'Click an arrow to close it, or a dashed one to open it. Click a lane’s dot to see all that it could take.';
  }

  get cursor(): string {
    return this.#pointer && (this.#dotAt(this.#pointer) ?? this.#arrowAt(this.#pointer)) ? 'pointer' : 'crosshair';
  }

  /** There is none while the last build has roads there that the world has lost. */
  get junction(): Junction | undefined {
    const { built, world } = this.#bench.editor;
    const found = built.value?.junctions.find(
      ({ kind, nodes }) => kind === 'junction' && nodes.some((id) => id === this.node),
    );
    const meets = (road: string) =>
      [world.roads[road]?.from, world.roads[road]?.to].some((id) => found?.nodes.includes(id));
    return found?.nodes.every((id) => Object.hasOwn(world.nodes, id)) && found.arms.every(({ road }) => meets(road))
      ? found
      : undefined;
  }

  get passages(): Passage[] {
    const { junction } = this;
    return junction ? passagesOf(this.#bench.editor.world, junction, (id) => this.#lanes.get(id)) : [];
  }

  get phase(): Phase | undefined {
    const { junction, phaseIndex } = this;
    return junction && phaseIndex !== undefined
      ? phasesOf(this.#bench.editor.world, junction)?.[phaseIndex]
      : undefined;
  }

  get #lanes(): ReadonlyMap<string, Lane> {
    const built = this.#bench.editor.built.value;
    return built ? lanesOf(built) : new Map();
  }

  /** `passage` is one of `all`. */
  toggle(passage: Passage, all: readonly Passage[]): void {
    const { junction } = this;
    const label = passage.isOpen ? 'close turn' : 'open turn';
    if (junction) this.#bench.editor.commit(label, (world) => togglePassage(world, junction, all, passage));
  }

  toggleGreen(index: number, stream: Stream): void {
    const { junction, passages } = this;
    if (!junction) return;
    this.#bench.editor.commit('change phase', (world) => {
      const phases = phasesOf(world, junction) ?? [];
      return withPhases(world, junction, phases.with(index, toggled(phases[index], stream, streamsOf(passages))));
    });
  }

  move(pointer: Pointer): void {
    this.#pointer = pointer;
  }

  up(pointer: Pointer): void {
    const [dot, all] = [this.#dotAt(pointer), this.passages];
    const arrow = this.#arrowAt(pointer, all);
    const stream = arrow && streamOf(arrow);
    if (dot) this.lane = dot.lane === this.lane ? undefined : dot.lane;
    else if (arrow && !this.phase) this.toggle(arrow, all);
    else if (stream && this.phaseIndex !== undefined) this.toggleGreen(this.phaseIndex, stream);
    else {
      const near = this.#junctionAt(pointer);
      if (near !== this.junction) this.phaseIndex = undefined;
      [this.node, this.lane] = [near?.id ?? this.node, undefined];
    }
  }

  cancel(): boolean {
    const wasNarrowed = (this.lane ?? this.phaseIndex) !== undefined;
    this.lane = this.phaseIndex = undefined;
    return wasNarrowed;
  }

  marks(): Mark[] {
    const [pointer, all, { phase, junction }] = [this.#pointer, this.passages, this];
    const hovered = pointer && !this.#dotAt(pointer) ? this.#arrowAt(pointer, all) : undefined;
    const near = pointer && this.#junctionAt(pointer);
    const arrows = this.#shown(all).map((passage): Mark => {
      const stream = streamOf(passage);
      const goes = phase ? stream !== undefined && isGreen(phase, stream) : passage.isOpen;
      const tone = passage === hovered ? 'hover' : goes ? 'port' : 'warning';
      return { line: lineOf(passage, this.#lanes), tone, isDashed: !goes, hasArrow: true };
    });
    return [
      ...arrows,
      ...this.#dots().map(
        ({ lane, at }): Mark => ({ glyph: 'dot', tone: lane === this.lane ? 'selected' : 'plain', at, isLit: true }),
      ),
      ...(junction?.arms ?? []).map(
        (arm, i): Mark => ({
          text: armLetter(i),
          tone: 'plain',
          at: raised(shifted({ ...planOf(arm.at), headingRad: arm.headingRad }, LEAD.leastM, 0), arm.at[1]),
        }),
      ),
      ...(near && near !== junction ? [{ glyph: 'ring', tone: 'port', at: near.at, isLit: true } as const] : []),
    ];
  }

  /** The open passages, with one closed one for each turn that no lane may take; or all those of the chosen lane. */
  #shown(all: readonly Passage[]): Passage[] {
    if (this.lane !== undefined) return all.filter((own) => entryOf(own) === this.lane && (own.isOpen || !this.phase));
    const turns = groupBy(all, ({ from, to }) => `${from.road} ${from.at} ${to.road} ${to.at}`).values();
    return [...turns].flatMap((own) => {
      const open = own.filter(({ isOpen }) => isOpen);
      if (open.length > 0 || this.phase || own[0].from === own[0].to) return open;
      const [lineM, { from, to }] = [
        (passage: Passage) => polylineLength(lineOf(passage, this.#lanes).map(planOf)),
        own[0],
      ];
      // The two halves of a divided road are not worth a sign that there is no turning back.
      return Math.cos(from.headingRad - to.headingRad) > TURNS_BACK
        ? []
        : own.toSorted((a, b) => lineM(a) - lineM(b))[0];
    });
  }

  #dots(): { lane: string; at: Vec3 }[] {
    const lanes = this.junction?.arms.flatMap(({ incoming }) => incoming) ?? [];
    return lanes.flatMap(
      (lane) =>
        this.#lanes
          .get(lane)
          ?.points.slice(-1)
          .map((at) => ({ lane, at })) ?? [],
    );
  }

  #dotAt(pointer: Pointer) {
    const apartPx = ({ at }: { at: Vec3 }) => pixelsApart(pointer, this.#bench.view.project(at));
    return least(this.#dots(), apartPx, GRAB_PX);
  }

  #arrowAt(pointer: Pointer, all = this.passages): Passage | undefined {
    return least(
      this.#shown(all),
      (own) => pixelsToFigure(this.#bench.view, lineOf(own, this.#lanes), pointer),
      GRAB_PX,
    );
  }

  #junctionAt(pointer: Pointer): Junction | undefined {
    const { view, editor } = this.#bench;
    const ground = onGround(view, editor.builtHeights.value, pointer);
    const junctions = editor.built.value?.junctions.filter(({ kind }) => kind === 'junction') ?? [];
    const reachM = Math.max(JUNCTION_REACH_M, JUNCTION_REACH_PX * view.metresPerPixel(ground));
    return least(junctions, ({ at }) => distance(planOf(at), planOf(ground)), reachM);
  }
}

/** Arms often share a street's name, so the view and the panel letter them. */
export const armLetter = (index: number) => String.fromCharCode(65 + (index % 26));
