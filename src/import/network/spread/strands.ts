import { between } from '../../../core/geometry/polyline.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import { type Section, Sections } from '../../../roads/profile/section.ts';
import { findProfile } from '../../../world/document/resolve-profile.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { levelOf } from '../../streets/street-from-tags.ts';
import type { LinePoint } from '../line.ts';
import type { StreetLink } from '../network.ts';

/** A bead is a point of a road that spreading can move. The roads that meet at a node share its bead. */
export interface Bead extends Point {
  /** The source's own point; undefined for one put between them. */
  source?: LinePoint;
  neighbours: Bead[];
}

/** A strand is a link, seen as a list of beads. */
export interface Strand {
  link: StreetLink;
  points: Bead[];
  alongM: number[];
  section: Section;
  /** The width of the carriageway. */
  widthM: number;
  level: number;
}

const BEAD_STEP_M = 6;
/** This cap keeps the work in proportion to the file, however long its straights. */
const MOST_BEADS_PER_SEGMENT = 100;

export function strandsOf(
  links: readonly StreetLink[],
  profiles: World['profiles'],
  driveOn: 'left' | 'right',
): Strand[] {
  const sections = new Sections(driveOn);
  const resolved = new Map(Object.keys(profiles ?? {}).map((name) => [name, findProfile(profiles, name)]));
  const beads = new Map<LinePoint, Bead>();
  const beadAt = (source: LinePoint) => {
    const bead = beads.get(source) ?? { x: source.x, z: source.z, source, neighbours: [] };
    beads.set(source, bead);
    return bead;
  };
  return links.flatMap((link) => {
    const profile = resolved.get(link.road.profile ?? '');
    if (!profile) return [];
    const points = [beadAt(link.points[0])];
    const alongM = [0];
    for (let i = 1; i < link.points.length; i++) {
      const a = link.points[i - 1];
      const b = link.points[i];
      const count = Math.min(Math.ceil(distance(a, b) / BEAD_STEP_M) || 1, MOST_BEADS_PER_SEGMENT);
      for (let n = 1; n <= count; n++) {
        const { x, z } = between(a, b, n / count);
        const bead: Bead = n === count ? beadAt(b) : { x, z, source: undefined, neighbours: [] };
        const last = points[points.length - 1];
        last.neighbours.push(bead);
        bead.neighbours.push(last);
        alongM.push(alongM[alongM.length - 1] + distance(last, bead));
        points.push(bead);
      }
    }
    const section = sections.of(link.road, profile);
    return [{ link, points, alongM, section, widthM: section.widthM, level: levelOf(link.line.tags) }];
  });
}
