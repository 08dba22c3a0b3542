// The figures and the card.

const NEWS_MS = 2000;

export const element = (id) => document.getElementById(id);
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

export function showFigures(round, bestM, { car, hasAutopilot }, warning) {
  const leftS = Math.ceil(round.leftS);
  show('time', `${Math.floor(leftS / 60)}:${String(leftS % 60).padStart(2, '0')}`);
  show('distance', kilometres(round.distanceM));
  show('score', round.score.toLocaleString('en'));
  show('best', kilometres(bestM));
  show('speed', `${Math.round(Math.abs(car.speedMps) * 3.6)} km/h`);
  element('autopilot').ariaPressed = hasAutopilot;
  show('autopilot', hasAutopilot ? 'Autopilot is driving' : 'Autopilot');
  show('news', performance.now() < news.untilMs ? news.text : warning);
}
