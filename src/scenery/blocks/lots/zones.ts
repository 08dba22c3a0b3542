import { BoxIndex } from '../../../core/geometry/box-index.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { BlockSettings, District } from '../../../world/document/schema/land-use.ts';
import type { DistrictKind, SettlementKind } from '../../../world/document/schema/settlement.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { type OpenLand, openLandOf, regionOf } from '../../vicinity/vicinity.ts';

/** What the lots of one district hold. */
export interface Zone {
  /** Undefined where there are no lots. */
  district: District | undefined;
  settings: BlockSettings;
}

type Lots = [district: District, minLevels?: number, maxLevels?: number];

const LOTS: Partial<Record<DistrictKind, Record<SettlementKind, Lots>>> = {
  centre: { capital: ['town', 3, 4], town: ['town', 2, 3], village: ['homes'] },
  market: { capital: ['town', 2, 4], town: ['town', 2, 3], village: ['town', 2, 2] },
  homes: { capital: ['homes'], town: ['homes'], village: ['homes'] },
  docks: { capital: ['town', 2, 3], town: ['town', 2, 2], village: ['homes', 1, 2] },
};

/** The districts of the world's settlements. */
export class Zones {
  readonly exist: boolean;
  /** The land between the buildings of the districts that have lots. */
  readonly yards: OpenLand[];
  readonly #index: BoxIndex<{ land: OpenLand; zone: Zone }>;

  constructor({ settlements = {}, blocks }: World) {
    const all = Object.values(settlements).flatMap(({ kind, districts = [] }) =>
      districts.map((own) => {
        const [district, minLevels, maxLevels] = LOTS[own.kind]?.[kind] ?? [];
        const zone = { district, settings: { minLevels, maxLevels, seed: blocks?.seed } };
        return { land: openLandOf('yards', regionOf(own)), zone };
      }),
    );
    this.exist = all.length > 0;
    this.yards = all.filter(({ zone }) => zone.district).map(({ land }) => land);
    this.#index = new BoxIndex(all, ({ land }) => land.box);
  }

  at(point: Point): Zone | undefined {
    return this.exist
      ? this.#index.near(point.x, point.z).find(({ land }) => land.cover.contains(point))?.zone
      : undefined;
  }
}
