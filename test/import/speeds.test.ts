import { describe, expect, it } from 'vitest';
import { buildWorld } from '../../src/index.ts';
import { importCase, importSketch, lone } from './maps.ts';

const kmhOf = ({ world }) => buildWorld(world).lanes.map(({ speedMps }) => Math.round(speedMps * 3.6));
const PLACES = {
  Germany: { lat: 50, lon: 9 },
  France: { lat: 47, lon: 2 },
  England: { lat: 52, lon: -1 },
  Russia: { lat: 56, lon: 38 },
  Poland: { lat: 52, lon: 20 },
};

describe('speeds', () => {
  it('are those that tags name, each way', async () => {
    const both = [100, 80, 60, 97, 113, 32, 110].flatMap((kmh) => [kmh, kmh]);
    expect(kmhOf(await importCase('named-speeds.osm'))).toEqual([...both, 100, 50, 50, 50]);
  });

  it.each([
    ['Germany', { highway: 'primary' }, [100, 100]],
    ['France', { highway: 'secondary' }, [80, 80]],
    ['France', { highway: 'trunk', oneway: 'yes', lanes: '1' }, [110]],
    ['England', { highway: 'primary', lit: 'yes' }, [48, 48]],
    ['England', { highway: 'primary', maxspeed: 'nsl_dual' }, [113, 113]],
    ['Russia', { highway: 'primary', lit: 'yes' }, [60, 60]],
    ['Poland', { highway: 'motorway', lanes: '1' }, [140]],
    ['Germany', { highway: 'motorway', lanes: '1', maxspeed: 'none' }, [130]],
    ['Germany', { 'source:maxspeed': 'DE:zone:30', highway: 'primary' }, [30, 30]],
    ['Germany', { 'zone:maxspeed': 'DE:20' }, [20, 20]],
    ['Germany', { maxspeed: '70', 'maxspeed:type': 'DE:rural' }, [70, 70]],
    ['Germany', { maxspeed: '70', 'maxspeed:backward': '40' }, [70, 40]],
    ['Germany', { oneway: '-1', 'maxspeed:forward': '20', 'maxspeed:backward': '40' }, [40]],
    ['Germany', { maxspeed: 'BE-VLG:rural' }, [70, 70]],
    ['Germany', { maxspeed: 'nan' }, [30, 30]],
  ])('in %s with %j are %j', async (country, tags, kmh) =>
    expect(kmhOf(await importSketch(lone(tags, PLACES[country])))).toEqual(kmh),
  );
});
