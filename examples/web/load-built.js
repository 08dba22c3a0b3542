// Loads a build folder, compressed or not: a car that drives on the colliders, and traffic. The builder is not shipped.
import {
  Autopilot,
  ChaseCamera,
  Controls,
  colliderSurface,
  routeOfLanes,
  Traffic,
  Vehicle,
  wanderLanes,
} from 'roadloom/query';
import { createTrafficScene, createVehicleScene } from 'roadloom/three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import * as THREE from 'three/webgpu';

const LONGEST_FRAME_S = 0.25;

/** Hides the colliders, and returns their triangles in world space. */
function takeColliders(root) {
  const colliders = [];
  root.updateMatrixWorld();
  root.traverse((node) => {
    // A collider with several grips is a group, with a mesh for each.
    const { collider, surface, material } = { ...node.parent?.userData, ...node.userData, ...node.geometry?.userData };
    if (!node.isMesh || !collider) return;
    node.visible = false;
    const { attributes, index } = node.geometry;
    const positions = new Float64Array(attributes.position.count * 3);
    const corner = new THREE.Vector3();
    for (let i = 0; i < attributes.position.count; i++) {
      node.localToWorld(corner.fromBufferAttribute(attributes.position, i)).toArray(positions, i * 3);
    }
    colliders.push({ positions, indices: index.array, surface, material });
  });
  return colliders;
}

const renderer = await new THREE.WebGPURenderer({ antialias: true }).init();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

// Serve the files of three/examples/jsm/libs/basis beside the page. Without this loader, textures have half the width.
const ktx2 = new KTX2Loader().setTranscoderPath('./').detectSupport(renderer);
const [gltf, graph] = await Promise.all([
  new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setKTX2Loader(ktx2).loadAsync('world.glb'),
  fetch('lanes.json').then((response) => response.json()),
]);

export const ground = colliderSurface(takeColliders(gltf.scene));
export const traffic = new Traffic(graph, { mix: true, people: 100 });
const pilot = new Autopilot(routeOfLanes(wanderLanes(graph.lanes, graph.lanes[0])));
export const car = new Vehicle(ground, pilot.startAt(5));

const cars = createTrafficScene(traffic);
const body = createVehicleScene(car, { color: 'crimson' });
const scene = new THREE.Scene().add(gltf.scene, cars.group, body.group, new THREE.HemisphereLight('white', 'gray', 3));
scene.background = new THREE.Color('lightblue');
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.5, 10_000);

const controls = new Controls();
const chase = new ChaseCamera({ distanceM: 12, heightM: 5 });
let playerDrives = false;

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const deltaS = Math.min(timer.update().getDelta(), LONGEST_FRAME_S);
  const keys = controls.read();
  playerDrives ||= keys.throttle !== 0;
  car.advance(deltaS, playerDrives ? keys : () => pilot.drive(car));
  const { x, y, z } = car.position;
  const headingRad = Math.atan2(car.forward.x, -car.forward.z);
  traffic.setObstacle('player', { x, y, z, headingRad, speedMps: car.speedMps });
  traffic.advance(deltaS);
  cars.update();
  body.update();
  chase.follow(car, deltaS);
  chase.applyTo(camera);
  renderer.render(scene, camera);
});
