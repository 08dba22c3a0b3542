// What a build's workers do beside its stages. With one thread, the calling one does the same.

import type { Transfer } from '../../core/workers/messages.ts';
import { GlbExporter, type TileSurfaces } from '../../export/gltf/glb-exporter.ts';
import type { GlbFilesOptions } from '../../export/gltf/options.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import { type RegionToWrite, RegionWriter } from './region-files.ts';

export function exportTasks(context: BuildContext) {
  const source = { world: context.settings, files: context.files };
  let writer: RegionWriter | undefined;
  return {
    async encodeTiles({ tiles, options }: { tiles: TileSurfaces[]; options: GlbFilesOptions }, transfer: Transfer) {
      const exporter = await GlbExporter.load(source, options);
      return tiles.map((tile) => {
        const fragment = exporter.encode(tile);
        const whole = new Uint8Array(fragment.binary.reduce((sum, { length }) => sum + length, 0));
        let at = 0;
        for (const piece of fragment.binary) {
          whole.set(piece, at);
          at += piece.length;
        }
        transfer([whole.buffer]);
        return { ...fragment, binary: [whole] };
      });
    },
    async writeRegion(region: RegionToWrite) {
      if (writer?.output.work !== region.output.work) writer = await RegionWriter.load(context, region.output);
      await writer.write(region);
    },
  };
}

export type ExportTasks = ReturnType<typeof exportTasks>;
