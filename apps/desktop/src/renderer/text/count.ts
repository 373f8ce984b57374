/** `toLocaleString` would load the locale data, which is felt at launch. */
export const grouped = (number: number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (number: number, noun: string) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
