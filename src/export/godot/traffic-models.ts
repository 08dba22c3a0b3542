// The built-in cars and the built-in person, each as one mesh whose shader tells its parts apart.

import { flattened, listOf } from '../../core/collections/group-by.ts';
import { TURN, type Vec3 } from '../../core/geometry/vector.ts';
import { VEHICLE_SIZES } from '../../runtime/traffic/vehicles.ts';
import { CAR_PAINTS, type CarModel, carModel, drawWheel } from '../../scenery/props/cars/car-model.ts';
import { CarParts } from '../../scenery/props/cars/car-parts.ts';
import { CAR_SHAPES } from '../../scenery/props/cars/car-shapes.ts';
import { CYCLE_M, LIMBS, type Limb, WARDROBE } from '../../scenery/props/figure.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import { surfaceOf } from './array-mesh.ts';
import { litMaterial } from './looks.ts';
import { packModel } from './models.ts';
import { type Properties, Resource, vectors } from './resource-file.ts';
import type { SceneFiles } from './scene-files.ts';

/** `shaders/car.gdshader` knows the parts by their places in this list. */
const CAR_PARTS: (keyof CarModel)[] = ['paint', 'glass', 'trim', 'lights', 'brake', 'left', 'right'];
/** The width of a limb at shares of its length. */
// biome-ignore format: a table
const OUTLINES: Record<Limb['shape'], number[][]> = {
  limb: [[0, 0], [0.05, 0.7], [0.17, 1], [0.83, 1], [0.95, 0.7], [1, 0]],
  ball: [[0, 0], [0.1, 0.6], [0.35, 0.95], [0.65, 0.95], [0.9, 0.6], [1, 0]],
};
const LIMB_CORNERS = 6;
const CYCLE_SAMPLES = 16;
/** `shaders/person.gdshader` has this many choices of each garment. */
const CHOICES = 11;

function carMesh(id: string, model: Partial<CarModel>, material: Resource): Resource {
  const parts = CAR_PARTS.filter((part) => model[part]);
  const buffer = packModel(parts.map((part) => model[part] as Mesh));
  const uvs = Float32Array.from(buffer.owners.flatMap((owner) => [CAR_PARTS.indexOf(parts[owner]), 0]));
  return new Resource('ArrayMesh', id, { _surfaces: [surfaceOf({ ...buffer, uvs }, material)] });
}

/** Where a point of a limb is on the whole person: at a place in the walk cycle, or else standing. */
function posed(limb: Limb, [x, y, z]: Vec3, cycleRad?: number): Vec3 {
  const swingRad = cycleRad === undefined ? 0 : (limb.swing?.(cycleRad) ?? 0);
  const [sin, cos] = [Math.sin(swingRad), Math.cos(swingRad)];
  const inParent: Vec3 = [x + limb.at[0], y * cos - z * sin + limb.at[1], y * sin + z * cos + limb.at[2]];
  return limb.parent === undefined ? inParent : posed(LIMBS[limb.parent], inParent, cycleRad);
}

function limbMesh({ shape, size: [widthM, lengthM, depthM] }: Limb): Mesh {
  const parts = new CarParts();
  const ringOf = ([along, share]: number[]) =>
    listOf(LIMB_CORNERS + 1, (i): Vec3 => {
      const angleRad = (TURN * i) / LIMB_CORNERS;
      return [(share * widthM * Math.cos(angleRad)) / 2, -along * lengthM, (share * depthM * Math.sin(angleRad)) / 2];
    });
  parts.skin(OUTLINES[shape].map(ringOf));
  return parts.finish();
}

/**
 * A standing person. The walk moves each vertex up and back by a constant, a sine and a cosine of the cycle, which are
 * in its texture coordinates and its `CUSTOM0`. Its red byte is the number of its garment.
 */
function personMesh(material: Resource): Resource {
  const buffer = packModel(LIMBS.map(limbMesh));
  const vertices = buffer.owners.map((owner, i) => {
    const [limb, point] = [LIMBS[owner], [...buffer.positions.subarray(3 * i, 3 * i + 3)] as Vec3];
    const standing = posed(limb, point);
    const meanOf = (wave: (cycleRad: number) => number) =>
      [1, 2].map((axis) =>
        listOf(CYCLE_SAMPLES, (n) => (TURN * n) / CYCLE_SAMPLES).reduce(
          (sum, cycleRad) =>
            sum + (wave(cycleRad) * (posed(limb, point, cycleRad)[axis] - standing[axis])) / CYCLE_SAMPLES,
          0,
        ),
      );
    const waves = [Math.sin, Math.cos].flatMap((wave) => meanOf((cycleRad) => 2 * wave(cycleRad)));
    return { standing, constant: meanOf(() => 1), waves, garment: Object.keys(WARDROBE).indexOf(limb.wears) };
  });
  const surface = {
    ...buffer,
    positions: Float32Array.from(vertices.flatMap(({ standing }) => standing)),
    uvs: Float32Array.from(vertices.flatMap(({ constant }) => constant)),
    custom: Float32Array.from(vertices.flatMap(({ waves }) => waves)),
    colors: Uint8Array.from(vertices.flatMap(({ garment }) => [garment, 0, 0, 0])),
  };
  return new Resource('ArrayMesh', 'person', { _surfaces: [surfaceOf(surface, material)] });
}

/** The properties of `traffic/models.gd`. */
export function trafficModels(scene: SceneFiles): Properties {
  const paintwork = new Resource('ShaderMaterial', 'paintwork', litMaterial(scene.shader('car')));
  const wardrobe = flattened(Object.values(WARDROBE), (own) => listOf(CHOICES, (i) => own[i % own.length]));
  const clothes = litMaterial(scene.shader('person'), { wardrobe: vectors(Float32Array.from(wardrobe.flat())) });
  const [saloon] = VEHICLE_SIZES;
  const wheels = Object.entries({ left_wheel: -1, right_wheel: 1 }).map(([name, side]) => {
    const wheel = new CarParts();
    drawWheel(wheel, [0, 0, 0], CAR_SHAPES[saloon.name].wheelRadiusM, side);
    return [name, carMesh(name, { trim: wheel.finish() }, paintwork)];
  });
  return {
    script: scene.script('traffic/models'),
    vehicles: VEHICLE_SIZES.map(
      (size) =>
        new Resource('Resource', `size_${size.name}`, {
          script: scene.script('traffic/vehicle'),
          ...{ resource_name: size.name, length_m: size.lengthM, width_m: size.widthM, height_m: size.heightM },
          ...{ acceleration_mps2: size.accelerationMps2, share: size.share },
          mesh: carMesh(size.name, carModel(size), paintwork),
        }),
    ),
    paints: vectors(Float32Array.from(CAR_PAINTS.flat())),
    person: personMesh(new Resource('ShaderMaterial', 'clothes', clothes)),
    walk_cycle_m: CYCLE_M,
    bare_saloon: carMesh('bare_saloon', carModel(saloon, { tyres: false }), paintwork),
    ...Object.fromEntries(wheels),
  };
}
