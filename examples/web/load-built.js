// Drives any build folder, whole or split, among traffic. The builder is not shipped.
import { Controls, Drive, loadBuild } from 'roadloom/query';
import { createDriveScene } from 'roadloom/three';
import { Timer } from 'three/webgpu';

const LONGEST_FRAME_S = 0.1;

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style = 'display: block; width: 100vw; height: 100vh';

export const build = await loadBuild('./');
export const drive = new Drive(build);
export const { traffic } = drive;
export const view = await createDriveScene(drive, canvas);
// It drives itself until a key is pressed.
drive.hasAutopilot = true;

const [controls, timer] = [new Controls(), new Timer()];
view.renderer.setAnimationLoop(() => {
  const deltaS = Math.min(timer.update().getDelta(), LONGEST_FRAME_S);
  drive.advance(deltaS, controls.read());
  view.draw(deltaS);
});
