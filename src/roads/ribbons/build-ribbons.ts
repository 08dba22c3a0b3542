// Takes the ribbons of a world, and gives their parts. Each is one job: a slab swept along its spline, its bands, and
// its pillars, which keep off the ribbons below.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../core/geometry/loops.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError, unlessRefused } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { outputsOf, type Stage, type Steps } from '../../world/built/jobs.ts';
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
import type { Spline } from './spline.ts';

const PILLAR_SPACING_M = 20;
/** More than half the default width, and the room that a pillar needs beside it. */
const LEAST_REACH_M = 10;
const STRUCTURE = { surface: 'structure', material: 'concrete', solid: true } as const;

interface RibbonJob {
  id: string;
  ribbon: Ribbon;
  /** The ribbons that its pillars must not stand on, itself among them. */
  near: Ribbon[];
}

interface BuiltRibbons {
  parts: MeshPart[];
  diagnostics: Diagnostic[];
}

export const RIBBON_STAGE: Stage<RibbonJob, BuiltRibbons> = { name: 'ribbons', make: (jobs) => jobs.map(buildJob) };

/** The parts of the wanted ribbons of a world. One that cannot be built is an error, and the others still are. */
export function* ribbonSteps(
  { ribbons = {} }: Pick<World, 'ribbons'>,
  isWanted = (_id: string) => true,
): Steps<BuiltRibbons> {
  const index = new BoxIndex(Object.values(ribbons), reachOf);
  const jobs = Object.entries(ribbons)
    .filter(([id]) => isWanted(id))
    .map(([id, ribbon]) => {
      const box = reachOf(ribbon);
      return { id, box, input: { id, ribbon, near: ribbon.pillars ? index.within(box) : [] } };
    });
  const built = yield* outputsOf(RIBBON_STAGE, jobs);
  return { parts: built.flatMap(({ parts }) => parts), diagnostics: built.flatMap(({ diagnostics }) => diagnostics) };
}

/** A spline strays from its points by less than the longest span between two of them. */
function reachOf({ points, closed, widthM = 0 }: Ribbon): Box {
  let [spanM, widestM] = [0, Math.max(widthM, LEAST_REACH_M)];
  for (const [i, point] of points.entries()) {
    const last = i > 0 || closed ? (points.at(i - 1) as typeof point) : point;
    spanM = Math.max(spanM, Math.hypot(point.x - last.x, (point.y ?? 0) - (last.y ?? 0), point.z - last.z));
    widestM = Math.max(widestM, point.widthM ?? 0);
  }
  return boxOf(points, spanM + widestM);
}

function buildJob({ id, ribbon, near }: RibbonJob): BuiltRibbons {
  const diagnostics: Diagnostic[] = [];
  const report: Report = (code, severity, text, at) =>
    diagnostics.push({ code, severity, message: `Ribbon ${quote(id)} ${text}`, at, ids: [id] });
  const built = unlessRefused(() => buildOne(ribbon, report));
  if (built instanceof InputError) {
    const [{ x, y = 0, z }] = ribbon.points;
    report('ribbon-unbuilt', 'error', `is left out: ${built.message}`, [x, y, z]);
    return { parts: [], diagnostics };
  }
  if (ribbon.pillars) {
    const { groundY, everyM = PILLAR_SPACING_M } = ribbon.pillars;
    const splines = near.map((other) => unlessRefused(() => splineWithinLimit(other)));
    const obstructs = obstructionTest(splines.flatMap((spline) => (spline instanceof InputError ? [] : [spline])));
    built.parts.push({ ...pillarMesh(built.shape, groundY, everyM, obstructs), ...STRUCTURE });
  }
  const parts = built.parts.filter(({ indices }) => indices.length > 0);
  return { parts: parts.map((part) => ({ owner: { kind: 'ribbon', id }, ...part })), diagnostics };
}

export function splineWithinLimit(ribbon: Ribbon): Spline {
  const spline = splineOfRibbon(ribbon);
  if (spline.lengthM <= LIMITS.roadLengthM) return spline;
  throw new InputError({ cause: `It is over ${LIMITS.roadLengthM / 1000} km long.`, cure: 'Split it.' });
}

type Report = (code: string, severity: Diagnostic['severity'], text: string, at: Vec3) => void;

function buildOne(ribbon: Ribbon, report: Report): { shape: RibbonShape; parts: RibbonPart[] } {
  const spline = splineWithinLimit(ribbon);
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
    { surface: 'road', material: ribbon.material ?? (color ? 'tint' : 'asphalt'), solid: true, ...top },
    { ...new SlabBuilder(plan).addShell().finish(), ...STRUCTURE },
    ...(ribbon.bands ?? []).flatMap((band) => bandParts(spline, ribbon, band)),
  ];
  return { shape: plan.shape, parts };
}
