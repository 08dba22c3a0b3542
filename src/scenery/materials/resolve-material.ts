import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { linearColor } from '../../world/built/color.ts';
import type { WorldMaterial } from '../../world/document/schema/look.ts';
import type { World } from '../../world/document/schema/world.ts';
import { BUILT_IN } from './built-in.ts';
import { CLIMATE_LOOKS } from './climates.ts';
import type { BuiltInMaterial, Material, MaterialTexture, Rgb } from './material.ts';
import { modelLooksFor } from './model-materials.ts';

const FORMATS = [
  { mimeType: 'image/png', start: [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a], end: [0x49, 0x45, 0x4e, 0x44] },
  { mimeType: 'image/jpeg', start: [0xff, 0xd8, 0xff], end: [0xff, 0xd9] },
] as const;

const holdsAt = (bytes: Uint8Array, mark: readonly number[], at: number) => mark.every((b, i) => bytes[at + i] === b);

/** The user's picture, passed on undecoded. `place` is the key that names it. */
function fileTexture(file: string, files: WorldFiles, place: string): MaterialTexture {
  const refusal = (cause: string, cure: string) =>
    new InputError({ place, cause: `The picture ${JSON.stringify(file)} ${cause}`, cure });
  const bytes = files.get(file);
  if (!bytes) throw refusal('was not loaded.', 'Put it beside the world file, or pass its bytes in `files`.');
  const format = FORMATS.find(({ start }) => holdsAt(bytes, start, 0));
  if (!format) throw refusal('is neither a PNG nor a JPEG.', 'Save it in one of those formats: glTF takes no other.');
  if (bytes.findLastIndex((byte, at) => byte === format.end[0] && holdsAt(bytes, format.end, at)) < 0) {
    throw refusal('is cut short.', 'Copy or save it again.');
  }
  return { key: `file-${file}`, mimeType: format.mimeType, bytes: () => bytes };
}

type Looks = Pick<World, 'materials' | 'climate'>;

const PLAIN: Omit<Material, 'name'> = {
  color: [1, 1, 1],
  opacity: 1,
  alphaMode: 'OPAQUE',
  roughness: 0.9,
  metalness: 0,
  emissive: [0, 0, 0],
  doubleSided: false,
  repeatM: 1,
  irregular: false,
  brittle: false,
  textures: {},
};

/** A material by its name: the world's own if it has one, else the built-in one. No picture is made until asked for. */
export function resolveMaterial(name: string, world: Looks = {}, files: WorldFiles = new Map()): Material {
  const own = world.materials && Object.hasOwn(world.materials, name) ? world.materials[name] : undefined;
  const ofModel = own ? undefined : modelLooksFor(name, files);
  if (ofModel) return customised(name, {}, ofModel.materials[name], ofModel.files);
  const lawn = name === 'grass' && !own ? CLIMATE_LOOKS[world.climate ?? 'temperate']?.lawn : undefined;
  // In a desert a verge is grit.
  if (lawn) return customised(name, builtIn(world.climate === 'arid' ? 'dirt' : name), { color: lawn }, files);
  if (!own) return withDefaults(name, builtIn(name, undefined, Object.keys(world.materials ?? {})));
  const base = own.extends ? builtIn(own.extends, `materials.${name}.extends`) : (BUILT_IN.get(name) ?? {});
  return customised(name, base, own, files);
}

/** Whether a world has a material of this name, of its own or built in. */
export const hasMaterial = (name: string, { materials = {} }: Looks) =>
  BUILT_IN.has(name) || Object.hasOwn(materials, name);

/** The linear colour of a built-in material seen from afar. */
export function averageColor(name: string): Rgb {
  const { average, color = PLAIN.color } = builtIn(name);
  return average ?? color;
}

/** Refuses a world that names a material or a picture that is not there, before any work is spent on it. */
export function checkMaterials(
  world: Looks & Pick<World, 'profiles' | 'ribbons' | 'places' | 'rows'>,
  files: WorldFiles = new Map(),
): void {
  const own = Object.keys(world.materials ?? {});
  for (const name of own) resolveMaterial(name, world, files);
  const check = (name: string | undefined, place: string) => {
    if (name !== undefined && !own.includes(name)) builtIn(name, `${place}.material`, own);
  };
  for (const [id, profile] of Object.entries(world.profiles ?? {})) {
    check(profile.material, `profiles.${id}`);
    for (const [i, lane] of (profile.lanes ?? []).entries()) check(lane.material, `profiles.${id}.lanes[${i}]`);
    for (const side of ['sides', 'left', 'right'] as const) {
      for (const [i, strip] of (profile[side] ?? []).entries()) check(strip.material, `profiles.${id}.${side}[${i}]`);
    }
  }
  for (const key of ['places', 'rows'] as const) {
    for (const [id, { material }] of Object.entries(world[key] ?? {})) check(material, `${key}.${id}`);
  }
  for (const [id, ribbon] of Object.entries(world.ribbons ?? {})) {
    check(ribbon.material, `ribbons.${id}`);
    for (const [i, band] of (ribbon.bands ?? []).entries()) check(band.material, `ribbons.${id}.bands[${i}]`);
  }
}

function builtIn(name: string, place?: string, otherNames: string[] = []): BuiltInMaterial {
  const material = BUILT_IN.get(name);
  if (material) return material;
  const cure = suggest(name, [...BUILT_IN.keys(), ...otherNames], 'Define it under "materials".');
  throw new InputError({ place, cause: `There is no built-in material ${quote(name)}.`, cure });
}

function withDefaults(name: string, { recolored: _, average: __, ...given }: BuiltInMaterial): Material {
  return { ...PLAIN, ...given, name };
}

function customised(name: string, base: BuiltInMaterial, own: WorldMaterial, files: WorldFiles): Material {
  const material = withDefaults(name, base);
  const color = own.color === undefined ? undefined : linearColor(own.color);
  if (own.colorFile || own.textured === false) {
    // Our bumps would not match another picture.
    material.textures = {};
    material.color = color ?? (own.colorFile ? PLAIN.color : (base.average ?? material.color));
    if (base.textures?.orm) Object.assign(material, { roughness: PLAIN.roughness, metalness: 0 });
  } else if (color && base.recolored) {
    material.textures = { ...material.textures, color: base.recolored(color) };
  } else if (color) material.color = color;

  for (const slot of ['color', 'normal', 'orm'] as const) {
    const file = own[`${slot}File`];
    if (file === undefined) continue;
    material.textures = { ...material.textures, [slot]: fileTexture(file, files, `materials.${name}.${slot}File`) };
    material.irregular = false;
  }
  material.roughness = own.roughness ?? (own.ormFile ? 1 : material.roughness);
  material.metalness = own.metalness ?? (own.ormFile ? 1 : material.metalness);
  material.repeatM = own.repeatM ?? material.repeatM;
  material.opacity = own.opacity ?? material.opacity;
  material.doubleSided = own.doubleSided ?? material.doubleSided;
  if (own.cutOut) material.alphaMode = 'MASK';
  if (material.opacity < 1) material.alphaMode = 'BLEND';
  return material;
}
