import type { Vec3 } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { LIMITS } from '../../world/document/limits.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';
import type { World } from '../../world/document/schema/world.ts';
import { bandParts, type RibbonPart, WORLD_TOLERANCE_M } from './bands.ts';
import { finishColored, planSlab } from './build-ribbon.ts';
import { obstructionTest, pillarMesh } from './pillars.ts';
import type { RibbonShape } from './ribbon-shape.ts';
import { splineOfRibbon } from './ribbon-spline.ts';
import { SlabBuilder } from './slab.ts';

const PILLAR_SPACING_M = 20;
const STRUCTURE = { surface: 'structure', material: 'concrete', solid: true } as const;

/** The parts of every ribbon in a world. One that cannot be built is an error, and the others still are. */
export function buildRibbons(world: World): { parts: MeshPart[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const built = Object.entries(world.ribbons ?? {}).flatMap(([id, ribbon]) => {
    const report: Report = (code, severity, text, at) =>
      diagnostics.push({ code, severity, message: `Ribbon ${quote(id)} ${text}`, at, ids: [id] });
    try {
      return [{ id, ribbon, ...buildOne(ribbon, report) }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [{ x, y = 0, z }] = ribbon.points;
      report('ribbon-unbuilt', 'error', `is left out: ${error.message}`, [x, y, z]);
      return [];
    }
  });

  const obstructs = built.some(({ ribbon }) => ribbon.pillars) && obstructionTest(built.map(({ shape }) => shape));
  for (const { ribbon, shape, parts } of built) {
    if (!ribbon.pillars || !obstructs) continue;
    const { groundY, everyM = PILLAR_SPACING_M } = ribbon.pillars;
    parts.push({ ...pillarMesh(shape, groundY, everyM, obstructs), ...STRUCTURE });
  }
  const owned = built.flatMap(({ id, parts }) =>
    parts.map((part): MeshPart => ({ ...part, owner: { kind: 'ribbon', id } })),
  );
  return { parts: owned.filter((part) => part.indices.length > 0), diagnostics };
}

type Report = (code: string, severity: Diagnostic['severity'], text: string, at: Vec3) => void;

function buildOne(ribbon: Ribbon, report: Report): { shape: RibbonShape; parts: RibbonPart[] } {
  const spline = splineOfRibbon(ribbon);
  if (spline.lengthM > LIMITS.roadLengthM) {
    throw new InputError({ cause: `It is over ${LIMITS.roadLengthM / 1000} km long.`, cure: 'Split it.' });
  }
  const { holes, thicknessM, color } = ribbon;
  const plan = planSlab(spline, { holes, thicknessM, toleranceM: WORLD_TOLERANCE_M });
  if (plan.fold) {
    const { x, y, z, distanceM } = plan.fold.sample;
    const text = `bends tighter than half its width, ${Math.round(distanceM)} m along. Widen the bend or narrow the ribbon.`;
    report('ribbon-folds', 'warning', text, [x, y, z]);
  }
  if (holes?.some(({ fromM }) => fromM > spline.lengthM)) {
    const { x, y, z } = spline.sampleAt(spline.lengthM);
    const text = `is ${Math.round(spline.lengthM)} m long, and has a hole beyond that. Move or remove the hole.`;
    report('ribbon-hole-beyond-end', 'warning', text, [x, y, z]);
  }
  const top = finishColored(new SlabBuilder(plan).addTop(), plan, { color });
  const parts: RibbonPart[] = [
    { ...top, surface: 'road', material: ribbon.material ?? (color ? 'tint' : 'asphalt'), solid: true },
    { ...new SlabBuilder(plan).addShell().finish(), ...STRUCTURE },
    ...(ribbon.bands ?? []).flatMap((band) => bandParts(spline, ribbon, band)),
  ];
  return { shape: plan.shape, parts };
}
