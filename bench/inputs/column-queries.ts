import assert from 'node:assert/strict';
import { FrontSide, Ray, Vector3 } from 'three';
import { type Collider, createSurfaceHit, type GroundSurface } from '../../src/query.ts';
import { bvhOf } from '../../test/query/peer.ts';
import type { Round } from '../runner/case.ts';

/** The peer's ray starts this far above each place and is twice as long, as a wheel's would be. */
const REACH_M = 1;

/** Asks for the ground near each of `places`, given as x, y, z. The proof is the heights. */
export function ourColumns(surface: GroundSurface, places: Float64Array): Round<Float64Array> {
  const hit = createSurfaceHit();
  const proof = new Float64Array(places.length / 3);
  return () => {
    for (let i = 0; i < proof.length; i++) {
      proof[i] = surface.sample(places[i * 3], places[i * 3 + 2], hit, places[i * 3 + 1]) ? hit.y : Number.NaN;
    }
    return { units: proof.length, proof };
  };
}

export function peerColumns(colliders: readonly Collider[], places: Float64Array): Round<Float64Array> {
  const bvh = bvhOf(colliders);
  const ray = new Ray(new Vector3(), new Vector3(0, -1, 0));
  const proof = new Float64Array(places.length / 3);
  return () => {
    for (let i = 0; i < proof.length; i++) {
      ray.origin.set(places[i * 3], places[i * 3 + 1] + REACH_M, places[i * 3 + 2]);
      proof[i] = bvh.raycastFirst(ray, FrontSide, 0, 2 * REACH_M)?.point.y ?? Number.NaN;
    }
    return { units: proof.length, proof };
  };
}

export function checkHeights(ours: Float64Array, peer: Float64Array): void {
  const agreeing = ours.filter((y, i) => Math.abs(y - peer[i]) < 0.02).length;
  assert(agreeing > 0.995 * ours.length, `Only ${agreeing} of ${ours.length} heights agree.`);
}
