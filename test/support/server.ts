import { type SpawnOptions, spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';

/** Starts a program that prints a loopback address, and returns that. It is stopped when the running test ends. */
export function startServer(program: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  // In a process group of its own, so that whatever npm starts for it is stopped too.
  const child = spawn(program, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => {
    if (child.pid !== undefined && child.exitCode === null) process.kill(-child.pid);
  });
  return new Promise((resolve, reject) => {
    let said = '';
    child.stderr.on('data', (text) => {
      said += text;
    });
    child.stdout.on('data', (text) => {
      said += text;
      const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(said)?.[0];
      if (url) resolve(url);
    });
    child.on('error', reject).on('close', (code) => reject(new Error(`It ended with ${code}:\n${said}`)));
  });
}
