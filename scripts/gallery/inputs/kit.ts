import { buildWorld } from '../../../src/index.ts';
import { glbOf, modelOf } from '../../model-of.ts';

/** A plain house of stacked boxes, which faces -Z. */
const houseOf = (color: string, widthM: number, levels: number) =>
  modelOf({
    house(shapes) {
      for (let level = 0; level < levels; level++) {
        const [ownM, y] = [widthM - 2 * level, 3 * level];
        shapes.box(color, [-level, y + 1, 0], [ownM, 4, 9]);
        shapes.box('#f1eee6', [-level, y + 3, 0], [ownM + 0.8, 0.3, 9.8]);
        shapes.box('#27343d', [-level - 1, y + 1.7, 0], [ownM - 3.6, 1.3, 9.1]);
      }
      shapes.box('#5a3f2c', [widthM / 2 - 1.4, 1.05, -4.5], [1, 2.1, 0.2]);
    },
  });

const KIT = { red: houseOf('#b5573f', 11, 2), blue: houseOf('#5f86a3', 10, 3), sand: houseOf('#d6bf8e', 12, 1) };
const files = await Promise.all(Object.entries(KIT).map(async ([name, model]) => [name, await glbOf(model)] as const));

export default buildWorld(
  {
    version: 1,
    nodes: { a: { x: -110, z: 0, end: 'open' }, b: { x: 70, z: -25 } },
    roads: { close: { from: 'a', to: 'b', via: [{ x: -10, z: 8 }], profile: 'residential' } },
    terrain: { kind: 'flat' },
    models: Object.fromEntries(files.map(([file]) => [file, { file }])),
    blocks: { fill: 'lots', kit: Object.keys(KIT) },
  },
  { files: new Map(files) },
);
