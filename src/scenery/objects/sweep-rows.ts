// Fences, walls, hedges and barriers, swept along the ground.
import { bearing } from '../../core/geometry/vector.ts';
import type { ShapePoint } from '../../roads/profile/roadside-profile.ts';
import { capSection } from '../../roads/roadside/caps.ts';
import { FENCE_HEIGHT_M } from '../../roads/roadside/fences.ts';
import { sweepFacets } from '../../roads/roadside/sweeps.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { RowKind } from '../../world/document/schema/level.ts';
import { addHedge } from '../buildings/hedge.ts';
import { TileMeshes } from '../buildings/tile-meshes.ts';
import type { PlacedProp } from '../props/place-props.ts';
import { moved } from '../vicinity/rectangle.ts';
import type { RowLength } from './plan-objects.ts';

interface RowPattern {
  material: string;
  heightM: number;
  /** From the left foot over the top to the right foot: metres right of the line, and shares of the height. */
  section: ShapePoint[];
}

// biome-ignore format: a table
const PATTERNS: Record<RowKind, RowPattern> = {
  fence: { material: 'wire-mesh', heightM: 1.8, section: [[-0.005, 0], [-0.005, 1], [0.005, 1], [0.005, 0]] },
  wall: { material: 'masonry', heightM: 1.6, section: [[-0.17, 0], [-0.17, 1], [0.17, 1], [0.17, 0]] },
  hedge: { material: 'foliage', heightM: 1.4, section: [[-0.4, 0], [-0.4, 1], [0.4, 1], [0.4, 0]] },
  barrier: { material: 'concrete', heightM: 0.85, section: [[-0.3, 0], [-0.3, 0.1], [-0.14, 0.35], [-0.09, 1], [0.09, 1], [0.14, 0.35], [0.3, 0.1], [0.3, 0]] },
};
/** Feet reach this far into the ground, which may fall between two corners. */
const SUNK_M = 0.3;

/** `groundYs` are the heights at its corners. */
export function sweepRow({ id, look, corners, ends }: RowLength, groundYs: readonly number[]) {
  const { kind, heightM = PATTERNS[kind].heightM, material = PATTERNS[kind].material, solid = true } = look;
  const sections = corners.map((corner, i) =>
    PATTERNS[kind].section.map(([rightM, share]) => ({
      ...moved(corner, corner.right, rightM),
      y: groundYs[i] + (share > 0 ? share * heightM : -SUNK_M),
    })),
  );
  const meshes = new TileMeshes();
  if (material === 'foliage') {
    for (let i = 1; i < corners.length; i++) {
      const [near, far] = [sections[i - 1], sections[i]];
      const [fromY, toY] = [groundYs[i - 1], groundYs[i]];
      addHedge(meshes, [near[3], far[3], far[0], near[0]], [fromY, toY, toY, fromY], heightM, 1);
    }
  } else {
    const mesh = meshes.of(material, [1, 1, 1], 'structure');
    sweepFacets(mesh, sections);
    for (const [end, i] of [0, corners.length - 1].entries()) {
      const headingRad = bearing(corners[end ? i - 1 : 1], corners[i]);
      if (ends[end] && kind !== 'fence') capSection(mesh, sections[i], { ...corners[i], headingRad });
    }
  }
  const parts = meshes.finish(id).map((part): MeshPart => ({ ...part, owner: { kind: 'object', id }, solid }));
  const posted = material === 'wire-mesh' ? corners.slice(0, ends[1] ? undefined : -1) : [];
  const posts = posted.map(
    ({ x, z, right }, i): PlacedProp => ({
      model: 'fence-post',
      instance: { at: [x, groundYs[i], z], headingRad: Math.atan2(right.x, -right.z), scale: heightM / FENCE_HEIGHT_M },
    }),
  );
  return { parts, posts };
}
