import { boxLoop, boxOf } from '../../../core/geometry/loops.ts';
import { mix } from '../../../core/geometry/segments.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import type { ModelTerrain } from '../../../world/document/schema/terrain.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { roadsOffTerrain } from '../diagnostics.ts';
import { cellFor, defaultMarginM, Tiling, thingsOnGround } from '../layout.ts';
import { type MeshedGround, meshGround } from '../mesh-ground.ts';
import { dress } from '../mesher/dress.ts';
import { type Site, siteOf } from '../mesher/site.ts';
import { groundPainter } from '../painter.ts';
import { type GroundModel, groundModelOf } from './ground-model.ts';

/** Banks run on this far into the model, so that no gap shows where they meet it. */
const SUNK_M = 0.5;
const GRADING = { cutSlope: 10, fillSlope: 0.67, shoulderM: 1 };
const PROBE_STEP_M = 1;
const PROBE_DEPTH_M = 8;
const THROUGH_M = 0.05;

/** Places on the roads, with the surface's height there: in from each edge, and along each deck. */
function* roadPlaces({ edges, spans, roads }: Site): Generator<[owner: string, x: number, y: number, z: number]> {
  for (const { ax, ay, az, bx, by, bz, lengthM, kind, owner } of edges.items) {
    for (let alongM = 0; kind === 'side' && alongM < lengthM; alongM += PROBE_STEP_M) {
      for (let inM = PROBE_STEP_M / 2; inM < PROBE_DEPTH_M; inM += PROBE_STEP_M) {
        const x = mix(ax, bx, alongM / lengthM) + ((bz - az) / lengthM) * inM;
        const z = mix(az, bz, alongM / lengthM) - ((bx - ax) / lengthM) * inM;
        // Halfway over, the other edge is the better witness.
        if (roads.windingAt(x + ((bz - az) / lengthM) * inM, z - ((bx - ax) / lengthM) * inM) <= 0) break;
        yield [owner, x, mix(ay, by, alongM / lengthM), z];
      }
    }
  }
  for (const { ax, ay, az, kind, owner } of spans.items) if (kind === 'deck') yield [owner, ax, ay, az];
}

/** One for each road or junction, at its worst place. */
function risesThroughRoads(site: Site, model: GroundModel, file: string): Diagnostic[] {
  const worst = new Map<string, { riseM: number; at: Diagnostic['at'] }>();
  for (const [owner, x, y, z] of roadPlaces(site)) {
    const riseM = (model.topAt(x, z) ?? -Infinity) - y;
    if (riseM > (worst.get(owner)?.riseM ?? THROUGH_M)) worst.set(owner, { riseM, at: [x, y, z] });
  }
  return [...worst].map(([owner, { riseM, at }]) => ({
    code: 'ground-through-road',
    severity: 'error',
    message: `${file} rises ${riseM.toFixed(2)} m through "${owner}". Raise or move the road, allow it a steeper grade, or lower the model there.`,
    at,
    ids: [owner],
  }));
}

/** The user's ground as it is, and the banks that carry the roads down to it. */
export function buildOnModel(
  world: World,
  terrain: ModelTerrain,
  files: WorldFiles,
  footprint: Footprint,
): MeshedGround & { diagnostics: Diagnostic[] } {
  const model = groundModelOf(terrain, files);
  const things = [...thingsOnGround(world, footprint)];
  const roadsBox = things.length > 0 ? boxOf(things, defaultMarginM(boxOf(things))) : model.bounds;
  const cellM = cellFor(footprint, roadsBox, undefined);
  const land = { heightAt: (x: number, z: number) => model.heightAt(x, z) - SUNK_M };
  const site = siteOf(land, footprint, { ...GRADING, fillSlope: terrain.fillSlope ?? GRADING.fillSlope, cellM });
  const painter = groundPainter(terrain.colors);
  const wanted = (x: number, y: number, z: number) => y > land.heightAt(x, z) + THROUGH_M;
  const banks = meshGround(site, new Tiling(roadsBox, cellM), { painter, wanted });
  const owner = { kind: 'terrain', id: terrain.file } as const;
  const copies = terrain.include === false ? [] : [...dress(model.triangles, { land: {}, painter })];
  const parts = copies.map(
    ([material, mesh]): MeshPart => ({ ...mesh, owner, surface: 'ground', material, solid: true }),
  );
  const bounds = boxOf([...boxLoop(model.bounds), ...things]);
  return {
    parts: [...parts, ...banks.parts],
    bounds,
    tiles: [
      {
        box: bounds,
        ground: [model.triangles, ...banks.tiles.flatMap(({ ground }) => ground)],
        roads: footprint.rings,
      },
    ],
    diagnostics: [...risesThroughRoads(site, model, terrain.file), ...roadsOffTerrain(site, model.bounds, 'model')],
  };
}
