// Drives any folder from `roadloom build --split`. In the address, ?build=town/ names it, and ?x=…&z=… is the start.
import { ChaseCamera, Controls, RoamingPilot, SplitWorld, Traffic, Vehicle } from 'roadloom/query';
import { addDaylight, createEndlessScene, createTrafficScene, createVehicleScene } from 'roadloom/three';
import { ACESFilmicToneMapping, PerspectiveCamera, Scene, Timer, WebGPURenderer } from 'three/webgpu';
import { createMap } from './map.js';

const LONGEST_FRAME_S = 0.1;
/** The car waits if the ground this near has not arrived, and haze never comes nearer. */
const NEEDED_M = 150;
const FALLEN_M = 100;
const CARS = { most: 40, perLane: 0.05, radiusM: 300 };
const HELP = 'W A S D drive, R back to the road, O autopilot';

const asked = new URLSearchParams(location.search);
const news = document.getElementById('news');
let trouble;
function report(error) {
  trouble = error.message;
  news.textContent = trouble;
}
addEventListener('error', report);

const world = await SplitWorld.open(asked.get('build') ?? 'build/');
document.getElementById('credit').textContent = world.manifest.credit ?? '';
export const stream = world.stream({ solidM: 350, reachM: 1500 });
stream.onError = report;

const roaming = new RoamingPilot(stream, { corneringMps2: 4 });
export const car = new Vehicle(stream.surface);
export const traffic = new Traffic(stream.lanes, { cars: 0, maxCars: CARS.most, mix: true });
/** `pilot` steers until a key does. `bound` is where the car is to be put, once that place has arrived. */
export const drive = { pilot: roaming, bound: undefined };
let lastPlaced = { x: Number(asked.get('x') ?? world.start.x), z: Number(asked.get('z') ?? world.start.z) };
drive.bound = lastPlaced;

export const land = createEndlessScene(stream);
const [player, cars] = [createVehicleScene(car), createTrafficScene(traffic)];
land.group.add(player.group, cars.group);
const scene = new Scene().add(land.group);
const daylight = addDaylight(scene);
const camera = new PerspectiveCamera(56, 1, 0.4, 2 * stream.reachM);
export const renderer = new WebGPURenderer({ canvas: document.getElementById('view'), antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = ACESFilmicToneMapping;
const drawMap = createMap(document.getElementById('map'), world.manifest, (place) => {
  drive.bound = place;
});

function fitToWindow() {
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
}
addEventListener('resize', fitToWindow);
fitToWindow();
addEventListener('keydown', ({ code }) => {
  if (code === 'KeyO') Object.assign(drive, { pilot: roaming, bound: pose() });
});

const [controls, timer] = [new Controls(), new Timer()];
const chase = new ChaseCamera({ distanceM: 7.2, heightM: 1.3, aimHeightM: 1.3 });
const pose = () => ({ ...car.position, headingRad: Math.atan2(car.forward.x, -car.forward.z) });
let lanes;
let horizonM = NEEDED_M;

/** Moves all on, without drawing it. Returns false, with nothing moved, while the ground is late. */
export function advance(deltaS) {
  stream.follow(drive.bound ?? car.position);
  if (!stream.isReady(drive.bound ? stream.solidM : NEEDED_M)) return false;
  if (drive.bound) {
    const onLane = roaming.startNear(drive.bound);
    // With no road near, the car stays where it was.
    if (!onLane && drive.bound === lastPlaced) report(new Error('There is no road here. Click on the map.'));
    drive.bound = onLane ? undefined : lastPlaced;
    if (!onLane) return false;
    trouble = undefined;
    lastPlaced = onLane;
    car.place(onLane);
  }
  const input = controls.read();
  if (input.throttle !== 0 || input.steer !== 0) drive.pilot = undefined;
  car.advance(deltaS, drive.pilot ? () => drive.pilot.drive(car) : input);
  if (car.grounded) lastPlaced = pose();
  if (input.reset || car.position.y < lastPlaced.y - FALLEN_M) drive.bound = lastPlaced;

  traffic.setArea({ x: car.position.x, z: car.position.z, radiusM: CARS.radiusM });
  if (lanes !== stream.lanes) {
    lanes = stream.lanes;
    traffic.setGraph(lanes);
    traffic.setCars(Math.min(CARS.most, Math.ceil(CARS.perLane * lanes.lanes.length)));
  }
  traffic.setObstacle('player', { ...pose(), speedMps: car.speedMps });
  traffic.advance(deltaS);
  chase.follow(car, deltaS);
  horizonM += (Math.max(NEEDED_M, stream.coveredM) - horizonM) * deltaS;
  return true;
}

export function draw() {
  land.update();
  player.update();
  cars.props = land.props;
  cars.update();
  chase.applyTo(camera);
  camera.position.add(land.group.position);
  daylight.setHorizon(horizonM);
  renderer.render(scene, camera);
  drawMap(stream.chunks, car.position);
}

await renderer.setAnimationLoop(() => {
  const isMoving = advance(Math.min(timer.update().getDelta(), LONGEST_FRAME_S));
  news.textContent = trouble ?? (isMoving ? `${Math.round(Math.abs(car.speedMps) * 3.6)} km/h\n${HELP}` : 'Loading…');
  draw();
});
