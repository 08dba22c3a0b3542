import assert from 'node:assert/strict';
import { CatmullRomCurve3, ExtrudeGeometry, Shape, Vector2, Vector3 } from 'three';
import { MeshBuilder } from '../../src/core/geometry/mesh-builder.ts';
import { sweep } from '../../src/core/geometry/sweep.ts';
import { createSplineSample, Spline } from '../../src/roads/ribbons/public.ts';
import { windingRoute } from '../inputs/winding-route.ts';
import { defineCase } from '../runner/case.ts';

const STEPS = 5000;
/** The right half of a street with a crown, a curb and a sidewalk, as across and up. */
const HALF = [
  [3.25, 0],
  [3.6, -0.02],
  [3.65, 0.13],
  [6, 0.17],
  [6, -0.5],
];
const PROFILE = [[0, 0.05], ...HALF, [0, -0.5], ...HALF.map(([across, up]) => [-across, up]).reverse()];
const centreLine = () => windingRoute().map(({ x, y, z }) => ({ x, y, z }));

interface Swept {
  triangles: number;
  /** How far east it reaches. */
  reachM: number;
  normalsPerVertex: number;
}

function describe(positions: ArrayLike<number>, normals: ArrayLike<number>, triangles: number) {
  let reachM = 0;
  for (let i = 0; i < positions.length; i += 300) reachM = Math.max(reachM, positions[i]);
  return { units: triangles, proof: { triangles, reachM, normalsPerVertex: normals.length / positions.length } };
}

export default defineCase<Swept>({
  title: 'A 12-point profile swept along 10 km, with normals and UVs',
  peerName: 'three.js ExtrudeGeometry',
  unit: 'triangle',
  target: 10,
  warmUpRounds: 4,
  ours() {
    const spline = new Spline(centreLine());
    return () => {
      const s = createSplineSample();
      const mesh = new MeshBuilder();
      sweep(mesh, STEPS + 1, PROFILE.length + 1, (row, column, corner) => {
        if (column === 0) spline.sampleAt((spline.lengthM * row) / STEPS, s);
        const point = PROFILE[column % PROFILE.length];
        corner.x = s.x + s.rightX * point[0] + s.normalX * point[1];
        corner.y = s.y + s.rightY * point[0] + s.normalY * point[1];
        corner.z = s.z + s.rightZ * point[0] + s.normalZ * point[1];
        corner.u = point[0];
        corner.v = s.distanceM;
      });
      const { positions, normals, indices } = mesh.finish();
      return describe(positions, normals, indices.length / 3);
    };
  },
  peer() {
    const extrudePath = new CatmullRomCurve3(centreLine().map(({ x, y, z }) => new Vector3(x, y, z)));
    const shape = new Shape(PROFILE.map(([across, up]) => new Vector2(across, up)));
    return () => {
      const { position, normal } = new ExtrudeGeometry(shape, { extrudePath, steps: STEPS }).attributes;
      return describe(position.array, normal.array, position.count / 3);
    };
  },
  check(ours, peer) {
    assert.equal(ours.triangles, STEPS * PROFILE.length * 2);
    assert(Math.abs(peer.triangles / ours.triangles - 1) < 0.001, 'The two have different numbers of triangles.');
    assert(Math.abs(ours.reachM - peer.reachM) < 15, 'The two follow different routes.');
    assert.deepEqual([ours.normalsPerVertex, peer.normalsPerVertex], [1, 1]);
  },
});
