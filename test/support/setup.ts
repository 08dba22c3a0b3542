import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.ROADLOOM_SEED ?? 1) });
