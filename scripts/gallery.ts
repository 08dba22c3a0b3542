import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { groupBy } from '../src/core/collections/group-by.ts';
import { exportGlb } from '../src/export/gltf/export-glb.ts';
import { openModule } from './browser/open-module.ts';
import { loadBuilt } from './gallery/load.ts';
import type * as GalleryPage from './gallery/page.ts';
import { adHocShots, chooseShots, type Shot, TERRAINS } from './gallery/shots.ts';
import { DOCS_FOLDER, takePicture } from './gallery/take-picture.ts';
import { VIEW_HELP } from './gallery/view.ts';

interface Options {
  view?: string[];
  out?: string;
  size: string;
  terrain?: Shot['terrain'];
  docs?: boolean;
  glb?: boolean;
  webgpu?: boolean;
}

async function gallery(names: string[], options: Options): Promise<void> {
  const areFiles = names.length > 0 && names.every((name) => existsSync(name) && statSync(name).isFile());
  const shots = areFiles ? adHocShots(names, options.view ?? ['orbit']) : chooseShots(names);
  if (options.glb) for (const { view } of shots) view.glb = '';
  const folder = options.out ?? (options.docs ? DOCS_FOLDER : 'out/gallery');
  mkdirSync(folder, { recursive: true });
  const backend = options.webgpu ? 'webgpu' : 'webgl2';
  const page = await openModule<typeof GalleryPage>(join(import.meta.dirname, 'gallery/page.ts'), backend);
  try {
    for (const own of groupBy(shots, ({ input, terrain }) => `${terrain} ${input}`).values()) {
      const built = await loadBuilt(
        { terrain: options.terrain, ...own[0] },
        own.some(({ view }) => view.problems !== undefined),
      );
      await page.call(
        'show',
        built,
        own.some(({ view }) => view.glb !== undefined) ? await exportGlb(built) : undefined,
      );
      for (const shot of own) {
        const file = join(folder, `${shot.name}.${options.docs ? 'webp' : 'png'}`);
        writeFileSync(file, await takePicture((picture) => page.call('shoot', shot.view, picture), options));
        console.log(file);
      }
    }
  } finally {
    await page.close();
  }
  if (page.errors.length > 0) throw new Error(`The page logged errors:\n${page.errors.join('\n')}`);
}

await new Command('npm run gallery --')
  .description('Render views in headless Chromium.')
  .argument('[names...]', 'named views or topics (all by default), or input files to look at')
  .option('-v, --view <view>', 'a view of each input file; may be repeated', (view, all: string[] = []) => [
    ...all,
    view,
  ])
  .option('-o, --out <folder>', 'where the pictures go (default: out/gallery)')
  .option('--size <pixels>', 'width and height', '960x540')
  .addOption(new Option('--terrain <kind>', "in place of the input file's own").choices(TERRAINS))
  .option('--docs', 'write small WebP pictures into docs/pictures')
  .option('--glb', 'show the exported GLB as a plain glTF viewer would')
  .option('--webgpu', 'draw with WebGPU in place of WebGL2')
  .addHelpText('after', `\n${VIEW_HELP}`)
  .action(gallery)
  .parseAsync()
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
