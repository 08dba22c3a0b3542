export { exportOpenDrive } from './export/opendrive/export-opendrive.ts';
