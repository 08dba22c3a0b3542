import { describe, expect, it } from 'vitest';
import { signedArea } from '../../src/core/geometry/polygons.ts';
import type { Point } from '../../src/core/geometry/vector.ts';
import { OsmData } from '../../src/import/osm/data.ts';
import { buildingOf } from '../../src/import/osm/land-use/building-tags.ts';
import { landUseOf } from '../../src/import/osm/land-use/land-use.ts';
import type { Tags } from '../../src/import/streets/tag-values.ts';
import type { Outline } from '../../src/world/document/schema/land-use.ts';
import { worldSchema } from '../../src/world/document/schema/world.ts';

/** A map drawn in metres, 200 m square. Nodes at one place are one node. */
class Sketch {
  readonly data = new OsmData();
  readonly #places: string[] = [];

  way(tags: Tags, ...places: Outline): number {
    const id = this.data.ways.size + 1;
    const nodeAt = (place: string) =>
      this.#places.includes(place) ? this.#places.indexOf(place) : this.#places.push(place) - 1;
    this.data.addWay({ id, tags, nodes: places.map((place) => nodeAt(place.join())) });
    return id;
  }

  square(tags: Tags, x: number, z: number, sideM: number): number {
    return this.way(tags, [x, z], [x + sideM, z], [x + sideM, z + sideM], [x, z + sideM], [x, z]);
  }

  multipolygon(tags: Tags, outers: number[], inners: number[]): void {
    const members = [...outers, ...inners].map((ref) => ({
      type: 'way',
      ref,
      role: inners.includes(ref) ? 'inner' : 'outer',
    }));
    this.data.addRelation({ id: 1, tags: { type: 'multipolygon', ...tags }, members });
  }

  landUse() {
    const pointOf = (id: number): Point => {
      const [x, z] = this.#places[id].split(',').map(Number);
      return { x, z };
    };
    const extent = { minX: -100, minZ: -100, maxX: 100, maxZ: 100 };
    const landUse = landUseOf({ data: this.data, pointOf, project: () => pointOf(0), bounds: undefined, extent });
    return worldSchema.parse({ version: 1, nodes: {}, roads: {}, ...landUse });
  }
}

const size = (outline: Outline) => Math.abs(signedArea(outline.map(([x, z]) => ({ x, z }))));
const sizes = (shapes: Record<string, { outline: Outline; holes?: Outline[] }> = {}) =>
  Object.values(shapes).map(({ outline, holes = [] }) =>
    holes.reduce((left, hole) => left - size(hole), size(outline)),
  );

describe('buildings from a map', () => {
  it.each([
    [
      { height: '12,5 m', 'building:levels': '3.6' },
      { heightM: 12.5, levels: 4 },
    ],
    [
      { height: '40 ft', min_height: `7'6"` },
      { heightM: 12.19, baseM: 2.29 },
    ],
    [{ height: 'tall', 'building:levels': '0', 'building:colour': 'constructor' }, {}],
    [{ height: '10', min_height: '12' }, { heightM: 10 }],
    [
      { building: 'church', 'roof:shape': 'pyramidal', 'roof:levels': '2' },
      { kind: 'hall', roof: 'hipped', roofHeightM: 6 },
    ],
    [
      { 'building:colour': '#FA0', 'roof:colour': 'dark gray' },
      { color: '#ffaa00', roofColor: '#5a5c5e' },
    ],
  ])('reads %o', (tags, building) => expect(buildingOf(tags)).toEqual(building));

  it('joins the ways of a multipolygon, and keeps its courtyard and what stands in it', () => {
    const map = new Sketch();
    const halves = [map.way({}, [0, 0], [30, 0], [30, 30]), map.way({}, [0, 0], [0, 30], [30, 30])];
    map.multipolygon({ building: 'yes' }, [...halves, map.square({}, 12, 12, 4)], [map.square({}, 10, 10, 10)]);
    expect(sizes(map.landUse().buildings)).toEqual([800, 16]);
  });

  it('takes the tags of an old multipolygon from its outer way, once', () => {
    const map = new Sketch();
    map.multipolygon({}, [map.square({ building: 'yes' }, 0, 0, 30)], [map.square({}, 10, 10, 10)]);
    expect(sizes(map.landUse().buildings)).toEqual([800]);
  });

  it('puts parts in the place of what they cover', () => {
    const map = new Sketch();
    map.square({ building: 'office', height: '60' }, 0, 0, 30);
    map.square({ 'building:part': 'yes', height: '10' }, 0, 0, 30);
    map.square({ 'building:part': 'yes', height: '60' }, 0, 0, 10);
    const { buildings } = map.landUse();
    expect(buildings).toMatchObject({ w2: { kind: 'office', heightM: 10 }, w3: { heightM: 60 } });
    expect(sizes(buildings)).toEqual([100, 800]);
  });

  it('makes up buildings only where the map has none above ground', () => {
    const map = new Sketch();
    map.square({ building: 'yes', location: 'underground' }, 0, 0, 30);
    map.way({ building: 'yes' }, [0, 0], [9, 0], [9, 9]);
    expect(map.landUse().blocks?.fill).toBe('lots');
    map.square({ building: 'yes' }, 50, 0, 30);
    expect(map.landUse().blocks).toBeUndefined();
  });
});

describe('areas from a map', () => {
  const coast = { natural: 'coastline' };
  const southSeaM2 = 1200 * 550;

  it('cuts a forest down to the surroundings of the roads', () => {
    const map = new Sketch();
    map.square({ landuse: 'forest' }, 0, 0, 5000);
    expect(map.landUse().areas?.w1.kind).toBe('forest');
    expect(sizes(map.landUse().areas)).toEqual([600 * 600]);
  });

  it('lays the sea on the right of a coastline that stops short, round its islands', () => {
    const map = new Sketch();
    map.way(coast, [0, 50], [150, 50]);
    map.way(coast, [-900, 50], [0, 50]);
    map.way(coast, [0, 200], [0, 210], [10, 210], [10, 200], [0, 200]);
    const { areas } = map.landUse();
    expect(areas?.sea).toMatchObject({ kind: 'water', y: 0 });
    expect(sizes(areas)).toEqual([southSeaM2 - 100]);
  });

  it('fills a strait between two shores', () => {
    const map = new Sketch();
    map.way(coast, [-900, 50], [900, 50]);
    map.way(coast, [900, 90], [-900, 90]);
    expect(sizes(map.landUse().areas)).toEqual([1200 * 40]);
  });

  it('drowns no town for a coastline drawn backward', () => {
    const map = new Sketch();
    map.way(coast, [900, 50], [-900, 50]);
    map.way({ highway: 'residential' }, [0, 0], [50, 0]);
    expect(map.landUse().areas).toBeUndefined();
  });
});
