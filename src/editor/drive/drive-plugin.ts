import { Controls } from '../../query.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { showPlayer } from '../traffic/traffic-plugin.ts';
import type { Plugin, Viewer } from '../viewer.ts';
import { CarLines } from './car-lines.ts';
import { DrivingCourse } from './course.ts';
import { Figures } from './figures.ts';
import { Player } from './player.ts';

const KMH_PER_MPS = 3.6;
const STATUS_EVERY_S = 0.2;
const HINTS = {
  driving: 'WASD or arrows drive, Space handbrake, R restart, O autopilot, E get out, V wheel loads',
  piloted: 'autopilot; steer to take over',
  walking: 'WASD or arrows walk, Space jump, E get in',
};

/** The Drive button: it puts a car on the way nearest to the middle of the view. */
export const drivePlugin: Plugin = (viewer) => {
  let built: BuiltWorld | undefined;
  /** Made at the first drive in a world, since a city takes a moment. */
  let course: DrivingCourse | undefined;
  let drive: Drive | undefined;

  const toggle = viewer.addToggle({
    label: 'Drive',
    key: 'c',
    onChange(on) {
      if (!on) drive?.stop();
      else if (built?.parts.some(({ solid }) => solid)) {
        course ??= new DrivingCourse(built);
        const player = new Player(course, viewer.focus);
        drive ??= new Drive(viewer, player);
        drive.start(player);
      } else toggle.set(false);
    },
  });
  viewer.onBuilt((world) => {
    built = world;
    course = undefined;
    if (!drive?.running) return;
    course = new DrivingCourse(world);
    drive.player.moveTo(course);
  });
  addEventListener('keydown', (event) => {
    if (!drive?.running || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.key === 'Escape') toggle.set(false);
    else drive.press(event.key.toLowerCase());
  });
};

class Drive {
  player: Player;
  readonly #viewer: Viewer;
  readonly #figures: Figures;
  readonly #lines = new CarLines();
  readonly #obstacle = { x: 0, y: 0, z: 0, headingRad: 0, speedMps: 0 };
  #undo: (() => void)[] = [];
  #sinceStatusS = 0;

  constructor(viewer: Viewer, player: Player) {
    this.#viewer = viewer;
    this.player = player;
    this.#figures = new Figures(this.player.car);
    this.#figures.group.add(this.#lines.group);
  }

  get running(): boolean {
    return this.#undo.length > 0;
  }

  start(player: Player): void {
    const viewer = this.#viewer;
    const controls = new Controls();
    this.player = player;
    this.#sinceStatusS = STATUS_EVERY_S;
    viewer.scene.add(this.#figures.group);
    this.#undo = [
      viewer.takeCamera(),
      viewer.onFrame((deltaS) => this.#frame(deltaS, controls)),
      () => controls.dispose(),
    ];
  }

  stop(): void {
    for (const undo of this.#undo.splice(0)) undo();
    this.#figures.group.removeFromParent();
    this.#viewer.setStatus('');
    showPlayer(undefined);
  }

  press(key: string): void {
    if (key === 'o') this.player.toggleAutopilot();
    if (key === 'e') this.player.toggleOnFoot();
    if (key === 'v') this.#lines.loads.visible = !this.#lines.loads.visible;
  }

  #frame(deltaS: number, controls: Controls): void {
    const { player } = this;
    const { car } = player;
    if (car.stepCount === 0) this.#lines.restart(car);
    player.advance(deltaS, controls.read());
    player.camera.applyTo(this.#viewer.camera);
    this.#viewer.focus.copy(player.camera.target);
    this.#figures.update(player, deltaS);
    this.#lines.update(car);

    Object.assign(this.#obstacle, car.position);
    this.#obstacle.headingRad = Math.atan2(car.forward.x, -car.forward.z);
    this.#obstacle.speedMps = car.speedMps;
    showPlayer(this.#obstacle);

    this.#sinceStatusS += deltaS;
    if (this.#sinceStatusS < STATUS_EVERY_S) return;
    this.#sinceStatusS = 0;
    const speed = `${Math.round(Math.abs(car.speedMps) * KMH_PER_MPS)} km/h`;
    this.#viewer.setStatus(
      player.walker ? HINTS.walking : `${speed} · ${player.pilot ? HINTS.piloted : HINTS.driving}`,
    );
  }
}
