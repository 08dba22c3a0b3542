import { type Camera, Frustum, LOD, Matrix4, Mesh, type Object3D } from 'three/webgpu';

export const trianglesOf = ({ count, geometry }: Mesh) =>
  (count * Math.min(geometry.drawRange.count, (geometry.index ?? geometry.attributes.position).count)) / 3;

/** The meshes that a renderer would draw for a camera, found as it finds them. With `isShadow`, for a light's. */
export function drawnBy(root: Object3D, camera: Camera, isShadow = false) {
  root.updateMatrixWorld();
  camera.updateMatrixWorld();
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(toClip);
  const meshes: Mesh[] = [];
  root.traverseVisible((object) => {
    if (object instanceof LOD && !isShadow) object.update(camera);
    if (!(object instanceof Mesh) || (isShadow && !object.castShadow)) return;
    if (!object.frustumCulled || object.intersectsFrustum(frustum)) meshes.push(object);
  });
  return { meshes, triangles: meshes.reduce((sum, mesh) => sum + trianglesOf(mesh), 0) };
}
