// Street lamps and headlights. They are no three.js lights, but a term of the scene's environment, so every standard
// material gets them and their number changes no shader. Lamps are listed by the cells of a grid round the camera, and
// each pixel reads only those of its own cell.

import {
  Break,
  cameraPosition,
  float,
  If,
  instancedBufferAttribute,
  int,
  ivec2,
  Loop,
  mix,
  positionWorld,
  smoothstep,
  textureLoad,
  uniform,
  uniformArray,
  uv,
  vec3,
  vec4,
} from 'three/tsl';
import {
  AdditiveBlending,
  DataTexture,
  FloatType,
  InstancedBufferAttribute,
  Matrix4,
  type Node,
  type Object3D,
  RGBAFormat,
  Sprite,
  SpriteNodeMaterial,
  Vector3,
  Vector4,
} from 'three/webgpu';
import { eastOf, length2, northOf } from '../../core/geometry/vector.ts';
import type { Lights } from './weather.ts';

const GRID = { cells: 128, cellM: 8, lampsACell: 8, stepM: 64 };
const LAMP = { reachM: 25, color: vec3(1, 0.74, 0.44), strength: 300 };
const HEADLIGHTS = { count: 12, reachM: 70, heightM: 0.75, aheadM: 2.3, color: vec3(1, 0.94, 0.84), strength: 1200 };
/** A lamp's glow is this wide, or this share of its distance if that is more. */
const GLOW = { most: 16_384, widthM: 1.9, share: 0.008 };

/** How much of the light from `toLight` a surface of some roughness sends along its mirror direction. */
function lobe(direction: Node<'vec3'>, toLight: Node<'vec3'>, roughness: Node<'float'>): Node<'float'> {
  const sharpness = roughness.max(0.16).pow(-2.6);
  // On a wet road a light is drawn out into a streak.
  const miss = toLight.sub(direction).mul(vec3(1, 0.22, 1));
  const glossy = miss.dot(miss).mul(sharpness).mul(-2).exp().mul(sharpness).mul(0.1);
  return mix(glossy, direction.dot(toLight).max(0).div(Math.PI), smoothstep(0.35, 0.8, roughness));
}

