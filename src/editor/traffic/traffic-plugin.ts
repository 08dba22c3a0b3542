import { InputError } from '../../core/input/input-error.ts';
import { type Obstacle, Traffic, type TrafficArea } from '../../runtime/traffic/public.ts';
import { createTrafficScene, type TrafficScene } from '../../three/traffic/traffic-scene.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Plugin, Viewer } from '../viewer.ts';

/** The car that the user is driving, if any. Traffic brakes for it. */
export let player: Obstacle | undefined;

export function showPlayer(car: Obstacle | undefined): void {
  player = car;
}

/** A world with more lanes than this has traffic only round what the camera looks at. */
const WHOLE_WORLD_LANES = 8000;
const AREA_RADIUS_M = 1200;
const MOST_PEOPLE = 300;
const MOST_CARS = 2500;
/** Cars start at rest, so they get this long to set off before they are shown. */
const HEAD_START_S = 12;

/** Traffic in the viewer, with its paths and congestion as overlays. It keeps running when the world is built anew. */
export const trafficPlugin: Plugin = (viewer) => {
  const overlays = { showPaths: false, showCongestion: false };
  let built: BuiltWorld | undefined;
  let running: Running | undefined;
  let wanted = false;

  const refresh = () => {
    try {
      if (wanted && built) running = running?.show(built) ?? new Running(viewer, built, overlays);
      else running = running?.stop();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      toggle.set(false);
      viewer.setStatus(error.message);
    }
  };
  const toggle = viewer.addToggle({
    label: 'Traffic',
    key: 't',
    onChange(on) {
      wanted = on;
      refresh();
    },
  });
  const addOverlay = (name: keyof typeof overlays, label: string, key: string) =>
    viewer.addToggle({
      label,
      key,
      onChange(on) {
        overlays[name] = on;
        if (on) toggle.set(true);
      },
    });
  addOverlay('showPaths', 'Open paths', 'g');
  addOverlay('showCongestion', 'Congestion', 'j');
  viewer.onBuilt((world) => {
    built = world;
    refresh();
  });
};

class Running {
  readonly #traffic: Traffic;
  readonly #scene: TrafficScene;
  readonly #stopFrames: () => void;

  constructor(viewer: Viewer, built: BuiltWorld, overlays: Pick<TrafficScene, 'showPaths' | 'showCongestion'>) {
    const area = (): TrafficArea | undefined => {
      const { x, z } = player ?? viewer.focus;
      return built.lanes.length > WHOLE_WORLD_LANES ? { x, z, radiusM: AREA_RADIUS_M } : undefined;
    };
    const traffic = new Traffic(built, {
      mix: true,
      maxCars: MOST_CARS,
      people: Math.min(MOST_PEOPLE, built.walks.length >> 3),
      area: area(),
    });
    traffic.advance(HEAD_START_S);
    this.#traffic = traffic;
    this.#scene = createTrafficScene(traffic, built.props);
    viewer.scene.add(this.#scene.group);
    this.#stopFrames = viewer.onFrame((deltaS) => {
      traffic.setObstacle('player', player);
      traffic.setArea(area());
      traffic.advance(deltaS);
      Object.assign(this.#scene, overlays).update();
    });
  }

  show(built: BuiltWorld): this {
    this.#traffic.setGraph(built);
    this.#scene.props = built.props;
    return this;
  }

  stop(): undefined {
    this.#stopFrames();
    this.#scene.dispose();
  }
}
