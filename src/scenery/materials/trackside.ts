// The materials of a circuit's walls and fences.

import { linearColor } from '../../world/built/color.ts';
import type { BuiltInMaterial, Pixels } from './material.ts';
import { pixelTexture } from './texture.ts';

type Rgba = readonly [number, number, number, number];

/** A square picture, from the colour at each place, which runs from 0 to 1 both ways. */
function picture(side: number, colorAt: (u: number, v: number) => Rgba): Pixels {
  const data = new Uint8Array(4 * side * side);
  for (let i = 0; i < side * side; i++)
    data.set(colorAt(((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side), 4 * i);
  return { width: side, height: side, data };
}

/** From -1 to 1 across each of `count` cells. */
const across = (share: number, count: number) => 2 * ((share * count) % 1) - 1;

const STACK_COLORS = [
  [196, 46, 40],
  [226, 226, 220],
];

/** Stacks of painted tyres, two red and two white by turns. Each is shaded as if it were round. */
function tyreAt(u: number, v: number): Rgba {
  const round = Math.sqrt(1 - across(u, 4) ** 2) * (1 - 0.85 * across(v, 12) ** 6);
  const [r, g, b] = STACK_COLORS[Math.floor(2 * u)].map((channel) => channel * (0.1 + 0.9 * round));
  return [r, g, b, 255];
}

/** Diamonds of wire, and a cable along the fence. */
function wireAt(u: number, v: number): Rgba {
  const isWire = Math.max(Math.abs(across(u + v, 6)), Math.abs(across(1 + u - v, 6))) > 0.9;
  return [150, 156, 160, isWire || Math.abs(across(v, 1)) > 0.96 ? 255 : 0];
}

export const TRACKSIDE: Record<string, BuiltInMaterial> = {
  tyres: {
    repeatM: 2.4,
    roughness: 0.85,
    average: linearColor('#9a6a66'),
    textures: { color: pixelTexture('tyres', () => picture(256, tyreAt)) },
  },
  // It is blended and not masked, so that from afar it fades to a haze and does not shimmer.
  'wire-mesh': {
    repeatM: 0.75,
    roughness: 0.6,
    alphaMode: 'BLEND',
    doubleSided: true,
    average: linearColor('#969ca0'),
    textures: { color: pixelTexture('wire-mesh', () => picture(128, wireAt)) },
  },
};
