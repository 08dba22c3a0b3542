import { layOutRoads } from '../../pipeline/roads/lay-out-world.ts';
import type { BuildOptions } from '../../world/built/built-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { openDriveText } from './write-opendrive.ts';

/**
 * The text of a world's `world.xodr`. It needs no build: only the roads are laid out, exactly as `buildWorld` does.
 *
 * @example
 * import { writeFileSync } from 'node:fs';
 * import { exportOpenDrive } from 'roadloom/opendrive';
 * writeFileSync('world.xodr', exportOpenDrive(world));
 */
export function exportOpenDrive(world: World, { files = new Map() }: Pick<BuildOptions, 'files'> = {}): string {
  return openDriveText(layOutRoads(world, files));
}
