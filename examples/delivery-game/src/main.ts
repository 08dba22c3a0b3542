import RAPIER from '@dimforge/rapier3d-compat';
import { Controls, Drive, loadBuild, Minimap } from 'roadloom/query';
import { createDriveScene } from 'roadloom/three';
import { CylinderGeometry, DoubleSide, Mesh, MeshBasicMaterial, Timer } from 'three/webgpu';
import { Deliveries } from './deliveries.ts';
import { element, show, showFigures, soundHorn, tell } from './hud.ts';

const LONGEST_FRAME_S = 0.1;
const HOURS = { day: 15, night: 22.5 };

addEventListener('error', ({ error }) => tell(`${error?.message}`, true));
const [build] = await Promise.all([loadBuild('build/'), RAPIER.init()]);
build.stream.onError = reportError;
show('credit', build.credit ?? '');

export const drive = new Drive(build, { rapier: RAPIER });
export const deliveries = new Deliveries(build, drive, tell);
export const view = await createDriveScene(drive, element('view'));
const controls = new Controls({ touch: element('touch') });
const map = new Minimap(element<HTMLCanvasElement>('map'), { radiusM: 160 });
drive.traffic.onHorn = soundHorn;

const glow = new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false, side: DoubleSide });
const beacon = new Mesh(new CylinderGeometry(2.2, 2.2, 5, 32, 1, true), glow);
view.group.add(beacon);

let isNight = false;
element('night').onclick = () => {
  isNight = !isNight;
  view.daylight.setHour(isNight ? HOURS.night : HOURS.day);
};

export function advance(deltaS: number): void {
  if (drive.advance(deltaS, controls.read())) deliveries.advance(deltaS);
}

export function draw(deltaS: number): void {
  const { job, route } = deliveries;
  const color = job?.hasParcel ? '#4be06c' : '#ffd24d';
  beacon.visible = job !== undefined;
  if (job) beacon.position.copy(job.to);
  glow.color.set(color);
  view.draw(deltaS);
  map.draw({
    graph: build.graph,
    player: drive.pose,
    route,
    markers: job && [{ ...job.to, color }],
    traffic: drive.traffic,
  });
  showFigures(deliveries, drive.car.speedMps);
}

tell('Follow the map, and stop in the light');
const timer = new Timer();
view.renderer.setAnimationLoop(() => {
  const deltaS = Math.min(timer.update().getDelta(), LONGEST_FRAME_S);
  advance(deltaS);
  draw(deltaS);
});
