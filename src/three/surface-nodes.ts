import { mix, normalWorldGeometry, positionWorld, smoothstep, texture, uv, vec2, vec3, vec4 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import { ORIGIN_STEP_M } from '../pipeline/streaming/origin.ts';

/**
 * The widths of one copy of the noise: 5.3, 37 and 431 m. Their sum repeats only with a step of a floating origin, which
 * therefore moves unseen. The near noise is turned by fifths, so its count of copies is a multiple of 5.
 */
const FINE_NOISE_M = ORIGIN_STEP_M / 1546;
const NEAR_NOISE_M = ORIGIN_STEP_M / 220;
const FAR_NOISE_M = ORIGIN_STEP_M / 19;
const STEEP_NORMAL_Y = 0.4;
const CURB_FACE_TONE = 0.62;
/** How many shifted copies of a texture the range of the noise passes through. */
const COPIES = 7;
/** Steps that never land on the same place of a texture twice. */
const COPY_SHIFT = [0.755, 0.57] as const;

export interface Maps {
  color?: Texture;
  normal?: Texture;
  orm?: Texture;
  night?: Texture;
}

/** A surface at one pixel, before light. */
export interface SurfaceNodes {
  color: Node<'vec3'>;
  alpha: Node<'float'>;
  /** As stored in a normal map. */
  normal: Node<'vec3'>;
  occlusion: Node<'float'>;
  roughness: Node<'float'>;
  metalness: Node<'float'>;
}

/** Noise from -0.5 to 0.5 that is fixed to the world, in blotches of under a metre, of a few, and of tens. */
export function worldNoise(noise: Texture) {
  // Walls and cliffs are projected from the side, or they would be streaked.
  const facing = normalWorldGeometry.abs();
  const fromSide = facing.x.greaterThan(facing.z).select(positionWorld.zy, positionWorld.xy);
  const at = facing.y.greaterThan(STEEP_NORMAL_Y).select(positionWorld.xz, fromSide).toVar();
  const turned = vec2(at.dot(vec2(0.8, 0.6)), at.dot(vec2(-0.6, 0.8)));
  return {
    fine: texture(noise, at.div(FINE_NOISE_M)).sub(0.5).toVar(),
    near: texture(noise, turned.div(NEAR_NOISE_M)).sub(0.5).toVar(),
    far: texture(noise, at.div(FAR_NOISE_M)).sub(0.5).toVar(),
  };
}

export type WorldNoise = ReturnType<typeof worldNoise>;

/**
 * Reads textures so that they never repeat: noise chooses between shifted copies, and blends where they meet. Of the
 * two copies that are read, each jumps to its next shift only where it has no weight.
 */
function shuffledReader({ near, far }: WorldNoise) {
  const pair = near.x
    .add(far.x)
    .mul(COPIES / 2)
    .toVar();
  const even = uv()
    .add(
      pair
        .round()
        .mul(2)
        .mul(vec2(...COPY_SHIFT)),
    )
    .toVar();
  const odd = uv()
    .add(
      pair
        .floor()
        .mul(2)
        .add(1)
        .mul(vec2(...COPY_SHIFT)),
    )
    .toVar();
  const oddWeight = smoothstep(0.17, 0.33, pair.sub(pair.round()).abs()).toVar();
  return (map: Texture) => mix(texture(map, even), texture(map, odd), oddWeight);
}

/** The textures at this pixel. With `noise` they are shuffled, which suits only those that have no lines in them. */
export function sampleMaps(maps: Maps, noise?: WorldNoise): SurfaceNodes {
  const read = noise ? shuffledReader(noise) : (map: Texture) => texture(map, uv());
  const color = maps.color ? read(maps.color).toVar() : vec4(1);
  const orm = maps.orm ? read(maps.orm).toVar() : vec4(1);
  const normal = maps.normal ? read(maps.normal).xyz : vec3(0.5, 0.5, 1);
  return { color: color.rgb, alpha: color.a, normal, occlusion: orm.r, roughness: orm.g, metalness: orm.b };
}

/** A factor for colour: broad patches that are lighter or darker by `tone`, and warmer or cooler by `hue`. */
export function patchiness({ fine, near, far }: WorldNoise, tone: Node<'float'>, hue: Node<'float'>): Node<'vec3'> {
  const warmth = near.z.mul(0.3).add(far.z).mul(hue);
  return vec3(1, 0.25, -0.1)
    .mul(warmth)
    .add(fine.y.mul(0.4).add(near.y.mul(0.5)).add(far.y).mul(tone))
    .add(1);
}

/** A factor for colour: dirt gathers on the face of a curb, which also makes it stand out in full sun. */
export const curbGrime = () => mix(CURB_FACE_TONE, 1, smoothstep(0.5, 0.98, normalWorldGeometry.y));

/** Rain darkens a paved surface and fills its grain, and stands in puddles here and there. */
export function wetted(nodes: SurfaceNodes, { near, fine }: WorldNoise, wetness: Node<'float'>): SurfaceNodes {
  const puddle = smoothstep(0.02, 0.16, near.x.add(fine.x.mul(0.35)));
  const soaked = wetness.mul(smoothstep(0.6, 0.9, normalWorldGeometry.y));
  return {
    ...nodes,
    color: nodes.color.mul(wetness.mul(-0.42).add(1)),
    roughness: mix(nodes.roughness, mix(0.34, 0.12, puddle), soaked),
    normal: mix(nodes.normal, vec3(0.5, 0.5, 1), soaked.mul(mix(0.55, 0.95, puddle))),
  };
}
