import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { warningAt } from '../common/warnings.ts';
import type { SourceRoad } from './source-road.ts';

const MOST_NAMED = 5;

/** What a world cannot hold, and what stands in its place. */
const LOSSES = {
  uTurns:
    'U-turns, and turns round the tip of a fork, that are too tight for a car, where the junction has no room for a wider one',
  laneless: 'Roads with no driving lane',
  slivers: 'Roads under 4.6 m long that meet no other, and dead ends under 5 cm long',
  rails: 'Tram and rail lanes',
  shape: 'Crossfall and lateral shapes: roads are flat across',
  surface: 'CRG surfaces',
  objects: 'Objects, such as poles, barriers and buildings',
  signals: 'Signals other than traffic lights, stop and give-way signs at junctions, crossings and fixed speed limits',
  timing: 'Signal controllers: traffic makes its own phases',
  links: 'Links to roads that are missing or far away, and into the middle of a road: these ends are left open',
  geo: 'The geoReference, which is not understood: the world has no place on the Earth',
};

type Loss = keyof typeof LOSSES;

/** Gathers what cannot be kept, for one warning of each kind. */
export class Losses {
  readonly #roads = new Map<Loss, Set<SourceRoad>>();

  add(loss: Loss, road?: SourceRoad): void {
    const roads = this.#roads.get(loss) ?? new Set();
    this.#roads.set(loss, road ? roads.add(road) : roads);
  }

  /** Notes the parts of a road that are never read. */
  addUnread(road: SourceRoad): void {
    const { tag, sections } = road;
    const has = (...path: string[]) => tag.first(...path) !== undefined;
    const lanes = sections.flatMap(({ left, right }) => [...left, ...right]);
    if (has('lateralProfile', 'shape') || has('lateralProfile', 'crossfall')) this.add('shape', road);
    if (has('surface', 'CRG')) this.add('surface', road);
    if (lanes.some(({ type }) => type === 'tram' || type === 'rail')) this.add('rails', road);
  }

  warnings(): Diagnostic[] {
    return [...this.#roads].map(([loss, set]) => {
      const roads = [...set];
      const named = roads.slice(0, MOST_NAMED).map(({ id }) => id);
      const more = roads.length > MOST_NAMED ? ` and ${roads.length - MOST_NAMED} more` : '';
      const where =
        roads.length > 0 ? ` See the file's road${roads.length > 1 ? 's' : ''} ${named.join(', ')}${more}.` : '';
      const at = roads[0]?.poseAt(0) ?? { x: 0, z: 0 };
      return warningAt(at, 'opendrive-not-kept', [], `Not kept: ${LOSSES[loss]}.${where}`);
    });
  }
}
