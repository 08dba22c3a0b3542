import { serveChunks } from 'roadloom/generate';

serveChunks(self);
