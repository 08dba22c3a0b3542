import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from '../../scripts/package/root.ts';
import { lacksGodot, projectOf } from '../inputs/godot.ts';
import { streetViews } from '../inputs/street-views.ts';
import { defineCase } from '../runner/case.ts';

const MOST_DRAW_CALLS = 400;
const STREET_VIEWS = 10;
/** From the air with all in view, and from over the corner at which its four tiles meet. */
const HIGH_VIEWS = [
  { from: [0, 900, 700], to: [0, 0, -100] },
  { from: [0, 30, 20], to: [0, 10, -100] },
];

async function frames(hasOwnSun: boolean) {
  const project = await projectOf(inRoot('examples/harbour-town.json'));
  const { lanes } = JSON.parse(readFileSync(join(project.folder, 'town/lanes.json'), 'utf8'));
  const views = [...HIGH_VIEWS, ...streetViews(lanes, STREET_VIEWS)].map((view) => ({ ...view, fov: 75, seconds: 2 }));
  return () => {
    const options = { folder: 'town', views, has_own_sun: hasOwnSun };
    const proof = project.probe<number[]>('pictures', options, { renderer: 'gl_compatibility' });
    return { units: views.length, proof, peakBytes: Number.NaN };
  };
}

const describe = (calls: number[]) =>
  `${Math.round(calls.reduce((sum, own) => sum + own) / calls.length)} a frame, and ${Math.max(...calls)} at most`;

export default defineCase<number[]>({
  title: "The harbour town in Godot's Compatibility renderer, with shadows and traffic",
  peerName: "The same under Godot's default sun",
  unit: 'view',
  clock: 'wall',
  rounds: 1,
  warmUpRounds: 0,
  skip: lacksGodot,
  ours: () => frames(false),
  peer: () => frames(true),
  notes: (ours, peer) => [
    `draw calls: ${describe(ours)}; under the default sun ${describe(peer)}; target under ${MOST_DRAW_CALLS}`,
  ],
  check(ours, peer) {
    for (const calls of [...ours, ...peer]) assert.ok(calls > 0 && calls < MOST_DRAW_CALLS, `${calls} draw calls`);
  },
});
