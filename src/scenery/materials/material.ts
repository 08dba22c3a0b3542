import type { Rgb } from '../../world/built/color.ts';

export type { Rgb };

/** Red, green, blue and alpha bytes, from the top row down: v grows with the row, as in glTF. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A picture that is made only when asked for, and only once. */
export interface MaterialTexture {
  /** Equal keys are equal pictures within one world. */
  key: string;
  mimeType: 'image/png' | 'image/jpeg';
  bytes(): Uint8Array;
  /** The pixels are absent for the user's files, which only an image decoder can read. */
  pixels?(): Pixels;
}

/** A metallic-roughness material, with glTF's meanings: each factor multiplies its texture. */
export interface Material {
  name: string;
  /** The base colour, in linear light. */
  color: Rgb;
  opacity: number;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  roughness: number;
  metalness: number;
  /** The emitted colour, in linear light. */
  emissive: Rgb;
  doubleSided: boolean;
  /** Divide a mesh's texture coordinates by this. Textures wrap. */
  repeatM: number;
  /** Whether the textures have no lines in them, so that a shader may blend shifted copies. */
  irregular: boolean;
  /** Whether a road made of it cracks as it wears. */
  brittle: boolean;
  /** `color` is sRGB, and so is `night`, which is what shines after dark. `orm` is occlusion, roughness and metalness. */
  textures: Partial<Record<'color' | 'normal' | 'orm' | 'night', MaterialTexture>>;
}

/** What a built-in material changes from plain, rough white. */
export interface BuiltInMaterial extends Partial<Omit<Material, 'name'>> {
  /** The same colour texture with another average. */
  recolored?(average: Rgb): MaterialTexture;
  /** The linear colour that the textures come to from afar, where that is not `color`. */
  average?: Rgb;
}
