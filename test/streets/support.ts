import { checkWorld } from '../../src/index.ts';

/** A crossroads of city streets with signals, whose arms are named by where they lead. */
export const crossroads = ({ hub = {}, arms = {}, ...more } = {}) =>
  checkWorld({
    version: 1,
    nodes: {
      hub: { x: 0, z: 0, control: 'signals', crossings: true, ...hub },
      ...Object.fromEntries(
        Object.entries({ north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] }).map(([id, [x, z]]) => [
          id,
          { x: 130 * x, z: 130 * z, end: 'open' },
        ]),
      ),
    },
    roads: Object.fromEntries(
      ['north', 'east', 'south', 'west'].map((id) => [id, { from: id, to: 'hub', profile: 'city', ...arms[id] }]),
    ),
    terrain: { kind: 'flat' },
    ...more,
  });
