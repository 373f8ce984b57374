const RANGE_DB = 60;

/** For a level meter: 0 at 60 dB below full scale, 1 at full scale. */
export function loudness(samples: Float32Array) {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  return Math.max(0, 1 + (10 * Math.log10(power)) / RANGE_DB);
}
