/**
 * Takes the straight links of a network, and the land. Gives villages round some of its nodes: streets with their
 * heights, and the outlines within which the builder makes lots. No road is routed for them, so fields and plants can
 * keep clear of a village cheaply.
 *
 * 1. A node is a candidate if it lies on fit land (`building-land.ts`). Of candidates near each other, the one with the
 *    highest hash wins (a Matérn hard-core process).
 * 2. `grow-streets.ts` lays a high street along each link, out to a gate, and grows loops and cul-de-sacs from those.
 * 3. The districts are buffers round the streets.
 * 4. Later, `findPath` routes each link from its gate, and keeps all routes off the streets.
 */

import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf, inBox, simplifiedLoop } from '../../../core/geometry/loops.ts';
import { type Loop, offset, signedArea, stroke, windingRound } from '../../../core/geometry/polygons.ts';
import { distanceToSegment } from '../../../core/geometry/polyline.ts';
import {
  clamp,
  DEG,
  distance,
  lerp,
  type Point,
  pairsOf,
  positiveAngle,
  shifted,
  smoothstep,
  toDecimals,
} from '../../../core/geometry/vector.ts';
import { hashInt, hashText, Random, unitOf } from '../../../core/random/random.ts';
import { townName } from '../../names/place-names.ts';
import { defineNode, type NodeContext, setting } from '../define-node.ts';
import { boxOfGrid, fillGrid, squaresOver } from '../grid.ts';
import { byId, LinkLayout, type RoadNode } from '../routing/layout.ts';
import { type BuildingLand, buildingLand } from './building-land.ts';
import { StreetGrower } from './grow-streets.ts';
import type { Village, Villages } from './village.ts';

interface VillageSettings {
  spacingM: number;
  share: number;
  minRadiusM: number;
  maxRadiusM: number;
  maxSlope: number;
  loops: number;
}

/** From the middle of a street to the back of its gardens. Gaps of up to twice `CLOSING_M` between gardens are filled. */
const GARDENS_M = 30;
const CLOSING_M = 18;
const OUTLINE_TOLERANCE_M = 2;
/** The mask starts to fade a little beyond the outline, so that it is still 1 between its samples inside. */
const FADE = { fromM: 6, toM: 14 };
/** Nothing of a village lies farther than this beyond its radius. */
const FRINGE_M = 70;
/** Terraces line the streets this far from the middle: so many metres for each metre of street, within limits. */
const TERRACES = { share: 0.045, leastM: 36, mostM: 85 };
/** A village that is smaller than this is a hamlet, and has no church. */
const CHURCH_FROM_RADIUS_M = 170;
/** A candidate has fit land this far along each arm, and a middle that is no steeper than this share of the limit. */
const CANDIDATE = { armM: 70, slopeShare: 0.6 };
/** Streets lie on the ground, so a node that was given a height farther from it than this has no village. */
const MOST_OFF_GROUND_M = 1.5;
const MOST_ARMS = 4;
/** Nodes are looked for by squares of this side, which are kept. */
const SQUARE_M = 512;
const BYTES = { node: 150, street: 4000 };

const placeOf = ({ x, z }: Point) => ({ x: toDecimals(x, 1), z: toDecimals(z, 1) });

class VillagePlanner implements Villages {
  readonly maxSlope: number;
  readonly #layout: LinkLayout;
  readonly #land: BuildingLand;
  readonly #settings: VillageSettings;
  readonly #context: NodeContext;
  /** Two villages leave room between them for a road. */
  readonly #maxRadiusM: number;

  constructor(layout: LinkLayout, land: BuildingLand, settings: VillageSettings, context: NodeContext) {
    this.maxSlope = settings.maxSlope;
    this.#layout = layout;
    this.#land = land;
    this.#settings = settings;
    this.#context = context;
    this.#maxRadiusM = Math.min(settings.maxRadiusM, settings.spacingM / 2 - FRINGE_M);
  }

  at(node: RoadNode): Village | undefined {
    const bytesOf = (village?: Village) => BYTES.street * (village?.streets.length ?? 0);
    return this.#context.memo(`village ${node.id}`, () => (this.#wins(node) ? this.#plan(node) : undefined), bytesOf);
  }

  within(box: Box): Village[] {
    return this.#nodesIn(grown(box, this.#maxRadiusM + FRINGE_M))
      .flatMap((node) => this.at(node) ?? [])
      .filter((village) => boxesMeet(village.box, box));
  }

