import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { PATIENCE, Sitting } from './sitting.ts';

describeWith(['chromium', 'data'], 'a city in the editor', () => {
  const user = new Sitting();
  beforeAll(() => user.start());
  afterAll(() => user.end());

  it('shows Monaco as a map while it is built, and edits it while traffic runs', async () => {
    const { page } = user;
    page.setDefaultTimeout(3 * PATIENCE.timeout);
    await user.drop(['monaco.osm.pbf', readFileSync(dataPath('osm/city/monaco.osm.pbf'))]);
    await page.waitForFunction(() => {
      const [bar, gizmos] = [document.querySelector('progress'), document.querySelector<HTMLCanvasElement>('#gizmos')];
      const { data } = gizmos.getContext('2d').getImageData(0, 0, gizmos.width, gizmos.height);
      return bar?.value > 0 && bar.value < 0.5 && data.filter((byte, i) => i % 4 === 3 && byte > 0).length > 100;
    });
    await user.press('3');
    await user.built();

    const find = async (name: string) => {
      await user.tab('Outliner');
      await page.getByLabel('Find a thing').fill(name);
      await page.getByRole('button', { name: new RegExp(`^${name}`) }).dblclick();
    };
    await find('Place du Casino');
    await user.press('t');
    const before = await page.textContent('#status');
    await user.type('Lanes forward', 2);
    await user.built();
    expect(await page.textContent('#status')).not.toBe(before);
    expect(await page.getByRole('button', { name: 'Traffic' }).getAttribute('aria-pressed')).toBe('true');
    const edited = Object.values((await user.save()).roads).find(({ name }) => name === 'Place du Casino');
    expect([edited.lanesForward, user.errors]).toEqual([2, []]);
  });
});
