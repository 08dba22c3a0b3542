// Small glTF models for the examples, the gallery and the tests.
import { Document, NodeIO } from '@gltf-transform/core';
import type { Vec3 } from '../src/core/geometry/vector.ts';
import { Shapes } from '../src/scenery/props/models/shapes.ts';

/** A mesh for each name. One that is a road has our own asphalt, and the others have their colours in their corners. */
export function modelOf(
  meshes: Record<string, (shapes: Shapes) => void>,
  empties: Record<string, Vec3> = {},
): Document {
  const model = new Document();
  const [buffer, scene] = [model.createBuffer(), model.createScene()];
  const painted = model.createMaterial('painted').setMetallicFactor(0).setRoughnessFactor(0.85);
  const accessor = (type: 'SCALAR' | 'VEC3', values: Float32Array | Uint16Array) =>
    model
      .createAccessor()
      .setType(type)
      .setArray(values as Float32Array<ArrayBuffer>)
      .setBuffer(buffer);
  for (const [name, draw] of Object.entries(meshes)) {
    const shapes = new Shapes();
    draw(shapes);
    const { positions, normals, colors, indices } = shapes.finish();
    const primitive = model
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)))
      .setAttribute('NORMAL', accessor('VEC3', normals))
      .setIndices(accessor('SCALAR', Uint16Array.from(indices)));
    if (name === 'road') primitive.setMaterial(model.createMaterial('asphalt'));
    else primitive.setMaterial(painted).setAttribute('COLOR_0', accessor('VEC3', colors));
    scene.addChild(model.createNode(name).setMesh(model.createMesh(name).addPrimitive(primitive)));
  }
  for (const [name, at] of Object.entries(empties)) scene.addChild(model.createNode(name).setTranslation(at));
  return model;
}

export const glbOf = (model: Document) => new NodeIO().writeBinary(model);
