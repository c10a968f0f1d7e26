// Older school tablets cannot be updated beyond this.
export const SAFARI = "16.0";
export const BROWSERS = [`safari ${SAFARI}`, `ios_saf ${SAFARI}`];
