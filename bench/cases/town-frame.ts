import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { findChromium } from '../../scripts/browser/chromium.ts';
import { openModule } from '../../scripts/browser/open-module.ts';
import { runScript } from '../../src/generate/scripts/public.ts';
import { town } from '../../src/generate/town/town.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type * as Page from '../inputs/street-frames.page.ts';
import { streetViews } from '../inputs/street-views.ts';
import { defineCase } from '../runner/case.ts';

const VIEWS = 10;
const MOST = { drawCalls: 250, triangles: 500_000 };

type Counts = (typeof MOST)[];

async function frames(isInFull: boolean) {
  const built = buildWorld(await runScript(town, { seed: 7 }), { check: false });
  const page = await openModule<typeof Page>(
    fileURLToPath(new URL('../inputs/street-frames.page.ts', import.meta.url)),
  );
  // The browser's driver catches the signal with which the runner ends a side.
  process.once('SIGTERM', () => page.close().finally(() => process.exit()));
  await page.call('show', built);
  if (isInFull) await page.call('drawInFull');
  return async () => {
    const proof: Counts = [];
    for (const view of streetViews(built.lanes, VIEWS)) proof.push(await page.call('draw', view));
    assert.deepEqual(page.errors, []);
    return { units: VIEWS, proof, peakBytes: Number.NaN };
  };
}

const mostOf = (counts: Counts, key: keyof typeof MOST) => Math.max(...counts.map((frame) => frame[key]));
const meanOf = (counts: Counts, key: keyof typeof MOST) =>
  Math.round(counts.reduce((sum, frame) => sum + frame[key], 0) / counts.length);

export default defineCase<Counts>({
  title: 'A generated town from its streets, with shadows and traffic, in Chromium',
  peerName: 'Roadloom with no levels of detail',
  unit: 'frame',
  clock: 'wall',
  rounds: 1,
  warmUpRounds: 1,
  skip: () => (findChromium() ? undefined : 'Chromium was not found.'),
  ours: () => frames(false),
  peer: () => frames(true),
  notes: (ours) =>
    (['drawCalls', 'triangles'] as const).map(
      (key) => `${key}: ${meanOf(ours, key)} a frame, and ${mostOf(ours, key)} at most; target ${MOST[key]}`,
    ),
  check(ours, peer) {
    assert.ok(mostOf(ours, 'drawCalls') <= MOST.drawCalls, `${mostOf(ours, 'drawCalls')} draw calls`);
    assert.ok(mostOf(ours, 'triangles') <= MOST.triangles, `${mostOf(ours, 'triangles')} triangles`);
    assert.ok(ours.every(({ triangles }, i) => triangles > 0 && triangles < peer[i].triangles));
  },
});
