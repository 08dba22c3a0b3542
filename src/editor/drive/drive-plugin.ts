import { distance } from '../../core/geometry/vector.ts';
import { Controls } from '../../query.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { type PlacedMarker, placeMarkers } from '../../world/markers/place-markers.ts';
import { showPlayer } from '../traffic/traffic-plugin.ts';
import type { Plugin, Viewer } from '../viewer.ts';
import { CarLines } from './car-lines.ts';
import { DrivingCourse } from './course.ts';
import { Figures } from './figures.ts';
import { Player } from './player.ts';
import { Trial } from './trial.ts';

const KMH_PER_MPS = 3.6;
const STATUS_EVERY_S = 0.2;
const HINTS = {
  driving: 'WASD or arrows drive, Space handbrake, R restart, O autopilot, E get out, V wheel loads',
  piloted: 'autopilot; steer to take over',
  walking: 'WASD or arrows walk, Space jump, E get in',
};

/** The Drive button. It puts a car on a spawn point, or else on the way nearest to the middle of the view. */
export const drivePlugin: Plugin = (viewer) => {
  let built: BuiltWorld | undefined;
  /** Made at the first drive in a world, since a city takes a moment. */
  let course: DrivingCourse | undefined;
  let drive: Drive | undefined;

  const stop = () => {
    for (const toggle of toggles) toggle.set(false);
    drive?.stop();
    drive = undefined;
  };
  const addToggle = (label: string, key: string, usesSpawn: boolean) =>
    viewer.addToggle({
      label,
      key,
      onChange(on) {
        if (!on || drive || !built?.parts.some(({ solid }) => solid)) return stop();
        course ??= new DrivingCourse(built);
        drive = new Drive(viewer, built, course, usesSpawn);
      },
    });
  const toggles = [addToggle('Drive', 'c', true), addToggle('Drive from the middle of the view', 'shift+c', false)];
  viewer.onBuilt((world) => {
    built = world;
    course = drive && new DrivingCourse(world);
    if (course) drive?.moveTo(world, course);
  });
  addEventListener('keydown', (event) => {
    if (!drive || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // An open dialog or menu has the keys.
    if (document.querySelector('dialog[open], :popover-open')) return;
    if (event.key === 'Escape') stop();
    else drive.press(event.key.toLowerCase());
  });
};

/** One drive, from when the user gets in until they leave. */
class Drive {
  readonly player: Player;
  readonly #viewer: Viewer;
  readonly #figures: Figures;
  readonly #lines = new CarLines();
  readonly #obstacle = { x: 0, y: 0, z: 0, headingRad: 0, speedMps: 0 };
  readonly #undo: (() => void)[];
  readonly #spawnId: string | undefined;
  #markers: PlacedMarker[] = [];
  #trial: Trial | undefined;
  #hasMoved = false;
  #sinceStatusS = STATUS_EVERY_S;

  constructor(viewer: Viewer, built: BuiltWorld, course: DrivingCourse, usesSpawn: boolean) {
    const controls = new Controls();
    this.#viewer = viewer;
    this.player = new Player(course, viewer.focus);
    this.#figures = new Figures(this.player.car);
    this.#figures.group.add(this.#lines.group);
    this.#readMarkers(built);
    // The one that is selected, or else the nearest.
    const awayM = (own: PlacedMarker) =>
      viewer.edited.selection.some(({ kind, id }) => kind === 'marker' && id === own.id)
        ? -1
        : distance(own, viewer.focus);
    const spawns = this.#markers.filter(({ kind }) => usesSpawn && kind === 'spawn');
    this.#spawnId = spawns.sort((a, b) => awayM(a) - awayM(b))[0]?.id;
    this.#begin();
    viewer.scene.add(this.#figures.group);
    this.#undo = [
      viewer.takeCamera(),
      viewer.onFrame((deltaS) => this.#frame(deltaS, controls)),
      () => controls.dispose(),
    ];
  }

  stop(): void {
    for (const undo of this.#undo) undo();
    this.#figures.dispose();
    this.#lines.dispose();
    this.#viewer.setStatus('');
    showPlayer(undefined);
  }

  /** Carries on in a world that was built anew. */
  moveTo(built: BuiltWorld, course: DrivingCourse): void {
    this.player.moveTo(course);
    this.#readMarkers(built);
    if (!this.#hasMoved) this.#begin();
  }

  /** Markers change no mesh, so one that was only just put down counts already. */
  #readMarkers(built: BuiltWorld): void {
    this.#markers = placeMarkers({ ...built, world: this.#viewer.edited.world });
  }

  #begin(): void {
    const spawn = this.#markers.find(({ id }) => id === this.#spawnId);
    if (spawn) this.player.startAt(spawn);
    this.#trial?.group.removeFromParent();
    this.#trial = Trial.of(this.#markers, spawn);
    if (this.#trial) this.#figures.group.add(this.#trial.group);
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
    const [input, route] = [controls.read(), this.#trial?.route];
    if (input.reset && route && (route.passed > 0 || this.#spawnId !== undefined)) {
      input.reset = false;
      if (route.finished || route.passed === 0) this.#begin();
      else player.startAt(route.respawn());
    }
    player.advance(deltaS, input);
    this.#hasMoved ||= input.throttle !== 0 || (player.pilot ?? player.walker) !== undefined;
    this.#trial?.advance(deltaS, car.position, this.#hasMoved ? car.speedMps : 0);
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
      player.walker
        ? HINTS.walking
        : [speed, this.#trial?.status, player.pilot ? HINTS.piloted : HINTS.driving].filter(Boolean).join(' · '),
    );
  }
}
