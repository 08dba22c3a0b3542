import { Box3, Vector3 } from 'three/webgpu';
import { boundsOf } from '../../../three/bounds.ts';
import type { DrawnWorld } from '../../../three/world-scene.ts';
import { Frames } from '../../frames.ts';
import { Orbit } from '../../orbit.ts';
import type { Stage } from '../../stage.ts';

/** The camera starts this much closer than would show the corners of the square. */
const CLOSENESS = 0.72;

/** A small stage of its own, so that the open world stays as it is. */
export class PreviewView {
  readonly #stage: Stage;
  readonly #frames = new Frames(() => this.#stage.render());
  readonly #orbit: Orbit;
  readonly #sizes = new ResizeObserver(() => this.#fit());
  #framed = '';

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#orbit = new Orbit(stage, this.#frames);
    this.#orbit.isGrabbing = true;
    this.#sizes.observe(stage.renderer.domElement);
    this.#fit();
  }

  /** The camera stays where it is, unless the area is another. */
  show(drawn: DrawnWorld): void {
    this.#stage.show(drawn);
    const { terrain } = drawn.world;
    const area = JSON.stringify(terrain?.kind === 'graph' && terrain.area);
    if (area !== this.#framed) {
      const bounds = boundsOf(drawn.parts);
      const size = bounds.getSize(new Vector3()).multiplyScalar(CLOSENESS);
      this.#orbit.showAll(new Box3().setFromCenterAndSize(bounds.getCenter(new Vector3()), size));
    }
    this.#framed = area;
    this.#frames.request();
  }

  #fit(): void {
    const { clientWidth, clientHeight } = this.#stage.renderer.domElement;
    if (clientWidth * clientHeight === 0) return;
    this.#stage.resize(clientWidth, clientHeight, devicePixelRatio);
    this.#frames.request();
  }
}
