// How far can you drive in 30 minutes? In the address, ?seed=7 picks the world, ?minutes=5 the time, ?x=…&z=… the start.
import { COUNTRYSIDE, EndlessWorld } from 'roadloom/generate';
import { ChaseCamera, Controls } from 'roadloom/query';
import { addDaylight, createEndlessScene, createTrafficScene, createVehicleScene } from 'roadloom/three';
import { ACESFilmicToneMapping, PerspectiveCamera, Scene, Timer, WebGPURenderer } from 'three/webgpu';
import { Game } from './game.js';
import { drawMap, kilometres, showCard, showFigures, tell } from './hud.js';
import { CRASH_COST_S, Round } from './rules.js';

const LONGEST_FRAME_S = 0.1;
/** The game starts once so much has arrived. Haze hides the rest, and lifts as it comes. */
const FIRST_M = 200;
const HAZE_LIFTS_PER_S = 1;
const CHASE = { distanceM: 7.2, heightM: 1.1, aimHeightM: 1.3 };

const asked = (name, otherwise) => Number(new URLSearchParams(location.search).get(name) ?? otherwise);
const [seed, minutes] = [asked('seed', 1), asked('minutes', 30)];
const bestKey = `best distance in ${minutes} minutes`;

const world = new EndlessWorld(COUNTRYSIDE, {
  seed,
  workers: Math.min(4, Math.max(1, navigator.hardwareConcurrency - 1)),
  spawn: () => new Worker(new URL('worker.js', import.meta.url), { type: 'module' }),
});
export const stream = world.stream({ reachM: asked('reach', 1400) });
stream.onError = (error) => showCard('The world could not be made', error.message);

// Where there is no road, such as on a lake, it looks further east.
const start = { x: asked('x', 0), z: asked('z', 0) };
for (; ; start.x += 2 * FIRST_M) {
  stream.follow(start);
  await stream.ready(FIRST_M);
  if (stream.lanes.lanes.length > 0) break;
}
export const game = new Game(stream, start, seed);

export const land = createEndlessScene(stream);
const [player, cars] = [createVehicleScene(game.car), createTrafficScene(game.traffic)];
land.group.add(player.group, cars.group);
land.update(Infinity);
const scene = new Scene().add(land.group);
const daylight = addDaylight(scene);
let horizonM = FIRST_M;
const camera = new PerspectiveCamera(56, 1, 0.4, 2 * stream.reachM);
export const renderer = new WebGPURenderer({ canvas: document.getElementById('view'), antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = ACESFilmicToneMapping;

function fitToWindow() {
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
}
addEventListener('resize', fitToWindow);
fitToWindow();

const [controls, chase, timer] = [new Controls(), new ChaseCamera(CHASE), new Timer()];
let round = new Round(minutes, tell);
let bestM = Number(localStorage.getItem(bestKey));
/** `waiting`, `driving`, `paused` or `over`. */
let state = 'waiting';
const RULES = `You have ${minutes} minutes. Only the road counts.

New junctions and overtaking score; a crash costs ${CRASH_COST_S} seconds.`;
showCard('How far can you drive?', `${RULES}\n\nAccelerate to start.`);

function drive() {
  if (state === 'over') round = new Round(minutes, tell);
  state = 'driving';
  showCard();
}

function finish() {
  const isRecord = !round.wasHelped && round.distanceM > bestM;
  if (isRecord) bestM = round.distanceM;
  localStorage.setItem(bestKey, bestM);
  state = 'over';
  const verdict = isRecord ? 'A new best!' : round.wasHelped ? 'The autopilot sets no records.' : '';
  showCard(kilometres(round.distanceM), `Score ${round.score}. ${verdict}\n\nPress Enter to drive again.`);
}

addEventListener('keydown', ({ code, repeat }) => {
  if (repeat) return;
  if (code === 'KeyO') game.toggleAutopilot();
  if (code === 'KeyP' && state === 'driving') {
    state = 'paused';
    showCard('Paused', 'Press P to go on.');
  } else if (code === 'Enter' || (state !== 'over' && ['KeyO', 'KeyP'].includes(code))) drive();
});

/** Moves the game on, without drawing it. */
export function advance(deltaS) {
  const input = controls.read();
  if ((state === 'waiting' && input.throttle > 0) || (state === 'over' && input.reset)) drive();
  const isLate = state !== 'paused' && !game.advance(deltaS, input, state === 'driving' ? round : undefined);
  if (state === 'driving' && round.isOver) finish();
  chase.follow(game.car, deltaS);
  horizonM += (Math.max(FIRST_M, stream.coveredM) - horizonM) * HAZE_LIFTS_PER_S * deltaS;
  const warning = isLate ? 'Waiting for the road…' : game.isOnRoad ? '' : 'Off the road. Press R';
  showFigures(round, bestM, game.car.speedMps, warning);
}

renderer.setAnimationLoop(() => {
  advance(Math.min(timer.update().getDelta(), LONGEST_FRAME_S));
  land.update();
  player.update(game.isBraking);
  cars.props = land.props;
  cars.update();
  chase.applyTo(camera);
  camera.position.add(land.group.position);
  daylight.setHorizon(horizonM);
  renderer.render(scene, camera);
  drawMap(stream.chunks, game);
});
