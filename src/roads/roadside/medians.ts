import { listOf } from '../../core/collections/group-by.ts';
import { chordsAlong } from '../../core/geometry/curves/chords.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { lerp, shifted } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { PartSet } from '../part-set.ts';
import type { Range } from '../plan/ranges.ts';
import { type RoadsideProfile, roadsideStrip } from '../profile/roadside-profile.ts';
import type { Reach, Run } from '../run.ts';
import { alongArm, middleAt } from '../run.ts';
import type { Carriageway } from '../surface/carriageway.ts';
import { crownStations } from '../surface/crown.ts';
import { levelAt, levelOfPatch } from '../surface/levels.ts';
import type { Patch } from '../surface/patches.ts';
import { MAX_TURN_RAD, subdivided, surfaceStations, TOLERANCE_M } from '../surface/stations.ts';
import type { Row } from './rows.ts';
import { stripsAlong } from './strips.ts';
import { sweepCorners, sweepFacets } from './sweeps.ts';
import type { ThroughMedian } from './through-medians.ts';
import { throughMediansOf } from './through-medians.ts';

/** From the lane to the median's curb, which leaves room for an edge line. */
const MARGIN_M = 0.25;
/** Where a median is narrower than this, it is only painted. */
const NARROWEST_M = 0.95;
const SHORTEST_M = 4;
const PROBE_STEP_M = 0.5;
const THROUGH_STEP_M = 4;
const NOSE_STEPS = 4;
/** The curb starts under the asphalt, whose triangles stray a little from the true surface. */
const SUNK_M = 0.03;
export const MEDIAN_TOP_M = 0.14;
const CURB: RoadsideProfile = [roadsideStrip({ kind: 'curb', widthM: 0.18, heightM: MEDIAN_TOP_M + SUNK_M })];

const isSolid = (kind: string) => kind === 'raised-median' || kind === 'planted-median';

/** The lengths of a run that have a curbed median, from the tip of one nose to the other. */
export function medianReaches(run: Run, carriageway: Carriageway): Reach[] {
  const reaches: Reach[] = [];
  for (const stretch of run.stretches.filter(({ bands }) => bands.some(({ kind }) => isSolid(kind)))) {
    for (const portion of carriageway.portionsOf(run).filter(({ patch }) => !patch)) {
      let [fromM, toM] = [Math.max(stretch.fromM, portion.fromM), Math.min(stretch.toM, portion.toM)];
      while (fromM < toM && middleAt(run, fromM).widthM < NARROWEST_M) fromM += PROBE_STEP_M;
      while (fromM < toM && middleAt(run, toM - 1e-6).widthM < NARROWEST_M) toM -= PROBE_STEP_M;
      if (fromM >= toM) continue;
      const last = reaches.at(-1);
      if (last?.toM === fromM) last.toM = toM;
      else reaches.push({ run, fromM, toM });
    }
  }
  return reaches.filter(({ fromM, toM }) => toM - fromM > SHORTEST_M + middleAt(run, (fromM + toM) / 2).widthM);
}

/** Whether a median through a junction is a solid, and not only paint. */
export const isCurbed = ({ kind, path, bordersAt }: ThroughMedian) =>
  isSolid(kind) &&
  path.lengthM > SHORTEST_M &&
  [0, path.lengthM].map(bordersAt).every(([leftM, rightM]) => rightM - leftM >= NARROWEST_M);

/** Where a median lies, beside the axis of a run or a path through a junction. */
interface MedianLine extends Range {
  owner: MeshPart['owner'];
  path: Path;
  middleAt(alongM: number): { rightM: number; widthM: number };
  heightAt(alongM: number, rightM: number): number;
  isPlantedAt(alongM: number): boolean;
  stationsM(body: Range): number[];
  /** Whether its start, and its end, run on into another median, and so have no nose. */
  runsOn: boolean[];
}

/** The mouths at which the medians of a patch meet those of its arms. */
const joinedMouths = (patch: Patch, { arms }: ThroughMedian) =>
  arms.map((arm) =>
    patch.mouths.find(({ run, alongM }) => run === arm.run && Math.abs(alongM - alongArm(arm, arm.setbackM)) < 1e-6),
  );

export function buildMedian(reach: Reach, carriageway: Carriageway): MeshPart[] {
  const { run, fromM, toM } = reach;
  const isRing = run.isClosed && toM - fromM === run.lengthM;
  const joined = carriageway.portionsOf(run).flatMap(({ patch }) =>
    patch
      ? throughMediansOf(patch)
          .filter(isCurbed)
          .flatMap((median) => joinedMouths(patch, median))
      : [],
  );
  return solidAlong({
    owner: { kind: 'road', id: run.spanAt((fromM + toM) / 2).road.id },
    path: run.path,
    fromM,
    toM,
    middleAt: (alongM) => middleAt(run, Math.min(alongM, toM - 1e-6)),
    heightAt: (alongM, rightM) => carriageway.seatOnRun(run, alongM, rightM).y,
    isPlantedAt: (alongM) => middleAt(run, alongM).kind === 'planted-median' && levelAt(run, alongM) === 'ground',
    stationsM: (body) =>
      surfaceStations({ run, ...body }, [...crownStations(reach), ...run.levels.ranges.map((range) => range.fromM)]),
    runsOn: [fromM, toM].map((endM) => isRing || joined.some((mouth) => mouth?.run === run && mouth.alongM === endM)),
  });
}

