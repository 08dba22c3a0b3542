// Props and the posts of signs as upright boxes, which are measured from their own triangles.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf, boxOfBoxes, middleOf } from '../../core/geometry/loops.ts';
import { lerp, type Point, planOf, shifted } from '../../core/geometry/vector.ts';
import { modelTriangles } from '../../world/built/glb-scene.ts';
import type { MeshPart, PropBatch, PropInstance, PropMesh, SignPost, Triangles } from '../../world/built/mesh.ts';
import type { Block } from './impact.ts';

/** What stands in a world, or in one chunk of it. */
export interface Scenery {
  parts: readonly MeshPart[];
  props: readonly PropBatch[];
}

/** A box that a car cannot drive through. */
export interface SolidProp extends Block {
  /** The name of its model, or `sign`. */
  model: string;
  /** `fixed` never moves. A `parked-car` can be pushed, and a `light` thing is knocked over. */
  kind: 'fixed' | 'parked-car' | 'light';
  massKg: number;
  /** A light thing stands firm against anything slower. */
  breaksMps: number;
  /** What it is the box of. */
  source: { batch: PropBatch; instance: PropInstance } | { post: SignPost };
}

type Strength = [massKg: number, breaksMps: number];

const SIGN: Strength = [20, 1.5];
/** By the model's name, so a user's own model of that name behaves alike. */
const LIGHT: [RegExp, Strength][] = [
  [/^lamp$/, [110, 4]],
  [/-sign$|^bus-stop$|^braking-board/, SIGN],
  [/^post$/, [6, 0.5]],
  [/^cone$/, [3, 0]],
  [/^bin$/, [25, 0.5]],
  [/^(bench|crates)$/, [45, 1]],
  [/^hay-bale$|-stall$/, [140, 1]],
];
/** Cars drive through low plants. The posts of rails and fences stand in something that is solid itself. */
const NOT_SOLID = /^(bush|wheat|maize|greens|furrows|vines|rail-post|fence-post)$/;
const PARKED_CAR = /^car-/;
const PARKED_CAR_KG = 1300;
/** Only what lies between these heights meets a car. */
const BUMPER_M = { low: 0.15, high: 1.1 };
/** Feet that are farther apart than this, such as those of a gantry, get a box each. */
const APART_M = 1.8;
const THINNEST_M = 0.12;
/** An object is solid by its own triangles. One that is thinner than this could slip between the points of a car's hull. */
const SLIPS_THROUGH_M = 1;
const SIGN_HEIGHT_M = 2.8;

/** The plan of the part of a triangle that is at the height of a bumper. */
function bumperPlanOf({ positions: p, indices }: Triangles, first: number): Point[] {
  return [0, 1, 2].flatMap((corner) => {
    const [a, b] = [3 * indices[first + corner], 3 * indices[first + ((corner + 1) % 3)]];
    const shares = [BUMPER_M.low, BUMPER_M.high].map((y) => (y - p[a + 1]) / (p[b + 1] - p[a + 1]));
    if (p[a + 1] >= BUMPER_M.low && p[a + 1] <= BUMPER_M.high) shares.push(0);
    return shares
      .filter((t) => t >= 0 && t <= 1)
      .map((t) => ({ x: lerp(p[a], p[b], t), z: lerp(p[a + 2], p[b + 2], t) }));
  });
}

const shapeOf = weaklyMemoized((look: Uint8Array | PropMesh[]) => {
  let [feet, heightM]: [Box[], number] = [[], 0];
  for (const mesh of Array.isArray(look)
    ? look.filter(({ material }) => material !== 'foliage')
    : modelTriangles(look)) {
    for (let i = 1; i < mesh.positions.length; i += 3) heightM = Math.max(heightM, mesh.positions[i]);
    for (let first = 0; first < mesh.indices.length; first += 3) {
      const plan = bumperPlanOf(mesh, first);
      if (plan.length === 0) continue;
      const isNear = (foot: Box) => boxesMeet(foot, grown(boxOf(plan), APART_M));
      feet = [...feet.filter((foot) => !isNear(foot)), boxOfBoxes([boxOf(plan), ...feet.filter(isNear)])];
    }
  }
  return { feet, heightM };
});

function solidsOfBatch(batch: PropBatch): SolidProp[] {
  const { model, glb, meshes, instances } = batch;
  if (NOT_SOLID.test(model)) return [];
  const { feet, heightM } = shapeOf(glb ?? meshes);
  const strength = feet.length === 1 ? LIGHT.find(([name]) => name.test(model))?.[1] : undefined;
  const isCar = feet.length === 1 && PARKED_CAR.test(model);
  return instances.flatMap((instance) =>
    feet.flatMap((foot): SolidProp | [] => {
      const { at, headingRad, scale, thing } = instance;
      const [widthM, lengthM] = [foot.maxX - foot.minX, foot.maxZ - foot.minZ].map((m) =>
        Math.max(THINNEST_M, m * scale),
      );
      if (thing && !(thing.solid && Math.max(widthM, lengthM) < SLIPS_THROUGH_M)) return [];
      const kind = thing ? 'fixed' : isCar ? 'parked-car' : strength ? 'light' : 'fixed';
      const [massKg, breaksMps] = (kind === 'light' && strength) || [kind === 'fixed' ? Infinity : PARKED_CAR_KG, 0];
      const { x, z } = shifted({ x: at[0], z: at[2], headingRad }, -middleOf(foot).z * scale, middleOf(foot).x * scale);
      const source = { batch, instance };
      return {
        x,
        y: at[1],
        z,
        headingRad,
        lengthM,
        widthM,
        heightM: heightM * scale,
        model,
        kind,
        massKg,
        breaksMps,
        source,
      };
    }),
  );
}

function solidOfPost(post: SignPost): SolidProp {
  const sideM = Math.max(THINNEST_M, 2 * post.radiusM);
  const [massKg, breaksMps] = post.reachM ? SIGN : [Infinity, 0];
  return {
    ...{ ...planOf(post.at), y: post.at[1], headingRad: 0, lengthM: sideM, widthM: sideM, heightM: SIGN_HEIGHT_M },
    ...{ model: 'sign', kind: post.reachM ? 'light' : 'fixed', massKg, breaksMps, source: { post } },
  };
}

/** The boxes of all that `worldColliders` leaves out: lamps, trees, signs, parked cars and so on. For any physics engine. */
export const solidPropsOf = ({ parts, props }: Scenery): SolidProp[] => [
  ...props.flatMap(solidsOfBatch),
  ...parts.flatMap(({ posts = [] }) => posts.map(solidOfPost)),
];
