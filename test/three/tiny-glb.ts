import { Document, NodeIO } from '@gltf-transform/core';

/** A user's model: a blue square of 2 m that faces up, on a node 3 m above the origin. */
export function tinyGlb(): Promise<Uint8Array> {
  const document = new Document();
  const corners = new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1]);
  const positions = document.createAccessor().setType('VEC3').setArray(corners).setBuffer(document.createBuffer());
  const blue = document.createMaterial().setBaseColorFactor([0, 0, 1, 1]).setMetallicFactor(0);
  const square = document.createPrimitive().setAttribute('POSITION', positions).setMaterial(blue);
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(square)).setTranslation([0, 3, 0]);
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new NodeIO().writeBinary(document);
}
