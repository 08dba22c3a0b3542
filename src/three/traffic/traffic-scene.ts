import { Color, Group } from 'three/webgpu';
import type { PathState, Traffic } from '../../runtime/traffic/public.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { PropBatch } from '../../world/built/mesh.ts';
import { LIGHTS_ON, underSky } from '../sky/weather.ts';
import { CarMeshes } from './cars.ts';
import { type BandColor, LaneBands } from './lane-bands.ts';
import type { MakeCar } from './own-cars.ts';
import { PeopleMeshes, type PersonModel } from './people.ts';
import { SignalLamps } from './signal-lamps.ts';

/** Running traffic as three.js objects. Its materials are standard ones, so it suits every renderer. */
export interface TrafficScene {
  /** Add this to your scene. */
  readonly group: Group;
  /** The built world's props. The signal heads among them are lit. Set it again with each new graph. */
  props: readonly PropBatch[];
  /** Draws each path through a junction by its state, and closed roads. */
  showPaths: boolean;
  /** Colours each lane from green, where cars run free, to red. */
  showCongestion: boolean;
  /** Shows the traffic as it is now. Call it after `traffic.advance`. */
  update(): void;
  /** Frees every geometry and material, and takes `group` out of its scene. */
  dispose(): void;
}

/** Your own models, in place of the built-in ones. Each is made when its car or person first appears. */
export interface TrafficModels {
  car?: MakeCar;
  /** Makes the model of one person. */
  person?: (id: number) => PersonModel;
}

const ink = (hex: string, opacity: number): BandColor => ({ color: new Color(hex), opacity });

const PATH_INKS: Record<PathState, BandColor> = {
  free: ink('#7cc4ff', 0.55),
  green: ink('#00e04a', 0.95),
  amber: ink('#ffa800', 0.95),
  red: ink('#f01010', 0.5),
  closed: ink('#c000c0', 0.95),
};
const CONGESTION_INKS = ['#00a83c', '#6cc414', '#f0d000', '#ff8a00', '#f02800', '#9c0008'].map((hex) => ink(hex, 0.8));
const PATH_STYLE = { widthShare: 0.16, liftM: 0.14 };
const CONGESTION_STYLE = { widthShare: 0.85, liftM: 0.1 };
const REPAINT_S = 0.25;

/**
 * Draws instanced cars and people, and lights the signal heads among a built world's `props`. `models` makes your own.
 *
 * @example
 * import { Traffic } from 'roadloom/query';
 * import { createTrafficScene } from 'roadloom/three';
 * const traffic = new Traffic(built);
 * const cars = createTrafficScene(traffic, built.props);
 * traffic.advance(1 / 60);
 * cars.update();
 */
export function createTrafficScene(
  traffic: Traffic,
  props: readonly PropBatch[] = [],
  models: TrafficModels = {},
): TrafficScene {
  return new DrawnTraffic(traffic, props, models);
}

class DrawnTraffic implements TrafficScene {
  readonly group = new Group();
  props: readonly PropBatch[];
  showPaths = false;
  showCongestion = false;
  readonly #traffic: Traffic;
  readonly #cars: CarMeshes;
  readonly #people: PeopleMeshes;
  #madeFor: { graph: LaneGraph; props: readonly PropBatch[] } | undefined;
  #lamps: SignalLamps | undefined;
  #paths: LaneBands | undefined;
  #congestion: LaneBands | undefined;
  #paintedS = -Infinity;

  constructor(traffic: Traffic, props: readonly PropBatch[], { car, person }: TrafficModels) {
    this.props = props;
    this.#people = new PeopleMeshes(person);
    this.#traffic = traffic;
    this.#cars = new CarMeshes(car);
    this.group.name = 'roadloom traffic';
    this.group.add(this.#cars.group, this.#people.group);
    if (this.#cars.own) this.group.add(this.#cars.own.group);
    underSky.set(this.group, ({ darkness }) => ({ cars: this.#cars.switchLights(darkness > LIGHTS_ON) }));
    this.update();
  }

  update(): void {
    const traffic = this.#traffic;
    if (traffic.graph !== this.#madeFor?.graph || this.props !== this.#madeFor.props) {
      this.#clear();
      this.#madeFor = { graph: traffic.graph, props: this.props };
      this.#lamps = new SignalLamps(traffic.graph, this.props);
      this.group.add(this.#lamps.mesh);
    }
    this.#cars.update(traffic.poses(), traffic.timeS);
    this.#people.update(traffic.peoplePoses());
    this.#lamps?.update(traffic);
    this.#paths = this.#bandsIf(this.showPaths, this.#paths, PATH_STYLE);
    this.#congestion = this.#bandsIf(this.showCongestion, this.#congestion, CONGESTION_STYLE);
    if (Math.abs(traffic.timeS - this.#paintedS) < REPAINT_S) return;
    this.#paintedS = traffic.timeS;
    this.#paths?.paint(({ id, junction }) => {
      const state = traffic.pathState(id);
      return state === 'free' && junction === undefined ? undefined : PATH_INKS[state];
    });
    this.#congestion?.paint(
      ({ id }) => CONGESTION_INKS[Math.round(traffic.congestion(id) * (CONGESTION_INKS.length - 1))],
    );
  }

  dispose(): void {
    this.#clear();
    this.#cars.dispose();
    this.#people.dispose();
    this.group.removeFromParent();
  }

  #bandsIf(shown: boolean, bands: LaneBands | undefined, style: typeof PATH_STYLE): LaneBands | undefined {
    if (!shown) bands?.dispose();
    if (!shown || bands) return shown ? bands : undefined;
    const made = new LaneBands(this.#traffic.graph.lanes, style);
    made.mesh.renderOrder = style.liftM;
    this.group.add(made.mesh);
    this.#paintedS = -Infinity;
    return made;
  }

  #clear(): void {
    for (const drawn of [this.#lamps, this.#paths, this.#congestion]) drawn?.dispose();
    this.#paths = undefined;
    this.#congestion = undefined;
  }
}
