// Opens Monaco in the editor, in Chromium, and edits it while traffic runs. It takes minutes where drawing is done in software.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PATIENCE, Sitting } from '../test/editor/sitting.ts';
import { dataPath } from '../test/support/outside-data.ts';

const STREET = 'Place du Casino';

/** Runs in the page: the roads are drawn as a map, while the bar is still short of half way. */
function isMapShown(): boolean {
  const share = document.querySelector('progress')?.value ?? 0;
  const gizmos = document.querySelector<HTMLCanvasElement>('#gizmos');
  const pixels = gizmos?.getContext('2d')?.getImageData(0, 0, gizmos.width, gizmos.height).data ?? [];
  return share > 0 && share < 0.5 && pixels.filter((byte, i) => i % 4 === 3 && byte > 0).length > 100;
}

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  const startMs = performance.now();
  await work();
  console.log(`${what}: ${((performance.now() - startMs) / 1000).toFixed(1)} s`);
}

const user = new Sitting();
try {
  await user.start();
  const { page } = user;
  page.setDefaultTimeout(4 * PATIENCE.timeout);
  await user.drop(['monaco.osm.pbf', readFileSync(dataPath('osm/city/monaco.osm.pbf'))]);
  await timed('Read, and shown as a map', () => page.waitForFunction(isMapShown));
  await timed('Built', () => user.built());
  await user.tab('Outliner');
  await page.getByLabel('Find a thing').fill(STREET);
  await page.getByRole('button', { name: new RegExp(`^${STREET}`) }).dblclick();
  await user.press('t');
  const summary = await page.textContent('#status');
  await user.type('Lanes forward', 2);
  await timed('A lane added, among traffic', () => user.built());
  assert.notEqual(await page.textContent('#status'), summary);
  assert.equal(await page.getByRole('button', { name: 'Traffic' }).getAttribute('aria-pressed'), 'true');
  assert.equal(Object.values((await user.save()).roads).find(({ name }) => name === STREET)?.lanesForward, 2);
  assert.deepEqual(user.errors, []);
} finally {
  await user.end();
}
