import { float, max, mix, positionView, smoothstep, uv, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Rgb } from '../scenery/materials/material.ts';
import { DEEPEST_OCCLUSION } from '../scenery/materials/relief.ts';
import type { SurfaceNodes, WorldNoise } from './surface-nodes.ts';

interface RoadLook {
  /** White, yellow and red paint, and tyre tracks. */
  coverage: Node<'vec4'>;
  paints: Record<'white' | 'yellow' | 'red', Rgb>;
  wear: Node<'float'>;
  noise: WorldNoise;
  /** 1 on a surface that cracks, else 0. */
  brittle: Node<'float'>;
}

/** At full wear: how much darker and smoother a tyre track is, and how much dirt dulls the paint. */
const TRACK_DARKENING = 0.42;
const TRACK_POLISH = 0.3;
const PAINT_DULLING = 0.45;
/** The share of the grain's depth that is bare, from the first wear to the full. */
const WORN_DEPTHS = [0.12, 0.6] as const;
const PAINT_ROUGHNESS = 0.7;
const CRACK_WIDTH_M = 0.022;
const CRACK_WANDER = 0.05;
const CRACK_DARKENING = 0.55;
/** How far paint fills the road's grain. */
const PAINT_LEVELLING = 0.5;
/** Texture repeats per pixel at which the grain has blurred away, and a threshold on it would be all or nothing. */
const GRAIN_BLURRED = 1 / 60;

/** The share of the paint that is left. It goes from the hollows of the occlusion map first, and under wheels. */
function paintLeft(occlusion: Node<'float'>, { coverage, wear, noise }: RoadLook): Node<'float'> {
  // The map is the square of depth, so its root is spread evenly between the hollows and the peaks.
  const depth = occlusion
    .oneMinus()
    .div(1 - DEEPEST_OCCLUSION)
    .saturate()
    .sqrt();
  const worn = mix(...WORN_DEPTHS, wear).mul(
    noise.near.w.add(noise.fine.w).mul(0.6).add(coverage.w.mul(0.25)).add(0.8),
  );
  const blur = smoothstep(0, GRAIN_BLURRED, uv().fwidth().length()).mul(0.4).add(0.1);
  const left = smoothstep(blur.negate(), blur, depth.oneMinus().sub(worn).sub(0.02));
  return max(left, smoothstep(0, 0.2, wear).oneMinus());
}

/** The share of the pixel that a crack covers. Cracks are a contour of the noise, in stretches that grow with wear. */
function cracks(occlusion: Node<'float'>, { wear, noise }: RoadLook): Node<'float'> {
  const level = noise.near.x.add(noise.fine.x.mul(CRACK_WANDER)).toVar();
  const pixel = level.fwidth().max(1e-6).toVar();
  // The width is in metres, so that it does not swell where the noise is level.
  const widthPixels = float(CRACK_WIDTH_M).div(positionView.fwidth().length()).div(occlusion.pow(3)).toVar();
  const line = widthPixels.add(1).div(2).sub(level.abs().div(pixel)).clamp(0, widthPixels.min(1));
  return line.mul(smoothstep(0.3, 0.45, wear.mul(0.5).add(noise.far.w.mul(0.5)).add(noise.near.w.mul(0.8))));
}

/** The road's surface with tyre tracks and weathered paint on it. */
export function paintRoad(road: SurfaceNodes, look: RoadLook): SurfaceNodes {
  const { coverage, paints, wear, noise } = look;
  const left = paintLeft(road.occlusion, look).toVar();
  const tracks = coverage.w.mul(wear).mul(noise.near.z.add(1)).toVar();
  const dirt = wear.mul(noise.near.y.add(0.7)).mul(PAINT_DULLING).oneMinus().toVar();
  const cracked = cracks(road.occlusion, look)
    .mul(smoothstep(0, 0.2, wear))
    .mul(look.brittle);
  let color = road.color;
  for (const [name, share] of [
    ['red', coverage.z],
    ['yellow', coverage.y],
    ['white', coverage.x],
  ] as const) {
    color = mix(color, vec3(...paints[name]).mul(dirt), share.mul(left));
  }
  const painted = max(coverage.x, coverage.y, coverage.z).mul(left).toVar();
  return {
    ...road,
    color: color.mul(tracks.mul(TRACK_DARKENING).oneMinus()).mul(cracked.mul(CRACK_DARKENING).oneMinus()),
    normal: mix(road.normal, vec3(0.5, 0.5, 1), painted.mul(PAINT_LEVELLING)),
    occlusion: mix(road.occlusion, 1, painted),
    roughness: mix(road.roughness, PAINT_ROUGHNESS, painted).mul(tracks.mul(TRACK_POLISH).oneMinus()),
  };
}
