// Materials and their textures. Tiles only name the looks that they use, so that each is written once for a whole world.

import { inWholeRows, TABLE_WIDTH } from '../../roads/paint/paint-table.ts';
import type { Material, MaterialTexture } from '../../scenery/materials/material.ts';
import { resolveMaterial } from '../../scenery/materials/resolve-material.ts';
import { pixelTexture } from '../../scenery/materials/texture.ts';
import { noisePixels, PATCHES, PAVED } from '../../scenery/materials/weathering.ts';
import { type Rgb, toSrgb } from '../../world/built/color.ts';
import type { Surface } from '../../world/built/mesh.ts';
import type { GlbExporter } from '../gltf/glb-exporter.ts';
import type { StoredTextures } from '../gltf/pictures.ts';
import { bytesOf, floats, Link, type Properties, Resource } from './resource-file.ts';
import { pathIn, SCENE_FOLDER, type SceneFiles } from './scene-files.ts';

export interface Look {
  surface: Surface;
  material: string;
}

const SHADERS = { OPAQUE: 'solid', MASK: 'cutout', BLEND: 'clear' };
export const NOISE = pixelTexture('weathering-noise', noisePixels);
/** Every material reads these two tables. The addon writes the weather into the first as the game runs. */
export const WEATHER_TABLE = new Link('ImageTexture', `${SCENE_FOLDER}/weather.res`);
export const LAMP_TABLE = new Link('ImageTexture', `${SCENE_FOLDER}/lamps.res`);

export const colorOf = (linear: Readonly<Rgb>, opacity = 1) => floats('Color', [...linear.map(toSrgb), opacity]);

export const lookLink = ({ surface, material }: Look) =>
  new Link('ShaderMaterial', pathIn('materials', `${surface}-${material}`, 'res'));

export const textureLink = (texture: MaterialTexture) =>
  new Link('Texture2D', pathIn('textures', texture.key, texture.mimeType === 'image/png' ? 'png' : 'jpg'));

/** A material as it is to be written, with or without its textures. */
export const describe = ({ source, pictures }: GlbExporter, name: string): Material =>
  pictures.lookOf(resolveMaterial(name, source.world, source.files));

/** The properties of a `ShaderMaterial` that lamps and weather reach. */
export const litMaterial = (shader: Link, parameters: Properties = {}): Properties => ({
  shader,
  ...Object.fromEntries(
    Object.entries({ weather_table: WEATHER_TABLE, lamp_table: LAMP_TABLE, ...parameters }).map(([name, value]) => [
      `shader_parameter/${name}`,
      value,
    ]),
  ),
});

/** The properties of an `ImageTexture` that holds numbers, four to a texel. */
export function tableTexture(id: string, texels: readonly number[]): Properties {
  const values = inWholeRows(texels);
  const [width, height] = [BigInt(TABLE_WIDTH), BigInt(values.length / 4 / TABLE_WIDTH)];
  const data = { width, height, format: 'RGBAFloat', mipmaps: false, data: bytesOf(values) };
  return { image: new Resource('Image', `${id}_image`, { data }) };
}

/** What a road's paint needs to know of the road under it, to wear with its grain. */
export const grainOf = ({ textures: { orm }, irregular }: Material): Properties => ({
  noise_texture: textureLink(NOISE),
  orm_texture: orm && textureLink(orm),
  is_shuffled: irregular,
});

/** Godot makes no mipmaps for a picture until its editor has seen it in 3D. The noise must keep its exact values. */
const importSettings = (slot: string) => `[remap]

importer="texture"
type="CompressedTexture2D"

[params]

compress/mode=${slot === 'noise' ? 0 : 2}
compress/normal_map=${slot === 'normal' ? 1 : 2}
mipmaps/generate=true
roughness/mode=1
process/fix_alpha_border=false
detect_3d/compress_to=0
`;

export function addLooks(scene: SceneFiles, exporter: GlbExporter, looks: Iterable<Look>, stored?: StoredTextures) {
  const addTexture = (texture: MaterialTexture, slot: string) => {
    const link = textureLink(texture);
    scene.files.set(link.path, stored?.(`${texture.key}.png`) ?? texture.bytes());
    scene.addText(`${link.path}.import`, importSettings(slot));
    return link;
  };
  addTexture(NOISE, 'noise');
  for (const look of looks) {
    const { path } = lookLink(look);
    if (scene.files.has(path)) continue;
    const material = describe(exporter, look.material);
    const { textures, alphaMode, doubleSided } = material;
    const maps = Object.entries(textures).flatMap(([slot, own]) =>
      own ? [[`${slot}_texture`, addTexture(own, slot)]] : [],
    );
    const patches = textures.color && PATCHES[look.surface];
    scene.addResource(path, 'ShaderMaterial', {
      resource_name: look.material,
      ...litMaterial(scene.shader(SHADERS[alphaMode] + (doubleSided ? '_both_sides' : '')), {
        ...grainOf(material),
        ...Object.fromEntries(maps),
        is_shuffled: material.irregular && patches !== undefined,
        albedo: colorOf(material.color, material.opacity),
        emission: colorOf(material.emissive),
        roughness: material.roughness,
        metallic: material.metalness,
        patches: patches && floats('Vector2', patches),
        is_paved: PAVED.includes(look.surface),
        is_curb: look.surface === 'curb',
      }),
    });
  }
}
