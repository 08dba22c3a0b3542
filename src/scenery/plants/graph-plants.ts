import { type Box, boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { Outlines } from '../../core/geometry/segments.ts';
import { type Point, planOf, TURN } from '../../core/geometry/vector.ts';
import { quote, suggest } from '../../core/input/fault.ts';
import { hashOf, unitOf } from '../../core/random/random.ts';
import type { Landscape } from '../../generate/node-graph/landscape.ts';
import { splitWire } from '../../generate/node-graph/link-graph.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Corridor } from '../../world/built/footprint.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import { BUILT_IN_MODELS } from '../props/models/index.ts';
import { landscapeOfTerrain } from '../terrain/graph/graph-field.ts';
import { squareRound } from '../vicinity/rectangle.ts';
import type { Claims } from '../vicinity/regions.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { type Planter, spreadOf, USUAL_SPREAD } from './planter.ts';

export interface PlantedGround {
  footprint: { rings: readonly { points: Point[] }[]; corridors: readonly Corridor[] };
  /** On the finished ground; undefined on a road. */
  heightAt(x: number, z: number): number | undefined;
  /** The names of a world's own models. */
  ownModels?: readonly string[];
}

/** The most that a graph can ask its plants to keep from a road. */
export const GRAPH_CLEARANCE_M = 40;
const CROWN_GAP_M = 0.5;
const FREEBOARD_M = 0.25;
/** A plant reaches this far into the ground at scale 1, so that its downhill side does not float. */
const SINK_M = 0.08;

/** The outer edges of the roads on the ground, and the decks. A tunnel has trees over it. */
function roadsOf({ rings, corridors }: PlantedGround['footprint']) {
  const decks = corridors
    .filter(({ kind }) => kind === 'deck')
    .map(({ sections }) => [...sections.map(({ left }) => left), ...sections.map(({ right }) => right).reverse()])
    .map((corners) => corners.map(planOf));
  return { edges: Outlines.of([...rings.map(({ points }) => points), ...decks]), decks };
}

/** The trees and rocks that a landscape has in a box: on dry ground, and with no part over a road. */
export function plantsOn(
  landscape: Landscape,
  box: Box,
  ground: PlantedGround,
): { model: string; instance: PropInstance }[] {
  const { heightAt, ownModels = [] } = ground;
  const { edges, decks } = roadsOf(ground.footprint);
  const known = [...ownModels, ...BUILT_IN_MODELS];
  const near = decks.filter((deck) => boxesMeet(boxOf(deck), box)).map((deck) => Outlines.of([deck]));
  return (landscape.graph.outputs.plants ?? []).flatMap((wire) =>
    landscape
      .output(wire, 'plants')
      .within(box)
      .flatMap(({ x, z, model, scale, clearM, headingRad = TURN * unitOf(hashOf(x, z)) }) => {
        if (!known.includes(model)) {
          landscape.refuse(splitWire(wire)[0], `There is no model ${quote(model)}.`, suggest(model, known));
        }
        const y = heightAt(x, z);
        if (y === undefined || y < (landscape.water?.at(x, z) ?? -Infinity) + FREEBOARD_M) return [];
        const crownM = ownModels.includes(model) ? USUAL_SPREAD.crownM : spreadOf(model).crownM;
        const neededM = Math.max(clearM, crownM * scale + CROWN_GAP_M);
        if (edges.distanceWithin(x, z, neededM) < neededM || near.some((deck) => deck.windingAt(x, z))) return [];
        return { model, instance: { at: [x, y - SINK_M * scale, z], headingRad, scale } satisfies PropInstance };
      }),
  );
}

/** Whether a graph's plant keeps off the buildings and paths. */
export const standsClear = ({ at: [x, , z], scale }: PropInstance, built: Claims) =>
  built.isFree(squareRound({ x, z }, USUAL_SPREAD.crownM * scale));

/** A world's terrain of the kind `graph` brings its plants. They give way to the world's own areas and buildings. */
export function plantGraph(
  vicinity: Vicinity,
  planter: Planter,
  box: Box,
  footprint: PlantedGround['footprint'],
  files: WorldFiles,
): void {
  const { terrain, models = {} } = vicinity.settings;
  if (terrain?.kind !== 'graph') return;
  const heightAt = (x: number, z: number) => vicinity.dryHeightAt({ x, z });
  const ground = { footprint, heightAt, ownModels: Object.keys(models) };
  for (const { model, instance } of plantsOn(landscapeOfTerrain(terrain, files), box, ground)) {
    const [x, y, z] = instance.at;
    if (vicinity.areaAt({ x, z }) || !standsClear(instance, vicinity.built)) continue;
    planter.place(model, { x, z }, y, instance.scale, instance.headingRad);
  }
}
