// Paved places. They take the world's places and the pads of its objects, and give surfaces with curbs, bays, paint and
// lamps, and the rings that the ground is cut to.
// 1. Before the roads are built, each place finds its entrances (`find-entrances.ts`), where their curbs then drop.
// 2. Places that touch are one job, and are paved as one surface (`pave.ts`).
// 3. Each car park lays out its bays (`bays.ts`).

import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { memoized, once, weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf, boxOfBoxes, middleOf } from '../../core/geometry/loops.ts';
import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { areaOf, intersection, offset } from '../../core/geometry/polygons.ts';
import { TriangleGrid } from '../../core/geometry/triangle-grid.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { distance, pointsOf } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { drapePaint } from '../../roads/paint/drape-paint.ts';
import { takesPaint } from '../../roads/paint/style.ts';
import { PartSet } from '../../roads/part-set.ts';
import type { RunPlan } from '../../roads/plan/run-plan.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import type { Entrance } from '../../roads/roadside/entrances.ts';
import { bankDepthM, hasGround } from '../../roads/roadside/roadside.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Footprint, Ground, Ring } from '../../world/built/footprint.ts';
import type { Settings, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { Marking, MeshPart, PaintLayer } from '../../world/built/mesh.ts';
import { regionOf } from '../../world/document/outlined.ts';
import type { Tree } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { PlacedProp } from '../props/place-props.ts';
import { groundUnder, hasOwnHeights } from '../terrain/ground.ts';
import { FootprintIndex } from '../terrain/layout.ts';
import { squareRound } from '../vicinity/rectangle.ts';
import { boxOfRegion } from '../vicinity/regions.ts';
import type { PavedGround } from '../vicinity/vicinity.ts';
import type { Bay } from './bays.ts';
import { BAY, lampsAmong, layOutBays, linesBetween } from './bays.ts';
import { layRim } from './curbs.ts';
import { ENTRANCES_STAGE, FARTHEST_STREET_M } from './find-entrances.ts';
import type { Paving } from './kinds.ts';
import { LOOKS, shapeOf } from './kinds.ts';
import type { Site, Surroundings } from './pave.ts';
import { coverOf, pave } from './pave.ts';
import { lowerPierY } from './piers.ts';

interface PlacesOrder extends Omit<Surroundings, 'ground'> {
  sites: Site[];
  waters: NonNullable<World['areas']>;
  obstacles: Region[];
}

export interface BuiltPlaces {
  parts: MeshPart[];
  rings: Ring[];
  grounds: PavedGround[];
  lamps: PlacedProp[];
  parking: ParkingBay[];
  diagnostics: Diagnostic[];
}

const SKIRT_M = 0.3;
const TRUNK_M = 0.8;
/** Places that come this near each other are paved as one. */
const TOUCH_M = 0.05;
const FIRST_SEARCH_M = 32;
const NEEDS_ENTRANCE = ['car-park', 'forecourt', 'yard', 'driveway'];

/** The ways into each of some places. `runsIn` gives the planned roads that reach into a box, in order of id. */
export function* entranceSteps(places: Record<string, Paving>, runsIn: (box: Box) => RunPlan[]): Steps<Site[]> {
  const jobs = Object.entries(places).map(([id, place]) => {
    const box = boxOfBoxes([boxOfRegion(shapeOf(place)), boxOf(place.entrances ?? [])]);
    const reachM = place.entrances?.length ? FARTHEST_STREET_M : LOOKS[place.kind].streetM;
    return { id, box, input: { id, place, runs: shapeOf(place).length > 0 ? runsIn(grown(box, reachM + 8)) : [] } };
  });
  const ways = yield* outputsOf(ENTRANCES_STAGE, jobs);
  return jobs.map(({ id, input: { place } }, i) => ({ id, place, ...ways[i] }));
}

function surfaceOf(
  { id, place }: Site,
  points: readonly SurfacePoint[],
  triangles: readonly number[],
  bays: Bay[],
): MeshPart {
  const [mesh, uvs, origin] = [new MeshBuilder(), [] as number[], points[0]];
  const vertexOf = memoized((corner: number) => {
    const { x, y, z } = points[corner];
    uvs.push(x - origin.x, z - origin.z);
    return mesh.vertex(x, y, z);
  });
  for (let i = 0; i < triangles.length; i += 3)
    mesh.triangle(vertexOf(triangles[i]), vertexOf(triangles[i + 1]), vertexOf(triangles[i + 2]));
  const material = place.material ?? LOOKS[place.kind].material;
  const markings = (takesPaint(material) ? linesBetween(bays) : []).map((line): Marking => {
    return { kind: 'parking-bay', color: 'white', corners: line.flatMap(({ x, z }) => [x - origin.x, z - origin.z]) };
  });
  const paint: PaintLayer = { uvs: Float32Array.from(uvs), space: 'plan', markings };
  return { owner: { kind: 'place', id }, surface: 'road', material, solid: true, paint, ...mesh.finish() };
}

function warningsOf(
  { id, place, lost, entrances, aisles }: Site,
  isPaved: boolean,
  isJoined: boolean,
  y: number,
): Diagnostic[] {
  const [x, z] = (place.outline ?? place.line)?.[0] ?? [0, 0];
  const warning = (code: string, text: string, at: Vec3 = [x, y, z]): Diagnostic => ({
    code,
    severity: 'warning',
    message: `Place ${quote(id)} ${text}`,
    at,
    ids: [id],
  });
  if (place.kind === 'pad') return [];
  if (!isPaved) return [warning('place-left-out', 'has no room between the roads. Move it, or make it larger.')];
  const isShut =
    !isJoined && !place.entrances && entrances.length + aisles.length === 0 && NEEDS_ENTRANCE.includes(place.kind);
  const cure = `Move it to within ${FARTHEST_STREET_M} m of a street on the ground.`;
  return [
    ...lost.map((own) =>
      warning('place-without-entrance', `has an entrance that meets no street. ${cure}`, [own.x, y, own.z]),
    ),
    ...(isShut
      ? [
          warning(
            'place-without-entrance',
            'has no street near it. Lead a road or a driveway to it, or list its "entrances".',
          ),
        ]
      : []),
  ];
}

function buildPlaces(order: PlacesOrder, ground: Ground | undefined, settings: Settings): BuiltPlaces {
  const { sites, obstacles, ...near } = order;
  const paved = pave(sites, { ...near, ground });
  const pointsOfSite = (i: number) =>
    [...new Set(paved?.triangles[i])].flatMap((corner) => paved?.points[corner] ?? []);
  const pierYs = sites.map((site, i) => lowerPierY(site, pointsOfSite(i), ground));
  if (pierYs.some((y) => y !== undefined)) {
    const land = sites.filter((_, i) => pierYs[i] === undefined);
    const high = land.length > 0 ? [buildPlaces({ ...order, sites: land }, ground, settings)] : [];
    const piers = sites.flatMap((site, i) =>
      pierYs[i] === undefined ? [] : { ...site, place: { ...site.place, y: pierYs[i] } },
    );
    const rings = [...order.rings, ...flattened(high, (own) => own.rings)];
    return joinedPlaces([...high, buildPlaces({ ...order, sites: piers, rings }, ground, settings)]);
  }
  const isJoined = sites.some(({ entrances, aisles }) => entrances.length + aisles.length > 0);
  const y = paved?.points[0].y ?? near.roadY;
  const diagnostics = sites.flatMap((site, i) => warningsOf(site, Boolean(paved?.triangles[i].length), isJoined, y));
  const built: BuiltPlaces = { parts: [], rings: [], grounds: [], lamps: [], parking: [], diagnostics };
  if (!paved) return built;
  const rims = sites.map(({ id }) => new PartSet({ kind: 'place', id }));
  built.rings = layRim(paved, sites, rims, hasGround(settings) ? 0 : SKIRT_M + bankDepthM(settings, y));
  for (const [i, site] of sites.entries()) {
    const { id, place } = site;
    const region = paved.regions[i];
    // A driveway that leads in must stay free.
    const ways = sites
      .filter((other) => other.place.kind === 'driveway')
      .map((other) => offset(shapeOf(other.place), BAY.widthM));
    const bays =
      place.kind === 'car-park' && region.length > 0 ? layOutBays(site, region, paved.border, obstacles, ways) : [];
    const surface = surfaceOf(site, paved.points, paved.triangles[i], bays);
    built.parts.push(...rims[i].finish());
    if (surface.indices.length === 0) continue;
    built.parts.push(surface, ...drapePaint([surface]));
    const { positions, indices } = surface;
    built.grounds.push({ region, positions, indices, isPublic: place.kind !== 'driveway' && place.kind !== 'pad' });
    const grid = once(() => new TriangleGrid(positions, indices));
    const on = ({ x, z }: Point): Vec3 => [x, grid().heightNear(x, z, 1 / 2) ?? y, z];
    for (const [n, bay] of bays.entries())
      built.parking.push({ id: `${id}-${n + 1}`, at: on(bay), headingRad: bay.headingRad });
    for (const lamp of place.lamps === false ? [] : lampsAmong(bays))
      built.lamps.push({ model: 'lamp', instance: { at: on(lamp), headingRad: lamp.headingRad, scale: 1 } });
  }
  return built;
}

export const PLACES_STAGE: Stage<PlacesOrder, BuiltPlaces> = {
  name: 'places',
  make(orders, context) {
    const ground = groundUnder(orders[0].waters, context);
    return orders.map((order) => buildPlaces(order, ground, context.settings));
  },
};

const coverOfSite = weaklyMemoized((place: Paving) =>
  weaklyMemoized((entrances: Entrance[]) => coverOf({ place, entrances })),
);
const touches = weaklyMemoized((a: Region) =>
  weaklyMemoized((b: Region) => areaOf(intersection(offset(a, TOUCH_M, 'sharp'), b)) > 0),
);

/** The sites in groups that touch. In each, the smaller come first, and so lie over the larger. */
function clustersOf(all: readonly Site[]): { sites: Site[]; box: Box }[] {
  const covers = all.map((site) => ({ site, cover: coverOfSite(site.place)(site.entrances) }));
  const index = new BoxIndex(
    covers.filter(({ cover }) => cover.length > 0),
    ({ cover }) => boxOfRegion(cover),
  );
  const groups = new DisjointSets<(typeof covers)[number]>();
  for (const own of index.items) {
    for (const other of index.within(grown(boxOfRegion(own.cover), TOUCH_M))) {
      if (other.site.id < own.site.id && touches(own.cover)(other.cover)) groups.join(own, other);
    }
  }
  // A driveway ends at the place that it leads to.
  const rankOf = ({ site, cover }: (typeof covers)[number]) =>
    areaOf(cover) + (site.place.kind === 'driveway' ? 1e9 : 0);
  return Array.from(groupBy(covers, (own) => groups.find(own)).values(), (own) => ({
    sites: own.sort((a, b) => rankOf(a) - rankOf(b) || byId(a.site, b.site)).map(({ site }) => site),
    box: boxOfBoxes(
      own.map(({ cover, site }) =>
        cover.length > 0 ? boxOfRegion(cover) : boxOf(pointsOf(site.place.outline ?? site.place.line ?? [])),
      ),
    ),
  }));
}

/** The height of the nearest road's edge, however far off it is. */
export function roadYNear(box: Box, roads: FootprintIndex): number {
  const middle = middleOf(box);
  for (let byM = FIRST_SEARCH_M; roads.rings.items.length > 0; byM *= 2) {
    const corners = roads.rings.within(grown(box, byM)).flatMap(({ points }) => points);
    if (corners.length > 0) return corners.reduce((a, b) => (distance(b, middle) < distance(a, middle) ? b : a)).y;
  }
  return 0;
}

/** What the steps of places read beside their sites. */
export interface PlacesInput {
  world: World;
  footprint: Footprint;
  waters: PlacesOrder['waters'];
  /** The land that objects stand on. */
  standing: readonly Region[];
}

export function* placeSteps(
  all: readonly Site[],
  { world, footprint, waters, standing }: PlacesInput,
): Steps<BuiltPlaces> {
  const roads = once(() => new FootprintIndex(footprint));
  const obstacles = once(() => {
    const buildings = Object.values(world.buildings ?? {}).filter(({ kind, baseM }) => kind !== 'canopy' && !baseM);
    const regions = [...buildings.map(regionOf), ...(world.trees ?? []).map(trunkOf), ...standing];
    return new BoxIndex(
      regions.filter(({ length }) => length > 0),
      boxOfRegion,
    );
  });
  const jobs = clustersOf(all).map(({ sites, box }) => {
    const input: PlacesOrder = {
      sites,
      waters,
      ...roads().within(grown(box, 1)),
      roadY: hasOwnHeights(world.terrain) ? 0 : roadYNear(box, roads()),
      obstacles: sites.some(({ place }) => place.kind === 'car-park') ? obstacles().within(box) : [],
    };
    return { id: sites[0].id, box, input };
  });
  return joinedPlaces(yield* outputsOf(PLACES_STAGE, jobs));
}

function joinedPlaces(built: readonly BuiltPlaces[]): BuiltPlaces {
  const joined = <Item>(itemsOf: (own: BuiltPlaces) => Item[]) => flattened(built, itemsOf);
  return {
    parts: joined(({ parts }) => parts),
    rings: joined(({ rings }) => rings),
    grounds: joined(({ grounds }) => grounds),
    lamps: joined(({ lamps }) => lamps),
    parking: joined(({ parking }) => parking),
    diagnostics: joined(({ diagnostics }) => diagnostics),
  };
}

const trunkOf = weaklyMemoized((tree: Tree): Region => [squareRound(tree, TRUNK_M)]);
