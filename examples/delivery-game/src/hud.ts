import type { Deliveries } from './deliveries.ts';

const NEWS_MS = 2500;
const ARROWS: Record<string, string> = {
  left: '←',
  right: '→',
  'keep-left': '↖',
  'keep-right': '↗',
  'u-turn': '↶',
  roundabout: '↻',
  arrive: '⚑',
};

export const element = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;

export function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

let newsTimer: ReturnType<typeof setTimeout> | undefined;

/** Shows news for a moment, or until the next if it `stays`. */
export function tell(news: string, stays = false): void {
  clearTimeout(newsTimer);
  show('news', news);
  if (!stays) newsTimer = setTimeout(() => show('news', ''), NEWS_MS);
}

export function showFigures({ job, route, earned }: Deliveries, speedMps: number): void {
  const [step] = route?.steps ?? [];
  show(
    'turn',
    step ? `${ARROWS[step.turn] ?? '↑'} ${10 * Math.round(step.distanceM / 10)} m: ${step.text}` : 'No route',
  );
  show(
    'job',
    job ? `${job.hasParcel ? 'Deliver to' : 'Pick up at'} ${job.to.name}` : 'No address can be reached from here',
  );
  show('time', job?.hasParcel ? `${Math.ceil(job.leftS)} s` : '–');
  show('earned', `${earned}`);
  show('speed', `${Math.round(Math.abs(speedMps) * 3.6)}`);
}

let audio: AudioContext | undefined;

export function soundHorn(): void {
  audio ??= new AudioContext();
  const volume = new GainNode(audio, { gain: 0.04 });
  volume.connect(audio.destination);
  for (const frequency of [420, 500]) {
    const tone = new OscillatorNode(audio, { type: 'square', frequency });
    tone.connect(volume);
    tone.start();
    tone.stop(audio.currentTime + 0.5);
  }
}
