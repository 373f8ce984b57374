/** Whether a suite must be skipped for want of something. It says so loudly, and under CI it fails instead. */
export function lacks(what: string, present: unknown): boolean {
  if (present) return false;
  if (process.env.CI) throw new Error(`These tests need ${what}, and CI must run every test.`);
  console.warn(`\n!!! NOT RUN: some tests need ${what}, which this machine lacks. !!!\n`);
  return true;
}
