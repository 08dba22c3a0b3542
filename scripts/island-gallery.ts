// Shows each seed as a map, from the air, at a river bank, at the docks and from the road.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { drawIslandMap } from '../src/export/map/island/draw-island-map.ts';
import { generateIsland, islandToWorld } from '../src/generate/island/public.ts';
import { buildWorld } from '../src/pipeline/build-world.ts';
import { openModule } from './browser/open-module.ts';
import { islandViews } from './gallery/island-views.ts';
import type * as GalleryPage from './gallery/page.ts';
import { DOCS_FOLDER, takePicture } from './gallery/take-picture.ts';
import { parseView } from './gallery/view.ts';

const command = new Command('npm run gallery:island --')
  .argument('[seeds...]', 'of the islands', ['1', '2', '7'])
  .option('-v, --view <view...>', 'further views, as for npm run gallery')
  .option('-o, --out <folder>', 'where the pictures go', 'out/gallery')
  .option('--size <pixels>', 'width and height', '720x405')
  .option('--docs', 'write small WebP pictures into docs/pictures')
  .parse();
const options = command.opts<{ view?: string[]; out: string; size: string; docs?: boolean }>();
const folder = options.docs ? DOCS_FOLDER : options.out;
mkdirSync(folder, { recursive: true });

const page = await openModule<typeof GalleryPage>(join(import.meta.dirname, 'gallery/page.ts'), 'webgl2');
try {
  for (const seed of command.processedArgs[0].map(Number)) {
    const save = async (name: string, draw: Parameters<typeof takePicture>[0]) => {
      const file = join(folder, `island-${seed}-${name}.${options.docs ? 'webp' : 'png'}`);
      writeFileSync(file, await takePicture(draw, options));
      console.log(file);
    };
    const island = generateIsland({ seed });
    const world = islandToWorld(island);
    const map = drawIslandMap(world);
    await save('map', (picture) => page.call('rasterize', map, picture));
    await page.call('show', buildWorld(world, { check: false }));
    for (const [name, view] of [...Object.entries(islandViews(island)), ...(options.view ?? []).entries()]) {
      if (view) await save(String(name), (picture) => page.call('shoot', parseView(view), picture));
    }
  }
} finally {
  await page.close();
}
if (page.errors.length > 0) throw new Error(`The page logged errors:\n${page.errors.join('\n')}`);
