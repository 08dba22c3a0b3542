import { positionWorld, texture, uniform, vec2 } from 'three/tsl';
import { Group, Mesh, MeshBasicNodeMaterial, SRGBColorSpace, Texture, Vector2 } from 'three/webgpu';
import { DEG } from '../../core/geometry/vector.ts';
import type { Underlay } from '../../world/document/schema/marker.ts';
import { blobOf } from '../files/browser.ts';
import type { Stage } from '../stage.ts';

const DEFAULT_OPACITY = 0.6;
const ANISOTROPY = 8;
/** The widest texture that every graphics card takes. */
const MOST_SIDE_PX = 8192;

async function decoded(bytes: Uint8Array): Promise<ImageBitmap> {
  const picture = await createImageBitmap(blobOf(bytes));
  const scale = MOST_SIDE_PX / Math.max(picture.width, picture.height);
  return scale < 1 ? createImageBitmap(picture, { resizeWidth: Math.floor(picture.width * scale) }) : picture;
}

/** Paints a picture onto the ground from above, so that it follows hills and roads lie over it. */
export class UnderlayLayer {
  readonly #stage: Stage;
  readonly #group = new Group();
  readonly #centre = uniform(new Vector2());
  /** How the picture's two coordinates grow with x and z. */
  readonly #across = uniform(new Vector2());
  readonly #down = uniform(new Vector2());
  readonly #opacity = uniform(DEFAULT_OPACITY);
  #bytes: Uint8Array | undefined;
  #picture: { map: Texture<ImageBitmap>; material: MeshBasicNodeMaterial } | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.scene.add(this.#group);
  }

  /** Resolves to whether the picture changed. */
  async load(bytes: Uint8Array | undefined): Promise<boolean> {
    if (bytes === this.#bytes) return false;
    this.#bytes = bytes;
    const image = bytes && (await decoded(bytes));
    if (bytes !== this.#bytes) return false;
    for (const made of Object.values(this.#picture ?? {})) made.dispose();
    this.#picture = image && this.#paint(image);
    return true;
  }

  /** Call it before each frame. */
  place(underlay: Underlay | undefined): void {
    const { world, scene } = this.#stage;
    const picture = underlay && this.#picture;
    const grounds = picture ? (world?.group.children ?? []).filter((child) => child.userData.surface === 'ground') : [];
    const { children } = this.#group;
    const isCurrent = (mesh: Mesh, i: number) =>
      (grounds[i] as Mesh).geometry === mesh.geometry && mesh.material === picture?.material;
    if (grounds.length !== children.length || !(children as Mesh[]).every(isCurrent)) {
      this.#group.clear();
      for (const ground of grounds as Mesh[]) {
        const mesh = new Mesh(ground.geometry, picture?.material);
        mesh.position.copy(ground.position);
        this.#group.add(mesh);
      }
    }
    if (!underlay || !picture) return;
    const { x, z, widthM, headingDeg = 0, opacity = DEFAULT_OPACITY } = underlay;
    const [sin, cos] = [Math.sin(headingDeg * DEG), Math.cos(headingDeg * DEG)];
    const { width, height } = picture.map.image;
    this.#centre.value.set(x + scene.position.x, z + scene.position.z);
    this.#across.value.set(cos, sin).divideScalar(widthM);
    this.#down.value.set(-sin, cos).divideScalar((widthM * height) / width);
    this.#opacity.value = opacity;
  }

  #paint(image: ImageBitmap) {
    const map = Object.assign(new Texture(image), {
      colorSpace: SRGBColorSpace,
      flipY: false,
      anisotropy: ANISOTROPY,
      needsUpdate: true,
    });
    const fromCentre = positionWorld.xz.sub(this.#centre);
    const place = vec2(fromCentre.dot(this.#across), fromCentre.dot(this.#down));
    const color = texture(map, place.add(0.5));
    const isInside = place.x.abs().max(place.y.abs()).lessThan(0.5);
    const material = new MeshBasicNodeMaterial({
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    });
    material.colorNode = color.rgb;
    material.opacityNode = color.a.mul(this.#opacity).mul(isInside.select(1, 0));
    return { map, material };
  }
}
