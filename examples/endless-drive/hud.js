// The figures, the card and the little map.
import { POSE } from 'roadloom/query';

const NEWS_MS = 2000;
const MAP_RADIUS_M = 750;

const element = (id) => document.getElementById(id);
let news = { text: '', untilMs: 0 };

function show(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export const kilometres = (metres) => `${(metres / 1000).toFixed(2)} km`;

export function tell(text) {
  news = { text, untilMs: performance.now() + NEWS_MS };
}

/** With no title, takes the card away. */
export function showCard(title, text = '') {
  element('card').hidden = !title;
  show('title', title ?? '');
  show('text', text);
}

export function showFigures(round, bestM, speedMps, warning) {
  const leftS = Math.ceil(round.leftS);
  show('time', `${Math.floor(leftS / 60)}:${String(leftS % 60).padStart(2, '0')}`);
  show('distance', kilometres(round.distanceM));
  show('score', round.score.toLocaleString('en'));
  show('best', kilometres(bestM));
  show('speed', `${Math.round(Math.abs(speedMps) * 3.6)} km/h`);
  show('news', performance.now() < news.untilMs ? news.text : warning);
}

/** The roads of every chunk, with the car's heading up. */
export function drawMap(chunks, { car, headingRad, traffic }) {
  const pen = element('map').getContext('2d');
  const { x, z } = car.position;
  const half = pen.canvas.width / 2;
  const dot = (atX, atZ, radiusM, color) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc(atX - x, atZ - z, radiusM, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.reset();
  pen.translate(half, half);
  pen.rotate(-headingRad);
  pen.scale(half / MAP_RADIUS_M, half / MAP_RADIUS_M);
  for (const { points } of chunks.flatMap(({ lanes }) => lanes)) {
    pen.moveTo(points[0][0] - x, points[0][2] - z);
    for (const point of points) pen.lineTo(point[0] - x, point[2] - z);
  }
  Object.assign(pen, { strokeStyle: '#dfe7ee', lineWidth: 14, lineCap: 'round', lineJoin: 'round' }).stroke();
  const poses = traffic.poses();
  for (let at = 0; at < poses.length; at += POSE.stride) dot(poses[at + POSE.x], poses[at + POSE.z], 14, '#3a9bf0');
  dot(x, z, 26, '#f0690f');
}