  #nodesIn(box: Box): RoadNode[] {
    const [west, north, east, south] = squaresOver(box, SQUARE_M);
    const find = () => {
      const [minX, minZ, maxX, maxZ] = [west, north, east + 1, south + 1].map((square) => square * SQUARE_M);
      const ends = this.#layout.linksNear({ minX, minZ, maxX, maxZ }, 0).flatMap((link) => link.ends);
      return [...new Map(ends.map((node) => [node.id, node])).values()].sort(byId);
    };
    return this.#context
      .memo(`nodes ${west} ${north} ${east} ${south}`, find, ({ length }) => BYTES.node * length)
      .filter((node) => inBox(box, node));
  }

  #hashOf({ id }: RoadNode): number {
    return hashText(id, this.#context.seed);
  }

  #isCandidate(node: RoadNode): boolean {
    const judge = () => {
      if (unitOf(hashInt(this.#hashOf(node), 0)) >= this.#settings.share) return false;
      const { y, slope, isFit } = this.#land(node);
      const isOnGround = Math.abs((node.y ?? y) - y) <= MOST_OFF_GROUND_M;
      if (!isFit || !isOnGround || slope > CANDIDATE.slopeShare * this.maxSlope) return false;
      const arms = this.#layout.armsAt(node);
      return (
        arms.length > 1 &&
        arms.length <= MOST_ARMS &&
        arms.every(({ headingRad }) => this.#land(shifted({ ...node, headingRad }, CANDIDATE.armM, 0)).isFit)
      );
    };
    return this.#context.memo(`candidate ${node.id}`, judge, () => 0);
  }

  #wins(node: RoadNode): boolean {
    const { spacingM } = this.#settings;
    const beats = (rival: RoadNode) => (this.#hashOf(rival) - this.#hashOf(node) || byId(rival, node)) > 0;
    return (
      this.#isCandidate(node) &&
      !this.#nodesIn(boxOf([node], spacingM)).some(
        (rival) => distance(rival, node) < spacingM && beats(rival) && this.#isCandidate(rival),
      )
    );
  }

  #plan(centre: RoadNode): Village | undefined {
    const random = new Random(hashInt(this.#hashOf(centre), 1));
    const name = townName(random);
    const character = {
      radiusM: lerp(Math.min(this.#settings.minRadiusM, this.#maxRadiusM), this.#maxRadiusM, random.next()),
      branching: random.range(0.55, 1),
      loops: this.#settings.loops ** random.range(0.4, 1.8),
      winding: random.range(0.25, 1),
    };
    const grower = new StreetGrower(centre, this.#layout, this.#land, character, random);
    if (!grower.layHighStreets()) return undefined;
    if (character.radiusM >= CHURCH_FROM_RADIUS_M) grower.placeChurch();
    grower.growSideStreets();
    const { streets, church } = grower;
    if (streets.every(({ link }) => link)) return undefined;

    // A buffer reaches past the end of its line, and the houses should stop at the gate, where the sidewalk does.
    const lines = streets.map(({ points, link, ends }) =>
      link ? points.filter((point) => distance(point, ends[1]) >= GARDENS_M) : points,
    );
    const churchyard = church ? [[church, shifted(church, GARDENS_M, 0)]] : [];
    const outline = bufferRound([...lines, ...churchyard], centre);
    const streetsM = streets.reduce((sum, { route }) => sum + route.path.lengthM, 0);
    const terracesM = clamp(TERRACES.share * streetsM, TERRACES.leastM, TERRACES.mostM);
    const middle = streets.flatMap(({ link }, i) =>
      link ? [lines[i].filter((point) => distance(point, centre) <= terracesM - GARDENS_M / 2)] : [],
    );
    const districts = [
      { kind: 'market' as const, outline: pairsOf(bufferRound(middle, centre, GARDENS_M / 2)) },
      { kind: 'homes' as const, outline: pairsOf(outline) },
    ];

    return {
      centre,
      streets,
      outline,
      box: boxOf(outline, FADE.toM),
      settlement: { name, kind: 'village', ...placeOf(centre), districts },
      church: church && {
        kind: 'church',
        ...placeOf(church),
        headingDeg: Math.round(positiveAngle(church.headingRad) / DEG),
      },
    };
  }
}

/** The outer edge of the land near some lines that are joined. It is worked out round `origin`, to be exact far out. */
function bufferRound(lines: Point[][], origin: Point, widthM = GARDENS_M): Loop {
  const local = lines.map((line) => line.map(({ x, z }) => ({ x: x - origin.x, z: z - origin.z })));
  const [outer] = offset(stroke(local, widthM + CLOSING_M), -CLOSING_M).sort((a, b) => signedArea(b) - signedArea(a));
  return simplifiedLoop(outer, OUTLINE_TOLERANCE_M).map(({ x, z }) => ({ x: x + origin.x, z: z + origin.z }));
}

/** 1 within a village, and 0 a little way outside it. */
function coverAt({ outline, box }: Village, place: Point): number {
  if (!inBox(box, place)) return 0;
  if (windingRound(outline, place) !== 0) return 1;
  let gapM = FADE.toM;
  for (let i = 0, from = outline[outline.length - 1]; i < outline.length; from = outline[i++]) {
    gapM = Math.min(gapM, distanceToSegment(from, outline[i], place));
  }
  return smoothstep((FADE.toM - gapM) / (FADE.toM - FADE.fromM));
}

export const villages = defineNode({
  type: 'villages',
  summary: 'Grows villages where splines meet on dry, level land. It goes before "findPath".',
  inputs: { splines: 'splines', ground: 'height', water: 'height?', mask: 'mask?' },
  outputs: { splines: 'splines', mask: 'mask' },
  settings: {
    spacingM: setting.number(900, 400, 4000).describe('The least distance between the middles of two villages.'),
    share: setting.number(1, 0, 1).describe('Of the fit places that may have one.'),
    minRadiusM: setting.number(150, 130, 600).describe('How far the streets of the smallest may reach.'),
    maxRadiusM: setting.number(320, 130, 600).describe('The same for the largest.'),
    maxSlope: setting.number(0.1, 0.01, 0.14).describe('Of the ground under a street, as rise over run.'),
    loops: setting.number(0.6, 0, 1).describe('How often a side street tries to join another, and not to end.'),
  },
  create({ splines, ...fields }, settings, context) {
    if (settings.minRadiusM > settings.maxRadiusM) context.refuse('"minRadiusM" is over "maxRadiusM".', 'Swap them.');
    const land = buildingLand(fields, settings.maxSlope);
    const planner = new VillagePlanner(new LinkLayout(splines, context), land, settings, context);
    return {
      splines: {
        within: splines.within,
        extent: splines.extent && grown(splines.extent, settings.maxRadiusM),
        villages: planner,
      },
      mask(grid) {
        const near = planner.within(boxOfGrid(grid));
        if (near.length === 0) return new Float32Array(grid.columns * grid.rows);
        return fillGrid(grid, (x, z) => near.reduce((most, village) => Math.max(most, coverAt(village, { x, z })), 0));
      },
    };
  },
});
