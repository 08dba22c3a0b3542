import { describe, expect, it } from 'vitest';
import { buildWorld } from '../../src/index.ts';
import { errorsOf, street } from '../level/support.ts';

const withLanes = (lanes, more = {}) =>
  street({ profiles: { own: { lanes } }, roads: { high: { from: 'west', to: 'east', profile: 'own' } }, ...more });
const acrossOf = ({ lanes }) =>
  lanes
    .map(({ points, widthM, access }) => [
      +points[0][2].toFixed(2),
      +widthM.toFixed(2),
      points[1][0] > points[0][0] ? 'east' : 'west',
      access,
    ])
    .sort((a, b) => a[0] - b[0]);

describe('a list of typed lanes', () => {
  it('lays each lane from left to right, with its width, direction and access', () => {
    const built = buildWorld(
      withLanes([
        { kind: 'sidewalk', widthM: 2 },
        { kind: 'parking', widthM: 2 },
        { kind: 'car', direction: 'backward', widthM: 3 },
        { kind: 'car', widthM: 3 },
        { kind: 'cycle', widthM: 1.5 },
        { kind: 'bus', widthM: 3.5 },
        { kind: 'sidewalk', widthM: 3 },
      ]),
    );
    expect(errorsOf(built)).toEqual([]);
    expect(acrossOf(built)).toEqual([
      [-3, 3, 'west', undefined],
      [0, 3, 'east', undefined],
      [4.75, 3.5, 'east', 'bus'],
    ]);
    expect(
      [...new Set(built.walks.filter(({ kind }) => kind === 'sidewalk').map(({ widthM }) => widthM))].sort(),
    ).toEqual([2, 3]);
    expect(built.parking.every(({ at }) => Math.abs(at[2] + 5.5) < 0.01)).toBe(true);
  });

  it('keeps that order where traffic drives on the left', () => {
    const lanes = [
      { kind: 'bus', widthM: 4 },
      { kind: 'car', widthM: 3 },
      { kind: 'car', direction: 'backward', widthM: 2.5 },
      { kind: 'tram', direction: 'backward', widthM: 3.5 },
    ];
    expect(acrossOf(buildWorld(withLanes(lanes, { driveOn: 'left' })))).toEqual([
      [-4.5, 4, 'east', 'bus'],
      [-1, 3, 'east', undefined],
      [1.75, 2.5, 'west', undefined],
      [4.75, 3.5, 'west', 'tram'],
    ]);
  });

  it('lays rails in just the lanes that have them', () => {
    const built = buildWorld(
      withLanes([
        { kind: 'car', direction: 'backward', widthM: 3 },
        { kind: 'car', rails: true, widthM: 3 },
      ]),
    );
    const rails = built.parts.filter(({ material, surface }) => material === 'metal' && surface === 'paint');
    const acrossM = rails.flatMap(({ positions }) => [...positions.filter((_, i) => i % 3 === 2)]);
    expect([Math.min(...acrossM), Math.max(...acrossM)]).toEqual([expect.closeTo(0.695, 2), expect.closeTo(2.305, 2)]);
  });

  it.each([
    [[{ kind: 'car' }, { kind: 'car', direction: 'backward' }], /drives on the right/],
    [[{ kind: 'car' }, { kind: 'sidewalk' }, { kind: 'car' }], /between two other lanes/],
    [[{ kind: 'car' }, { kind: 'rail' }], /cannot share a road/],
    [[{ kind: 'car', direction: 'backward' }, { kind: 'cycle' }, { kind: 'car' }], /between the two directions/],
    [[{ kind: 'car', material: 'dirt' }], /part of the carriageway/],
  ])('refuses %j', (lanes, message) => {
    expect(() => withLanes(lanes)).toThrow(message);
  });
});
