import type { Region } from '../../core/geometry/polygons.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import { cornersOf, rectangleRound, squareRound } from '../vicinity/rectangle.ts';
import { remainder } from './cut-back.ts';
import { outset } from './roofs/outset.ts';
import { roofMesh, type Shell, trimMesh } from './shell.ts';
import { band, fillLevel } from './tile-meshes.ts';
import { facadesOf } from './walls/facade.ts';

const SLAB_DEPTH_M = 0.4;
const POST = { halfSideM: 0.12, insetM: 0.5, everyM: 8 };
/** A canopy is lifted by up to this much to clear a road; for one that runs higher, it is cut back. */
const MOST_LIFT_M = 3;

/** A roof on posts, lifted clear of any road under it. Posts that would stand in a road are left out. */
export function raiseCanopy(shell: Shell, region: Region): void {
  const { vicinity } = shell;
  const passages = vicinity.roads.passagesIn(cornersOf(rectangleRound(region[0])));
  const wantedY = shell.eavesY - SLAB_DEPTH_M;
  const clearYs = passages.map(({ roadY }) => roadY + HEADROOM_M).filter((y) => y < wantedY + MOST_LIFT_M);
  const undersideY = clearYs.reduce((highest, y) => Math.max(highest, y), wantedY);
  const topY = undersideY + SLAB_DEPTH_M;
  const cut = passages
    .filter(({ roadY, lowY }) => roadY + HEADROOM_M > undersideY && lowY < topY)
    .map(({ outline }) => outline);
  for (const piece of remainder(region, cut)) {
    fillLevel(roofMesh(shell), piece, topY, 'up');
    band(trimMesh(shell), piece, undersideY, topY);
    fillLevel(trimMesh(shell), piece, undersideY, 'down');
    for (const side of outset(piece, -POST.insetM).flatMap(facadesOf)) {
      const posts = side.divisions(POST.everyM);
      for (let n = 0; n < posts; n++) {
        const place = side.at((n * side.lengthM) / posts);
        const [post, bottomY] = [squareRound(place, POST.halfSideM), vicinity.footingY(vicinity.heightAt(place))];
        if (bottomY < undersideY && vicinity.roads.isClear(post, bottomY))
          band(trimMesh(shell), [post], bottomY, undersideY);
      }
    }
  }
}
