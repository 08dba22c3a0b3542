// The props that a circuit's marks and start lines ask for.

import { distance, TURN } from '../../core/geometry/vector.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import { baysAlong, without } from '../../roads/plan/ranges.ts';
import { marksOf } from '../../roads/profile/laid-strips.ts';
import { roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import type { Run } from '../../roads/run.ts';
import { PIT_BOX_M } from '../../roads/trackside/pit-lane.ts';
import { startLinesOf } from '../../roads/trackside/start-lines.ts';
import { LARGEST_PLANT } from './bulk.ts';
import { BOARDS_M, GANTRY_SPAN_M, GRANDSTAND_M } from './models/trackside.ts';
import type { Placing, PropRequest } from './place-props.ts';

const BOARD_OFFSET_M = 2;
/** From the edge of the asphalt to the middle of a garage, and from the outer edge of the roadside to that of a stand. */
const GARAGE_OFFSET_M = 7.5;
const STAND_OFFSET_M = 8;
/** A belt of trees starts this far behind the roadside, and has at most one for each so much ground. */
const TREES = { offsetM: 5, depthM: 24, groundM2: 110, woodM: 140 };
/** A gantry's legs stand this far from the asphalt. It is never so small that a lorry could not pass under it. */
const GANTRY = { clearM: 2, leastScale: 0.85 };

export function tracksideRequests({ bulkOf, footing }: Placing, run: Run): PropRequest[] {
  const beside = (model: string, alongM: number, side: -1 | 1, offsetM: number, turnRad: number): PropRequest[] => {
    // A strip that runs past the seam of a loop has a copy on the other side of it.
    const foot = alongM >= 0 && alongM < run.lengthM && footing.beside(run, alongM, side, offsetM, bulkOf(model));
    const headingRad = run.path.at(alongM).headingRad + turnRad;
    return foot ? [{ model, scale: 1, isSign: false, stands: [{ headingRad, ...foot }] }] : [];
  };
  const boards = marksOf(run.strips, 'braking-boards').flatMap(({ fromM, toM, side, isReversed }) =>
    BOARDS_M.filter((beforeM) => beforeM <= toM - fromM).flatMap((beforeM) => {
      const [alongM, turnRad] = isReversed ? [fromM + beforeM, 0] : [toM - beforeM, Math.PI];
      return beside(`braking-board-${beforeM}`, alongM, side, BOARD_OFFSET_M, turnRad);
    }),
  );
  const garages = marksOf(run.strips, 'pit-boxes').flatMap((row) =>
    baysAlong(row, PIT_BOX_M).flatMap((alongM) =>
      beside('pit-garage', alongM, row.side, GARAGE_OFFSET_M, (-row.side * Math.PI) / 2),
    ),
  );
  // What stands behind the roadside needs all of its room. Nearer, it would stand on the run-off of the next road.
  const behind = (model: string, alongM: number, side: -1 | 1, beyondM: number, turnRad: number) => {
    const offsetM = roadsideWidthM(run.roadsideAt(alongM, side)) + beyondM;
    const edge = run.poseAt(alongM, side * run.edgeAt(alongM, side));
    return beside(model, alongM, side, offsetM, turnRad).filter(
      ({ stands }) => distance(stands[0], edge) > offsetM - 0.5,
    );
  };
  const rows = marksOf(run.strips, 'grandstand');
  const stands = rows.flatMap((row) =>
    baysAlong(row, GRANDSTAND_M).flatMap((alongM) =>
      behind('grandstand', alongM, row.side, STAND_OFFSET_M, (-row.side * Math.PI) / 2),
    ),
  );
  const trees = marksOf(run.strips, 'trees').flatMap(({ look, side, ...belt }) => {
    const depthM = look.widthM ?? TREES.depthM;
    const open = without(
      belt,
      rows
        .filter((row) => row.side === side)
        .map(({ fromM, toM }) => ({ fromM: fromM - GRANDSTAND_M, toM: toM + GRANDSTAND_M })),
    );
    return open
      .flatMap((range) => baysAlong(range, TREES.groundM2 / depthM))
      .flatMap((alongM) => {
        const { x, z } = run.poseAt(alongM, 0);
        const random = new Random(hashOf(Math.round(x), Math.round(z), side));
        // Each wood has a density and a kind of its own, and some are clearings.
        const wood = new Random(hashOf(Math.floor(x / TREES.woodM), Math.floor(z / TREES.woodM), side));
        if (random.next() > wood.range(-0.3, 1.6)) return [];
        const model = random.next() < wood.next() ** 2 ? 'conifer' : 'tree';
        const requests = behind(model, alongM, side, TREES.offsetM + depthM * random.next(), random.range(0, TURN));
        return requests.map((request) => ({ ...request, scale: random.range(1, LARGEST_PLANT) }));
      });
  });
  const gantries = startLinesOf(run).flatMap(({ node, alongM, way }): PropRequest[] => {
    if (!node.gantry) return [];
    const shiftM = run.shiftAt(alongM);
    const { x, z, headingRad } = run.poseAt(alongM, shiftM);
    const scale = Math.max(GANTRY.leastScale, (2 * (run.halfWidthAt(alongM) + GANTRY.clearM)) / GANTRY_SPAN_M);
    const y = run.verticalProfile.heightAt(alongM, shiftM);
    return [
      { model: 'gantry', scale, isSign: true, stands: [{ x, y, z, headingRad: headingRad + (way > 0 ? Math.PI : 0) }] },
    ];
  });
  return [...gantries, ...boards, ...garages, ...stands, ...trees];
}
