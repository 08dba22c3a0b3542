import { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import type { Vec3 } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { Mesh, PropMesh } from '../../../world/built/mesh.ts';
import { carModel, farCarModel } from './car-model.ts';
import type { CarSize } from './car-shapes.ts';

/** They fit a bay 2 m wide beside a lane. */
const SIZES = {
  saloon: { name: 'saloon', lengthM: 4.4, widthM: 1.76, heightM: 1.42 },
  hatchback: { name: 'hatchback', lengthM: 3.9, widthM: 1.7, heightM: 1.46 },
  suv: { name: 'suv', lengthM: 4.6, widthM: 1.8, heightM: 1.7 },
} satisfies Record<string, CarSize>;

const PARKED: Record<string, [CarSize, color: string]> = {
  'car-white': [SIZES.hatchback, '#e6e6e2'],
  'car-silver': [SIZES.saloon, '#a9aeb3'],
  'car-grey': [SIZES.suv, '#565b61'],
  'car-black': [SIZES.saloon, '#202328'],
  'car-red': [SIZES.hatchback, '#9c1d1c'],
  'car-blue': [SIZES.suv, '#27467c'],
};
const GLASS = '#11171d';

/** Several meshes as one, each tinted by a colour. */
function merged(meshes: [Mesh, string][]): PropMesh {
  const all = new TintedMeshBuilder();
  for (const [{ positions, normals, colors, indices }, color] of meshes) {
    const [first, tint] = [all.vertexCount, linearColor(color)];
    for (let i = 0; i < positions.length; i += 3) {
      all.tint = tint.map((channel, k) => channel * (colors?.[i + k] ?? 1)) as Vec3;
      all.aim(all.vertex(positions[i], positions[i + 1], positions[i + 2]), normals[i], normals[i + 1], normals[i + 2]);
    }
    for (let i = 0; i < indices.length; i += 3)
      all.triangle(first + indices[i], first + indices[i + 1], first + indices[i + 2]);
  }
  return { ...all.finish(), material: 'gloss' };
}

export const PARKED_CAR_MODELS = Object.fromEntries(
  Object.entries(PARKED).map(([name, [size, color]]) => [
    name,
    () => {
      const { paint, glass, trim } = carModel(size);
      return [
        merged([
          [paint, color],
          [glass, GLASS],
          [trim, '#ffffff'],
        ]),
      ];
    },
  ]),
);

/** A parked car from afar; undefined for any other model. */
export const farParkedCar = (model: string): PropMesh | undefined =>
  Object.hasOwn(PARKED, model) ? merged([[farCarModel(PARKED[model][0]), PARKED[model][1]]]) : undefined;
