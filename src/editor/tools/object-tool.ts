import {
  bearing,
  DEG,
  type Point,
  planOf,
  positiveAngle,
  shifted,
  toDecimals,
  wrapAngle,
} from '../../core/geometry/vector.ts';
import type { PieceModel } from '../../roads/pieces/piece-model.ts';
import type { World } from '../../world/document/schema/world.ts';
import { tidied } from '../../world/edits/entries.ts';
import { withGround } from '../../world/edits/ground.ts';
import { Cutter } from '../../world/edits/join.ts';
import { nodeFor } from '../../world/edits/lay-road.ts';
import { putPiece } from '../../world/edits/pieces.ts';
import { addThing, type Thing } from '../../world/edits/things.ts';
import { selecting } from '../editing/editor.ts';
import type { Mark } from '../editing/marks.ts';
import { pieceOf } from '../editing/models.ts';
import { AxisPlan } from '../editing/plan.ts';
import { armBearings } from '../editing/ports.ts';
import { type Pointer, pixelsApart, raised } from '../editing/view.ts';
import { objectAt } from './anchors.ts';
import { freePoint, roundedTo, snapEnd, snapMark, streetNear } from './snapping.ts';
import { type Bench, CLICK_PX, type Tool } from './tool.ts';

const ARROW_PX = 36;

const compassDeg = (headingRad: number) => toDecimals(positiveAngle(headingRad) / DEG, 1) % 360;

/** The heading at which the ports of a piece best meet the roads of a node. */
function fittedRad({ ports }: PieceModel, armsRad: number[]): number {
  const missRad = (headingRad: number) =>
    armsRad.reduce(
      (sum, armRad) =>
        sum + Math.min(...ports.map((port) => Math.abs(wrapAngle(armRad - port.headingRad - headingRad)))),
      0,
    );
  const tried = ports.flatMap((port) => armsRad.map((armRad) => armRad - port.headingRad));
  return tried.sort((a, b) => missRad(a) - missRad(b))[0] ?? 0;
}

/** Each click puts down what the palette has chosen. It faces the nearest street, or the way that the press is dragged. */
export class ObjectTool implements Tool {
  readonly cursor = 'crosshair';
  readonly #bench: Bench;
  #pressed: Pointer | undefined;
  #pointer: Pointer | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get #piece(): PieceModel | undefined {
    const { placed, model } = this.#bench.settings.value;
    return placed === 'object' ? pieceOf(this.#bench.editor.doc.value, model) : undefined;
  }

  get hint(): string {
    return this.#piece
      ? 'This model is a piece of road. Click a node, a road or open ground to put it there.'
      : 'Click to put it down, or drag to turn it. Drop a .glb file here to add a model of your own.';
  }

  down(pointer: Pointer): void {
    this.#pressed = pointer;
  }

  move(pointer: Pointer): void {
    this.#pointer = pointer;
  }

  up(pointer: Pointer): void {
    const [pressed, piece] = [this.#pressed, this.#piece];
    if (!pressed) return;
    this.#bench.editor.commit(`add ${piece ? 'piece' : this.#bench.settings.value.placed}`, (world) =>
      selecting(piece ? this.#withPiece(world, piece, pressed, pointer) : this.#withThing(world, pressed, pointer)),
    );
    this.#pressed = undefined;
  }

  cancel(): boolean {
    const wasPressed = this.#pressed !== undefined;
    this.#pressed = undefined;
    return wasPressed;
  }

  marks(): Mark[] {
    const pointer = this.#pointer;
    if (!pointer) return [];
    if (this.#piece) return [snapMark(snapEnd(this.#bench, this.#pressed ?? pointer))];
    const at = freePoint(this.#bench, this.#pressed ?? pointer);
    const headingRad = this.#draggedRad(this.#pressed ?? pointer, pointer) ?? this.#usualRad(planOf(at));
    const tip = shifted({ ...planOf(at), headingRad }, ARROW_PX * this.#bench.view.metresPerPixel(at), 0);
    return [
      { line: [at, raised(tip, at[1])], tone: 'turn', hasArrow: true },
      { glyph: 'diamond', tone: 'hover', at },
    ];
  }

  #draggedRad(pressed: Pointer, pointer: Pointer): number | undefined {
    if (pixelsApart(pointer, pressed) < 2 * CLICK_PX) return undefined;
    const [from, to] = [pressed, pointer].map((pixel) => planOf(freePoint(this.#bench, { ...pixel, alt: true })));
    return roundedTo(bearing(from, to) / DEG, pointer.shift ? 15 : 1) * DEG;
  }

  #usualRad(at: Point): number {
    const street = streetNear(this.#bench, at);
    return street ? bearing(at, street) : 0;
  }

  #withThing(world: World, pressed: Pointer, pointer: Pointer): { world: World; thing: Thing } {
    const { placed, model, landmark } = this.#bench.settings.value;
    const at = planOf(freePoint(this.#bench, pressed));
    const draggedRad = this.#draggedRad(pressed, pointer);
    const headingRad = draggedRad ?? this.#usualRad(at);
    if (placed === 'object')
      return addThing(world, placed, objectAt(this.#bench, { model, ...at }, pressed, headingRad), { stem: model });
    const keys = {
      tree: { model },
      furniture: { model, headingDeg: draggedRad === undefined ? undefined : compassDeg(draggedRad) },
      landmark: { kind: landmark, headingDeg: compassDeg(headingRad) },
      settlement: { name: 'New village', kind: 'village' },
    };
    return addThing(withGround(world), placed, tidied({ ...keys[placed], ...at }), {
      stem: placed === 'landmark' ? landmark : placed,
    });
  }

  #withPiece(before: World, piece: PieceModel, pressed: Pointer, pointer: Pointer): { world: World; thing: Thing } {
    const cutter = new Cutter(before);
    const node = nodeFor(cutter, snapEnd(this.#bench, pressed).end);
    const armsRad = armBearings(new AxisPlan(cutter.world, this.#bench.editor.plan.value), node);
    const headingDeg = compassDeg(this.#draggedRad(pressed, pointer) ?? fittedRad(piece, armsRad));
    return {
      world: putPiece(cutter.world, node, this.#bench.settings.value.model, headingDeg),
      thing: { kind: 'node', id: node },
    };
  }
}
