// How far can you drive in 30 minutes? In the address, ?seed=7 picks the world, ?minutes=5 the time, ?x=…&z=… the start.
import { COUNTRYSIDE, EndlessWorld } from 'roadloom/generate';
import { Controls, Minimap } from 'roadloom/query';
import { createDriveScene } from 'roadloom/three';
import { Timer } from 'three/webgpu';
import { Game } from './game.js';
import { element, kilometres, showCard, showFigures, tell } from './hud.js';
import { CRASH_COST_S, Round } from './rules.js';
import { recordOf, settingsOf } from './settings.js';

const LONGEST_FRAME_S = 0.1;
/** The game starts once so much has arrived. Haze hides the rest, and lifts as it comes. */
const FIRST_M = 200;

addEventListener('error', ({ error }) => showCard('The game cannot run', error?.message));
const { seed, minutes, reach, x, z } = settingsOf(location.search);
const record = recordOf(localStorage, { seed, minutes });

const world = new EndlessWorld(COUNTRYSIDE, {
  seed,
  workers: Math.min(4, Math.max(1, navigator.hardwareConcurrency - 1)),
  spawn: () => new Worker(new URL('worker.js', import.meta.url), { type: 'module' }),
});
export const stream = world.stream({ reachM: reach });
stream.onError = (error) => showCard('The world could not be made', error.message);

// Where there is no road, such as on a lake, it looks further east.
const start = { x, z };
for (; ; start.x += 2 * FIRST_M) {
  stream.follow(start);
  await stream.ready(FIRST_M);
  if (stream.lanes.lanes.length > 0) break;
}
export const game = new Game(stream, start, seed);
const { drive } = game;
export const view = await createDriveScene(drive, element('view'));
const map = new Minimap(element('map'), { radiusM: stream.solidM });
const [controls, timer] = [new Controls({ touch: element('touch') }), new Timer()];
let round = new Round(minutes, tell);
/** `waiting`, `driving`, `paused` or `over`. */
let state = 'waiting';
const RULES = `You have ${minutes} minutes. Only the road counts.

New junctions and overtaking score; a crash costs ${CRASH_COST_S} seconds.`;
showCard('How far can you drive?', `${RULES}\n\nAccelerate to start.`);

function play() {
  if (state === 'over') round = new Round(minutes, tell);
  state = 'driving';
  showCard();
}

function finish() {
  const isRecord = !round.wasHelped && record.offer(round.distanceM);
  state = 'over';
  const verdict = isRecord ? 'A new best!' : round.wasHelped ? 'The autopilot sets no records.' : '';
  showCard(kilometres(round.distanceM), `Score ${round.score}. ${verdict}\n\nPress Enter or ↺ to drive again.`);
}

function toggleAutopilot() {
  if (state === 'over') return;
  drive.hasAutopilot = !drive.hasAutopilot;
  play();
}

element('autopilot').onclick = toggleAutopilot;
addEventListener('keydown', ({ code, repeat }) => {
  if (repeat) return;
  if (code === 'KeyO') toggleAutopilot();
  if (code === 'KeyP' && state === 'driving') {
    state = 'paused';
    showCard('Paused', 'Press P to go on.');
  } else if (code === 'Enter' || (state !== 'over' && code === 'KeyP')) play();
});

/** Moves the game on, without drawing it. */
export function advance(deltaS) {
  const input = controls.read();
  if ((state === 'waiting' && input.throttle > 0) || (state === 'over' && input.reset)) play();
  const isLate = state !== 'paused' && !game.advance(deltaS, input, state === 'driving' ? round : undefined);
  if (state === 'driving' && round.isOver) finish();
  const warning = isLate ? 'Waiting for the road…' : drive.isOnRoad ? '' : 'Off the road. Press R or ↺';
  showFigures(round, record.bestM(), drive, warning);
}

view.renderer.setAnimationLoop(() => {
  const deltaS = Math.min(timer.update().getDelta(), LONGEST_FRAME_S);
  advance(deltaS);
  view.draw(deltaS);
  map.draw({ graph: stream.lanes, player: drive.pose, traffic: drive.traffic });
});