/** The medians that run on through a patch. */
export function buildThroughMedians(patch: Patch, carriageway: Carriageway): MeshPart[] {
  const surface = carriageway.surfaceOf(patch);
  if (!surface) return [];
  return throughMediansOf(patch)
    .filter(isCurbed)
    .flatMap((median) => {
      const { path, bordersAt, kind } = median;
      return solidAlong({
        owner: { kind: 'junction', id: patch.id },
        path,
        fromM: 0,
        toM: path.lengthM,
        middleAt(alongM) {
          const [leftM, rightM] = bordersAt(alongM);
          return { rightM: (leftM + rightM) / 2, widthM: rightM - leftM };
        },
        heightAt: (alongM, rightM) => surface.heightAt(shifted(path.at(alongM), 0, rightM)),
        isPlantedAt: () => kind === 'planted-median' && levelOfPatch(patch.reaches) === 'ground',
        stationsM: ({ fromM, toM }) =>
          subdivided(chordsAlong(path, fromM, toM, TOLERANCE_M, 0, MAX_TURN_RAD), THROUGH_STEP_M),
        runsOn: joinedMouths(patch, median).map(Boolean),
      });
    });
}

/** A curbed solid on top of the asphalt, with a round nose at each end. It is planted only where it lies on the ground. */
function solidAlong(line: MedianLine): MeshPart[] {
  const parts = new PartSet(line.owner);
  const stations = stationsOf(line);
  const [left, right] = ([-1, 1] as const).map((side) => {
    // Rows have the carriageway on their left.
    const rows = (side < 0 ? stations : stations.toReversed()).map((station) => rimRow(line, station, side));
    const [{ corners }] = stripsAlong(rows);
    sweepFacets(parts.mesh('curb', 'concrete'), corners);
    return corners.map((row) => row[row.length - 1]);
  });
  right.reverse();
  for (let i = 1; i < stations.length; i++) {
    const alongM = (stations[i - 1].alongM + stations[i].alongM) / 2;
    const mesh = line.isPlantedAt(alongM) ? parts.mesh('ground', 'grass') : parts.mesh('curb', 'concrete');
    sweepCorners(
      mesh,
      [i - 1, i].map((row) => [left[row], right[row]]),
      true,
    );
  }
  return parts.finish();
}

/** A place on the median's axis, and how far round a nose its rim lies: 0 beside it, a quarter turn at the tip ahead. */
interface Station {
  alongM: number;
  roundRad: number;
}

const radiusAt = (line: MedianLine, alongM: number) => line.middleAt(alongM).widthM / 2 - MARGIN_M;

function stationsOf(line: MedianLine): Station[] {
  const insetM = (end: number, alongM: number) => (line.runsOn[end] ? 0 : radiusAt(line, alongM) + MARGIN_M);
  const body = { fromM: line.fromM + insetM(0, line.fromM), toM: line.toM - insetM(1, line.toM) };
  const nose = (end: number, alongM: number, fromRad: number) =>
    listOf(line.runsOn[end] ? 0 : NOSE_STEPS, (i) => ({ alongM, roundRad: lerp(fromRad, 0, i / NOSE_STEPS) }));
  return [
    ...nose(0, body.fromM, -Math.PI / 2),
    ...line.stationsM(body).map((alongM) => ({ alongM, roundRad: 0 })),
    ...nose(1, body.toM, Math.PI / 2).reverse(),
  ];
}

function rimRow(line: MedianLine, { alongM, roundRad }: Station, side: -1 | 1): Row {
  const radiusM = radiusAt(line, alongM);
  const atM = alongM + radiusM * Math.sin(roundRad);
  const rightM = line.middleAt(alongM).rightM + side * radiusM * Math.cos(roundRad);
  const { x, z, headingRad } = shifted(line.path.at(atM), 0, rightM);
  const inwardRad = headingRad - side * (Math.PI / 2 + roundRad);
  const y = line.heightAt(atM, rightM) - SUNK_M;
  const [outX, outZ] = [Math.sin(inwardRad), -Math.cos(inwardRad)];
  return { x, y, z, outX, outZ, roadside: CURB, roomM: Infinity, bankDepthM: 0, bankRoomM: Infinity };
}
