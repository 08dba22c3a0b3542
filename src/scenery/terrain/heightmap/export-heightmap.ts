import { encode } from 'fast-png';
import { boxOf, middleOf } from '../../../core/geometry/loops.ts';
import { InputError } from '../../../core/input/input-error.ts';
import type { BuiltWorld } from '../../../world/built/built-world.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import { MAX_GRID_SIDE } from '../../../world/document/schema/terrain.ts';
import { rasterize } from './rasterize.ts';

/** What `exportHeightmap` writes. */
export interface HeightmapOptions {
  /** 16-bit greyscale PNG, the default, or little-endian 16-bit RAW. */
  format?: 'png' | 'raw';
  /** Samples along a side. By default 2ⁿ + 1, for cells of about a metre, up to 2049. */
  size?: number;
}

/** Where a heightmap lies: its centre, its side, and the heights of black and white. */
export type HeightmapPlace = Record<'x' | 'z' | 'sizeM' | 'cellM' | 'minY' | 'maxY', number>;

/** What an engine's terrain asks of a heightmap. */
export interface HeightmapFit {
  /** Those to choose from where none is given. */
  sizes?: number[];
  /** Rows run from east to west. */
  isMirrored?: boolean;
  /** Further keys of `heightmap.json`. */
  settingsOf?(place: HeightmapPlace): object;
}

const LEAST_SIZE = 33;
const DEFAULT_SIZES = [257, 513, 1025, 2049];
const WHITE = 0xffff;

function* cornersOf(parts: MeshPart[]) {
  for (const { positions } of parts) {
    for (let i = 0; i < positions.length; i += 3) yield { x: positions[i], z: positions[i + 2] };
  }
}

function littleEndian(samples: Uint16Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(samples.byteLength));
  for (let i = 0; i < samples.length; i++) view.setUint16(2 * i, samples[i], true);
  return new Uint8Array(view.buffer);
}

/**
 * The graded ground as a square heightmap that stays under the roads, for an engine's own terrain. Returns files by
 * name: the heights, masks for road, rock, water and tunnel mouths, and `heightmap.json`, which places them.
 */
export const exportHeightmap = (built: BuiltWorld, options: HeightmapOptions = {}): Map<string, Uint8Array> =>
  heightmapFiles(built, options);

export function heightmapFiles(
  built: Pick<BuiltWorld, 'world' | 'parts' | 'footprint'>,
  options: HeightmapOptions,
  fit: HeightmapFit = {},
) {
  const ground = built.parts.filter(({ owner, surface }) => owner.kind === 'terrain' && surface === 'ground');
  if (ground.length === 0) {
    const cure = 'Set "terrain" to a kind with ground, such as { "kind": "implied" }.';
    throw new InputError({ place: 'terrain', cause: 'This world has no ground to make a heightmap of.', cure });
  }
  const box = boxOf(cornersOf(ground));
  const sizeM = Math.max(box.maxX - box.minX, box.maxZ - box.minZ);
  const { sizes = DEFAULT_SIZES } = fit;
  const { format = 'png', size = sizes.find((side) => side > sizeM) ?? Math.max(...sizes) } = options;
  if (!Number.isInteger(size) || size < LEAST_SIZE || size > MAX_GRID_SIDE) {
    const cure = `Use ${LEAST_SIZE} to ${MAX_GRID_SIDE}: Unity takes 2ⁿ + 1, such as 1025, and Unreal 505, 1009, 2017 or 4033.`;
    throw new InputError({ cause: `A heightmap cannot be ${size} samples wide.`, cure });
  }
  const { x, z } = middleOf(box);
  const cellM = sizeM / (size - 1);
  const { heights, masks } = rasterize(built, { x: x - sizeM / 2, z: z - sizeM / 2, cellM, size });
  for (const grid of fit.isMirrored ? [heights, ...Object.values(masks)] : []) {
    for (let row = 0; row < size; row++) grid.subarray(row * size, (row + 1) * size).reverse();
  }
  const minY = Math.floor(heights.reduce((a, b) => Math.min(a, b)));
  const maxY = Math.floor(heights.reduce((a, b) => Math.max(a, b))) + 1;
  // Rounding down keeps the ground under the roads however coarse the steps are.
  const samples = new Uint16Array(heights.length).map((_, i) =>
    Math.floor(((heights[i] - minY) / (maxY - minY)) * WHITE),
  );

  const png = (data: Uint8Array | Uint16Array) =>
    encode({ width: size, height: size, data, channels: 1, depth: data instanceof Uint16Array ? 16 : 8 });
  const file = `heightmap.${format}`;
  const maskFiles = Object.entries(masks).map(([name, data]) => [`mask-${name}.png`, png(data)] as const);
  const place = { sizeM, cellM, x, z, minY, maxY };
  const placement = { file, size, ...place, ...fit.settingsOf?.(place), credit: built.world.credit };
  return new Map<string, Uint8Array>([
    [file, format === 'png' ? png(samples) : littleEndian(samples)],
    ...maskFiles,
    ['heightmap.json', new TextEncoder().encode(`${JSON.stringify(placement, null, 2)}\n`)],
  ]);
}