export class NightLights {
  /** The glow of each lamp. Add it to the scene. */
  readonly glows: Sprite;
  readonly strength = uniform(0);
  readonly #cells = new DataTexture(
    new Float32Array(4 * GRID.cells ** 2 * GRID.lampsACell),
    GRID.cells * GRID.lampsACell,
    GRID.cells,
    RGBAFormat,
    FloatType,
  );
  /** The grid's north-western corner, from which all places are measured. */
  readonly #corner = uniform(new Vector3());
  readonly #places = new InstancedBufferAttribute(new Float32Array(3 * GLOW.most), 3);
  /** For each car, its place and then its direction. */
  readonly #beams = Array.from({ length: 2 * HEADLIGHTS.count }, () => new Vector4());
  readonly #beamList = uniformArray(this.#beams, 'vec4');
  readonly #beamCount = uniform(0, 'int');
  #listed: [Lights['lamps'], Matrix4][] = [];

  constructor() {
    this.#cells.needsUpdate = true;
    const material = new SpriteNodeMaterial({
      blending: AdditiveBlending,
      depthWrite: false,
      transparent: true,
      fog: false,
    });
    const place = instancedBufferAttribute<'vec3'>(this.#places).add(this.#corner);
    const toEye = cameraPosition.sub(place);
    const fade = uv().sub(0.5).length().mul(2).oneMinus().saturate();
    // It floats toward the eye, so that the lamp's own housing does not cut it.
    material.positionNode = place.add(toEye.normalize().mul(0.6));
    material.scaleNode = toEye.length().mul(GLOW.share).max(GLOW.widthM);
    material.colorNode = vec4(LAMP.color.mul(fade.pow(9).mul(30).add(fade.pow(3).mul(0.5))).mul(this.strength), 1);
    this.glows = Object.assign(new Sprite(material), {
      name: 'lamp glows',
      frustumCulled: false,
      visible: false,
      raycast() {},
    });
    this.glows.matrixWorldAutoUpdate = false;
  }

  /** The light at this pixel. Call it within a TSL function. */
  lightAlong(direction: Node<'vec3'>, roughness: Node<'float'>): Node<'vec3'> {
    const sum = vec3(0).toVar();
    const here = positionWorld.sub(this.#corner).toVar();
    If(this.strength.greaterThan(0), () => {
      const cell = here.xz.div(GRID.cellM).floor().toVar();
      const inside = cell.min(float(GRID.cells - 1).sub(cell));
      If(inside.x.min(inside.y).greaterThanEqual(0), () => {
        Loop(GRID.lampsACell, ({ i }) => {
          const lamp = textureLoad(this.#cells, ivec2(int(cell.x).mul(GRID.lampsACell).add(i), int(cell.y))).toVar();
          If(lamp.w.equal(0), () => {
            Break();
          });
          const toLamp = lamp.xyz.sub(here).toVar();
          const [awayM, way] = [toLamp.length().toVar(), toLamp.normalize().toVar()];
          const window = awayM.div(LAMP.reachM).pow(3).oneMinus().saturate();
          // A lamp shines downward, and what lies far below it is under a deck.
          const cone = smoothstep(-0.05, 0.35, way.y).mul(smoothstep(10, 13, toLamp.y).oneMinus());
          const light = window.mul(cone).mul(LAMP.strength).div(awayM.mul(awayM).add(20));
          sum.addAssign(LAMP.color.mul(light).mul(lobe(direction, way, roughness)));
        });
      });
      // Beams cast no shadows, so those of a queue would add up through its cars. Only the brightest counts.
      const beam = float(0).toVar();
      Loop({ start: int(0), end: this.#beamCount, type: 'int' }, ({ i }) => {
        const [place, ahead] = [0, 1].map(
          (part) => this.#beamList.element(i.mul(2).add(part)) as unknown as Node<'vec4'>,
        );
        const toCar = place.xyz.sub(here).toVar();
        const [awayM, way] = [toCar.length().toVar(), toCar.normalize().toVar()];
        const cone = smoothstep(0.8, 1, way.dot(ahead.xyz).negate()).mul(smoothstep(-0.07, 0.03, way.y));
        const light = awayM
          .div(HEADLIGHTS.reachM)
          .oneMinus()
          .saturate()
          .mul(cone)
          .mul(HEADLIGHTS.strength)
          .div(awayM.mul(awayM).mul(0.35).add(190));
        // The grain of a road catches a low beam far better than a flat face would.
        beam.assign(beam.max(light.mul(lobe(direction, way.add(vec3(0, 0.45, 0)).normalize(), roughness.max(0.8)))));
      });
      sum.addAssign(HEADLIGHTS.color.mul(beam));
    });
    return sum.mul(this.strength);
  }

  update(eye: Vector3, found: readonly [Object3D, Lights][]): void {
    const halfM = (GRID.cells * GRID.cellM) / 2;
    const corner = eye.clone().divideScalar(GRID.stepM).round().multiplyScalar(GRID.stepM).subScalar(halfM).setY(0);
    const lit = found.filter(([, { lamps }]) => lamps?.length);
    const isSame =
      corner.equals(this.#corner.value) &&
      lit.length === this.#listed.length &&
      lit.every(
        ([{ matrixWorld }, { lamps }], i) => lamps === this.#listed[i][0] && matrixWorld.equals(this.#listed[i][1]),
      );
    if (!isSame) {
      this.#corner.value.copy(corner);
      this.#listed = lit.map(([{ matrixWorld }, { lamps }]) => [lamps, new Matrix4().copy(matrixWorld)]);
      this.#listLamps(
        this.#listed.flatMap(([lamps = [], matrix]) =>
          lamps.map((at) => new Vector3(...at).applyMatrix4(matrix).sub(corner)),
        ),
      );
    }
    this.glows.visible = this.strength.value > 0 && lit.length > 0;

    const cars = found.flatMap(([{ matrixWorld }, { cars = [] }]) =>
      cars.map(({ x, y, z, headingRad }) => ({
        at: new Vector3(x, y, z).applyMatrix4(matrixWorld),
        headingRad,
        matrixWorld,
      })),
    );
    const nearest = cars
      .sort((a, b) => a.at.distanceToSquared(eye) - b.at.distanceToSquared(eye))
      .slice(0, HEADLIGHTS.count);
    for (const [i, { at, headingRad, matrixWorld }] of nearest.entries()) {
      const ahead = new Vector3(eastOf(headingRad), 0, -northOf(headingRad)).transformDirection(matrixWorld);
      at.addScaledVector(ahead, HEADLIGHTS.aheadM).sub(corner);
      this.#beams[2 * i].set(at.x, at.y + HEADLIGHTS.heightM, at.z, 0);
      this.#beams[2 * i + 1].set(ahead.x, ahead.y, ahead.z, 0);
    }
    this.#beamCount.value = nearest.length;
  }

  dispose(): void {
    this.glows.removeFromParent();
    this.glows.material.dispose();
    this.#cells.dispose();
  }

  /** Each cell keeps the lamps that are nearest to its middle. The fourth number of each is 1 more than that distance. */
  #listLamps(lamps: Vector3[]): void {
    const data = (this.#cells.image.data as Float32Array).fill(0);
    const reachM = LAMP.reachM + GRID.cellM / 2;
    const span = (atM: number) => [
      Math.max(0, Math.floor((atM - reachM) / GRID.cellM)),
      Math.min(GRID.cells - 1, Math.floor((atM + reachM) / GRID.cellM)),
    ];
    for (const { x, y, z } of lamps) {
      const [[west, east], [north, south]] = [span(x), span(z)];
      for (let row = north; row <= south; row++) {
        for (let column = west; column <= east; column++) {
          const awayM = length2((column + 0.5) * GRID.cellM - x, (row + 0.5) * GRID.cellM - z);
          const [first, end] = [0, 1].map((more) => 4 * GRID.lampsACell * (row * GRID.cells + column + more));
          let at = first;
          while (at < end && data[at + 3] > 0 && data[at + 3] <= awayM + 1) at += 4;
          if (awayM < reachM && at < end) data.copyWithin(at + 4, at, end - 4).set([x, y, z, awayM + 1], at);
        }
      }
    }
    const middle = new Vector3(1, 0, 1).multiplyScalar((GRID.cells * GRID.cellM) / 2);
    if (lamps.length > GLOW.most) lamps.sort((a, b) => a.distanceToSquared(middle) - b.distanceToSquared(middle));
    const shown = lamps.slice(0, GLOW.most);
    for (const [i, { x, y, z }] of shown.entries()) this.#places.setXYZ(i, x, y - 0.05, z);
    this.glows.count = shown.length;
    this.#cells.needsUpdate = true;
    this.#places.needsUpdate = true;
  }
}
