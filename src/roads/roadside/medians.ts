import { lerp } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { PartSet } from '../part-set.ts';
import { type RoadsideProfile, roadsideStrip } from '../profile/roadside-profile.ts';
import type { Reach, Run } from '../run.ts';
import type { Carriageway } from '../surface/carriageway.ts';
import { levelAt } from '../surface/levels.ts';
import { surfaceStations } from '../surface/stations.ts';
import { crownStations } from '../surface/swept-faces.ts';
import type { Row } from './rows.ts';
import { stripsAlong } from './strips.ts';
import { sweepCorners, sweepFacets } from './sweeps.ts';

/** From the lane to the median's curb, which leaves room for an edge line. */
const MARGIN_M = 0.25;
/** Where a median is narrower than this, it is only painted. */
const NARROWEST_M = 0.95;
const SHORTEST_M = 4;
const PROBE_STEP_M = 0.5;
const NOSE_STEPS = 4;
/** The curb starts under the asphalt, whose triangles stray a little from the true surface. */
const SUNK_M = 0.03;
export const MEDIAN_TOP_M = 0.14;
const CURB: RoadsideProfile = [roadsideStrip({ kind: 'curb', widthM: 0.18, heightM: MEDIAN_TOP_M + SUNK_M })];

/** The band between a run's two directions, which may have no width. */
export function middleAt(run: Run, alongM: number) {
  const stretch = run.stretchAt(alongM);
  const index = stretch.bands.findIndex((band) => band.side === 0);
  const [leftM, rightM] = run.bordersAt(alongM, stretch).slice(index, index + 2);
  return { kind: stretch.bands[index].kind, rightM: (leftM + rightM) / 2, widthM: rightM - leftM };
}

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

/** A curbed solid on top of the asphalt, with a round nose at each end. It is planted only where it lies on the ground. */
export function buildMedian(reach: Reach, carriageway: Carriageway): MeshPart[] {
  const { run } = reach;
  const parts = new PartSet({ kind: 'road', id: run.spanAt((reach.fromM + reach.toM) / 2).road.id });
  const stations = stationsOf(reach);
  const [left, right] = ([-1, 1] as const).map((side) => {
    // Rows have the carriageway on their left.
    const rows = (side < 0 ? stations : stations.toReversed()).map((station) =>
      rimRow(run, station, side, carriageway),
    );
    const [{ corners }] = stripsAlong(rows);
    sweepFacets(parts.mesh('curb', 'concrete'), corners);
    return corners.map((row) => row[row.length - 1]);
  });
  right.reverse();
  for (let i = 1; i < stations.length; i++) {
    const alongM = (stations[i - 1].alongM + stations[i].alongM) / 2;
    const isPlanted = middleAt(run, alongM).kind === 'planted-median' && levelAt(run, alongM) === 'ground';
    const mesh = isPlanted ? parts.mesh('ground', 'grass') : parts.mesh('curb', 'concrete');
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

const radiusAt = (run: Run, alongM: number) => middleAt(run, alongM).widthM / 2 - MARGIN_M;

function stationsOf(reach: Reach): Station[] {
  const { run } = reach;
  const isRing = run.isClosed && reach.toM - reach.fromM === run.lengthM;
  const insetM = (alongM: number) => (isRing ? 0 : radiusAt(run, alongM) + MARGIN_M);
  const body = { run, fromM: reach.fromM + insetM(reach.fromM), toM: reach.toM - insetM(reach.toM - 1e-6) };
  const keptM = [...crownStations(reach), ...run.levels.ranges.map((range) => range.fromM)];
  const nose = (alongM: number, fromRad: number, toRad: number) =>
    Array.from({ length: isRing ? 0 : NOSE_STEPS }, (_, i) => ({
      alongM,
      roundRad: lerp(fromRad, toRad, i / NOSE_STEPS),
    }));
  return [
    ...nose(body.fromM, -Math.PI / 2, 0),
    ...surfaceStations(body, keptM).map((alongM) => ({ alongM, roundRad: 0 })),
    ...nose(body.toM, Math.PI / 2, 0).reverse(),
  ];
}

function rimRow(run: Run, { alongM, roundRad }: Station, side: -1 | 1, carriageway: Carriageway): Row {
  const radiusM = radiusAt(run, alongM);
  const atM = alongM + radiusM * Math.sin(roundRad);
  const rightM = middleAt(run, alongM).rightM + side * radiusM * Math.cos(roundRad);
  const { x, z, headingRad } = run.poseAt(atM, rightM);
  const inwardRad = headingRad - side * (Math.PI / 2 + roundRad);
  const y = carriageway.seatOnRun(run, atM, rightM).y - SUNK_M;
  const [outX, outZ] = [Math.sin(inwardRad), -Math.cos(inwardRad)];
  return { x, y, z, outX, outZ, roadside: CURB, roomM: Infinity, bankDepthM: 0, bankRoomM: Infinity };
}
