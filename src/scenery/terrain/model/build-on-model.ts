// The user's ground as it is, and the banks that carry the roads down to it; or a copy of it that they cut and fill.

import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOfBoxes } from '../../../core/geometry/loops.ts';
import { mix } from '../../../core/geometry/segments.ts';
import type { Vec3 } from '../../../core/geometry/vector.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import type { SceneMesh } from '../../../world/built/glb-scene.ts';
import { type BuildContext, outputsOf, type Stage, type Steps } from '../../../world/built/jobs.ts';
import type { Mesh, MeshPart } from '../../../world/built/mesh.ts';
import { meshFrom } from '../../../world/built/things.ts';
import type { ModelTerrain } from '../../../world/document/schema/terrain.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { type RoadFault, roadsOffTerrain, sidesIn, worstOf } from '../diagnostics.ts';
import { thingsOnGround } from '../extent/content.ts';
import { wholePatch } from '../extent/patches.ts';
import { cellFor, FootprintIndex, isEmpty, onGrid, tileJobs, withUsualMargin } from '../layout.ts';
import { meshTile } from '../mesher/mesh-tile.ts';
import { type Grading, siteOf, type Worksite } from '../mesher/site.ts';
import type { TriangleFilter } from '../mesher/surface.ts';
import { groundPainter } from '../painter.ts';
import type { GroundPlan, TileOutput } from '../tile-jobs.ts';
import { cutTile } from './cut-model.ts';
import { type GroundModel, groundModelOf, trianglesIn } from './ground-model.ts';
import { partsOfCopies } from './model-copy.ts';

/** Banks run on this far into the model, so that no gap shows where they meet it. */
const SUNK_M = 0.5;
const SLOPES = { cutSlope: 0.8, fillSlope: 0.67, shoulderM: 1 };
/** Where the model stays as it is, no cutting is wanted. */
const SHEER = 10;
const PROBE_STEP_M = 1;
const PROBE_DEPTH_M = 8;
const THROUGH_M = 0.05;

function modelOf({ settings, files }: BuildContext) {
  const terrain = settings.terrain as ModelTerrain;
  return { terrain, model: groundModelOf(terrain, files), painter: groundPainter(terrain.colors) };
}

/** Places on the roads in a tile, with the surface's height there: in from each edge, and along each deck. */
function* roadPlaces(site: Worksite): Generator<[owner: string, at: Vec3]> {
  for (const { ax, ay, az, bx, by, bz, lengthM, owner } of sidesIn(site)) {
    for (let alongM = 0; alongM < lengthM; alongM += PROBE_STEP_M) {
      for (let inM = PROBE_STEP_M / 2; inM < PROBE_DEPTH_M; inM += PROBE_STEP_M) {
        const x = mix(ax, bx, alongM / lengthM) + ((bz - az) / lengthM) * inM;
        const z = mix(az, bz, alongM / lengthM) - ((bx - ax) / lengthM) * inM;
        // Halfway over, the other edge is the better witness.
        if (site.roads().windingAt(x + ((bz - az) / lengthM) * inM, z - ((bx - ax) / lengthM) * inM) <= 0) break;
        yield [owner, [x, mix(ay, by, alongM / lengthM), z]];
      }
    }
  }
  for (const { ax, ay, az, kind, owner, box } of site.spans) {
    if (kind === 'deck' && boxesMeet(box, site.box)) yield [owner, [ax, ay, az]];
  }
}

/** One for each road or junction, at its worst place. */
function risesThroughRoads(site: Worksite, model: GroundModel, file: string): RoadFault[] {
  const rises = [...roadPlaces(site)].map(([owner, at]) => {
    return { owner, sizeM: (model.topAt(at[0], at[2]) ?? -Infinity) - at[1], at };
  });
  return worstOf(rises.filter(({ sizeM }) => sizeM > THROUGH_M)).map(({ owner, sizeM, at }) => {
    const message = `${file} rises ${sizeM.toFixed(2)} m through "${owner}". Raise or move the road, allow it a steeper grade, or give the terrain "cut": true.`;
    return { owner, sizeM, diagnostic: { code: 'ground-through-road', severity: 'error', message, at, ids: [owner] } };
  });
}

interface BanksInput {
  box: Box;
  grading: Grading;
  footprint: Footprint;
}

function makeBanks({ box, grading, footprint }: BanksInput, context: BuildContext): TileOutput {
  const { terrain, model, painter } = modelOf(context);
  if (terrain.cut) return { ...cutTile(box, grading, footprint, model, terrain), faults: [] };
  const own = trianglesIn(model, box);
  if (isEmpty(footprint)) return { parts: [], ground: { box, ground: [own] }, faults: [] };
  const land = { heightAt: (x: number, z: number) => model.heightAt(x, z) - SUNK_M };
  const site = siteOf(land, footprint, grading, box);
  const wanted: TriangleFilter = (p, ...corners) =>
    corners.some((at) => p[at + 1] > land.heightAt(p[at], p[at + 2]) + THROUGH_M);
  const { parts, ground } = meshTile(site, { painter, wanted });
  return {
    parts,
    ground: { box, ground: [own, ...ground.ground], roads: footprint.rings },
    faults: risesThroughRoads(site, model, terrain.file),
  };
}

export const BANKS_STAGE: Stage<BanksInput, TileOutput> = {
  name: 'banks on the model',
  make: (inputs, context) => inputs.map((input) => makeBanks(input, context)),
};

/** The whole model. It depends on the settings alone. */
export const MODEL_COPY_STAGE: Stage<null, { parts: MeshPart[] }> = {
  name: 'ground model',
  make(inputs, context) {
    const { terrain, model } = modelOf(context);
    const copies = model.meshes.map((mesh): [SceneMesh, Mesh] => [mesh, meshFrom(mesh, { isSmooth: true })]);
    return inputs.map(() => ({ parts: partsOfCopies(copies, terrain, terrain.file) }));
  },
};

export function* modelSteps(world: World, context: BuildContext, footprint: Footprint): Steps<GroundPlan> {
  const { terrain, model } = modelOf(context);
  const roads = new FootprintIndex(footprint);
  const things = thingsOnGround(world, footprint);
  const roadsBox = things.length > 0 ? withUsualMargin(boxOfBoxes(things)).bounds : model.bounds;
  const grading = {
    ...SLOPES,
    cutSlope: terrain.cut ? (terrain.cutSlope ?? SLOPES.cutSlope) : SHEER,
    fillSlope: terrain.fillSlope ?? SLOPES.fillSlope,
    cellM: cellFor(world, [wholePatch(roadsBox)]),
  };
  const tiled = onGrid(boxOfBoxes([grown(model.bounds, terrain.cut ? 1 : 0), roadsBox]), grading.cellM);
  const copyJobs =
    terrain.include === false || terrain.cut ? [] : [{ id: terrain.file, box: model.bounds, input: null }];
  const copies = yield* outputsOf(MODEL_COPY_STAGE, copyJobs);
  return {
    stage: BANKS_STAGE,
    jobs: tileJobs(wholePatch(tiled), grading, roads, (box) => ({
      box,
      grading,
      footprint: roads.round(box, grading),
    })),
    bounds: boxOfBoxes([model.bounds, ...things]),
    parts: copies.flatMap(({ parts }) => parts),
    diagnostics: roadsOffTerrain(roads, model.bounds, 'model'),
  };
}
