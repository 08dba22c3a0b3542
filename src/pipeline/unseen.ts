// What the world file holds, and the finished world does not show.

import type { Vec3 } from '../core/geometry/vector.ts';
import { quote } from '../core/input/fault.ts';
import { splineOfRibbon } from '../roads/ribbons/ribbon-spline.ts';
import { type RoadFault, worstOfEach } from '../scenery/terrain/diagnostics.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';
import type { PropBatch } from '../world/built/mesh.ts';
import type { Ribbon } from '../world/document/schema/ribbon.ts';
import type { World } from '../world/document/schema/world.ts';

type GroundAt = (x: number, z: number) => number | undefined;

interface Seen {
  buried: RoadFault[];
  /** Those that stand somewhere. */
  models: string[];
  diagnostics: readonly Diagnostic[];
}

const STEP_M = 2;
/** A ribbon may be sunk this far, to lie flush with the ground. */
const FLUSH_M = 0.1;
/** Shares of its width, from its middle. A banked edge may dip into the ground. */
const ACROSS = [-0.25, 0, 0.25];

function deepestOf(ribbon: Ribbon, groundAt: GroundAt): { depthM: number; at: Vec3 } {
  const spline = splineOfRibbon(ribbon);
  let deepest = { depthM: 0, at: [0, 0, 0] as Vec3 };
  for (let alongM = 0; alongM <= spline.lengthM; alongM += STEP_M) {
    if (ribbon.holes?.some(({ fromM, toM }) => alongM > fromM && alongM < toM)) continue;
    const { x, y, z, rightX, rightY, rightZ, widthM } = spline.sampleAt(alongM);
    for (const asideM of ACROSS.map((share) => share * widthM)) {
      const at: Vec3 = [x + asideM * rightX, y + asideM * rightY, z + asideM * rightZ];
      const depthM = (groundAt(at[0], at[2]) ?? -Infinity) - at[1];
      if (depthM > deepest.depthM) deepest = { depthM, at };
    }
  }
  return deepest;
}

export function buriedRibbons(
  { ribbons, parts }: Pick<BuiltWorld, 'ribbons' | 'parts'>,
  groundAt: GroundAt,
): RoadFault[] {
  if (Object.keys(ribbons).length === 0) return [];
  const builtIds = new Set(parts.filter(({ owner }) => owner.kind === 'ribbon').map(({ owner }) => owner.id));
  return Object.entries(ribbons).flatMap(([id, ribbon]): RoadFault[] => {
    if (!builtIds.has(id)) return [];
    const { depthM, at } = deepestOf(ribbon, groundAt);
    if (depthM <= FLUSH_M) return [];
    const message = `Ribbon ${quote(id)} runs ${depthM.toFixed(1)} m under the ground, which it does not cut. Raise its points, or give it "ground": "cut".`;
    return [
      {
        owner: id,
        sizeM: depthM,
        diagnostic: { code: 'ribbon-under-ground', severity: 'error', message, at, ids: [id] },
      },
    ];
  });
}

function unplacedModels(world: World, { models, diagnostics }: Seen): Diagnostic[] {
  const pieces = world.models ? Object.values(world.nodes).flatMap(({ piece }) => piece?.model ?? []) : [];
  const placed = new Set([...models, ...pieces]);
  const told = new Set(diagnostics.flatMap(({ code, ids }) => (code === 'tree-left-out' ? ids : [])));
  return Object.keys(world.models ?? {})
    .filter((id) => !placed.has(id) && !told.has(id))
    .map((id) => ({
      code: 'model-left-out',
      severity: 'warning',
      message: `Model ${quote(id)} stands nowhere: nothing names it, or it fits no place that does. Name it in "objects", or in a profile's "props", with an "offsetM" that clears the road.`,
      at: [0, 0, 0],
      ids: [id],
    }));
}

function landWithoutGround({
  terrain = { kind: 'banks' },
  areas = {},
  scatters = {},
  waterways = {},
}: World): Diagnostic[] {
  const rivers = Object.entries(waterways).map(([id, { line }]) => [id, { outline: line }] as const);
  const land = [...Object.entries(areas), ...Object.entries(scatters), ...rivers];
  if (land.length === 0 || (terrain.kind !== 'banks' && terrain.kind !== 'none')) return [];
  const [[id, { outline }], ...others] = land;
  const message = `Area ${quote(id)}${others.length > 0 ? ` and ${others.length} more` : ''}: the terrain "${terrain.kind}" makes no ground to show it on. Choose one that does, such as "implied".`;
  const at: Vec3 = [outline[0][0], 0, outline[0][1]];
  return [{ code: 'area-without-ground', severity: 'warning', message, at, ids: land.map(([own]) => own) }];
}

export const modelsIn = (props: readonly PropBatch[]) =>
  props.filter(({ instances }) => instances.length > 0).map(({ model }) => model);

export const unseenIn = (world: World, seen: Seen): Diagnostic[] => [
  ...worstOfEach(seen.buried),
  ...unplacedModels(world, seen),
  ...landWithoutGround(world),
];
